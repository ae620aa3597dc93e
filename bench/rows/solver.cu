// The vector part of one conjugate-gradient iteration, given q = Ap:
//   alpha = rr / (p·q);  x += alpha p;  r -= alpha q;  beta = r·r / rr;  p = r + beta p.
// Each timed iteration starts from what the last left, with q fixed. A real solver swaps rr and next_rr between them.
#include <rows/fused_peers.hpp>

namespace bench {
namespace {

template <class Z> struct scalars {
  Z pq, alpha, minus_alpha, beta, one, blas_rr;
  real_of<Z> rr, next_rr;
};

template <class Z> struct vectors {
  Z *x, *r, *p;
  const Z* q;
  scalars<Z>* s;
  index_t n;
};

template <class Z> struct residual_step {
  const scalars<Z>* s;
  __device__ Z operator()(Z r, Z q) const { return r - s->rr / s->pq.x * q; }
};

template <class Z> struct solution_and_direction {
  const scalars<Z>* s;
  __device__ auto operator()(const thrust::tuple<Z, Z, Z>& xpr) const {
    const Z p = thrust::get<1>(xpr);
    return thrust::make_tuple(thrust::get<0>(xpr) + s->rr / s->pq.x * p, thrust::get<2>(xpr) + s->next_rr / s->rr * p);
  }
};

template <class Z> contender our_iteration(const vectors<Z>& v) {
  return ours([=](auto last_policy) {
    const auto policy = thrust::cuda::par_nosync.on(thrust::cuda_cub::stream(last_policy));
    argand::dotc_into(policy, v.p, v.p + v.n, v.q, &v.s->pq);
    argand::transform_store_reduce_into(policy, v.r, v.r + v.n, v.q, v.r, &v.s->next_rr, residual_step<Z>{v.s},
                                        argand::op::norm{});
    const auto in = thrust::make_zip_iterator(v.x, v.p, v.r);
    argand::transform(last_policy, in, in + v.n, thrust::make_zip_iterator(v.x, v.p), solution_and_direction<Z>{v.s});
  });
}

template <class Z> contender cub_iteration(const vectors<Z>& v, bool fused) {
  return peer(versioned("CUB"), [=](call how) {
    check(cub_sum(products_of(v.p, v.q, conjugate_product<Z>{}), v.n, &v.s->pq, how));
    step_and_sum_norms(fused, v.r, v.q, v.n, residual_step<Z>{v.s}, &v.s->next_rr, how);
    const auto in = thrust::make_zip_iterator(v.x, v.p, v.r);
    thrust::transform(thrust::cuda::par_nosync.on(how.stream), in, in + v.n, thrust::make_zip_iterator(v.x, v.p),
                      solution_and_direction<Z>{v.s});
  });
}

template <class Z> __global__ void set_alpha(scalars<Z>* s) {
  s->alpha = {s->rr / s->pq.x, 0};
  s->minus_alpha = -s->alpha;
}
template <class Z> __global__ void set_beta(scalars<Z>* s) { s->beta = {s->blas_rr.x / s->rr, 0}; }

template <class Z> contender blas_iteration(const vectors<Z>& v) {
  return in_toolkit_build(peer("cuBLAS", [=, handle = blas(CUBLAS_POINTER_MODE_DEVICE)](call how) {
    const int n = static_cast<int>(v.n);
    const auto dotc = for_precision<Z>(cublasCdotc, cublasZdotc);
    const auto axpy = for_precision<Z>(cublasCaxpy, cublasZaxpy);
    check(dotc(handle, n, v.p, 1, v.q, 1, &v.s->pq));
    set_alpha<<<1, 1, 0, how.stream>>>(v.s);
    check(axpy(handle, n, &v.s->alpha, v.p, 1, v.x, 1));
    check(axpy(handle, n, &v.s->minus_alpha, v.q, 1, v.r, 1));
    check(dotc(handle, n, v.r, 1, v.r, 1, &v.s->blas_rr));
    set_beta<<<1, 1, 0, how.stream>>>(v.s);
    check(for_precision<Z>(cublasCscal, cublasZscal)(handle, n, &v.s->beta, v.p, 1));
    check(axpy(handle, n, &v.s->one, v.r, 1, v.p, 1));
  }));
}

template <class Z> row solver_row(index_t n) {
  const auto data = arrays_of<Z>();
  const vectors<Z> v{data.out, data.out + n, data.out + 2 * n, data.x, reinterpret_cast<scalars<Z>*>(data.spare), n};
  row made = writing_row(moving<Z>(7 * n, 3 * n),
                         {our_iteration(v), cub_iteration(v, true), cub_iteration(v, false), blas_iteration(v)}, v.x,
                         3 * n, 64);
  made.reset = [=] {
    // p starts equal to q, as if A were the identity.
    for (Z* vector : std::array{v.x, v.r, v.p}) {
      check(cudaMemcpy(vector, vector == v.r ? data.y : data.x, static_cast<std::size_t>(n) * sizeof(Z),
                       cudaMemcpyDefault));
    }
    const scalars<Z> start{{}, {}, {}, {}, {1, 0}, {}, static_cast<real_of<Z>>(20 * n), 0};
    check(cudaMemcpy(v.s, &start, sizeof start, cudaMemcpyDefault));
  };
  return made;
}

family registered("workloads", [](family& rows) {
  const std::vector<index_t> sizes{1 << 10, 1 << 16, 1 << 20, 1 << 25};
  rows.add("CG iteration", "c64", sizes, solver_row<cuComplex>);
  rows.add("CG iteration", "c128", sizes, solver_row<cuDoubleComplex>);
});

} // namespace
} // namespace bench
