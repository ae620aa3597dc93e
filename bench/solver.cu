// Rows for the vector part of one conjugate-gradient iteration, given q = Ap:
//   alpha = rr / (p·q);  x += alpha p;  r -= alpha q;  beta = r·r / rr;  p = r + beta p.
// Each timed iteration starts from what the last left, with q fixed; the first is checked.
#include <peers.hpp>

#include <argand/argand.hpp>

#include <memory>

namespace bench {
namespace {

template <class Z> struct scalars {
  Z pq, alpha, minus_alpha, rr, next_rr, beta, one;
};

template <class Z> struct vectors {
  Z *x, *r, *p;
  const Z* q;
  scalars<Z>* s;
  index_t n;
};

template <class Z> struct residual_step {
  const Z* rr;
  const Z* pq;
  __device__ Z operator()(Z y, Z x) const { return y - rr->x / pq->x * x; }
};

template <class Z> struct solution_and_direction {
  const Z* rr;
  const Z* next_rr;
  const Z* pq;
  __device__ auto operator()(const thrust::tuple<Z, Z, Z>& t) const {
    const Z p = thrust::get<1>(t);
    return thrust::make_tuple(thrust::get<0>(t) + rr->x / pq->x * p, thrust::get<2>(t) + next_rr->x / rr->x * p);
  }
};

/// Three launches. A real solver swaps the places of rr and next_rr between iterations.
template <class Z> void argand_iteration(const vectors<Z>& v, cudaStream_t stream) {
  const auto policy = thrust::cuda::par_nosync.on(stream);
  argand::dotc_into(policy, v.p, v.p + v.n, v.q, &v.s->pq);
  argand::transform_store_reduce_into(policy, v.r, v.r + v.n, v.q, v.r, &v.s->next_rr,
                                      residual_step<Z>{&v.s->rr, &v.s->pq}, argand::op::norm{});
  const auto in = thrust::make_zip_iterator(v.x, v.p, v.r);
  argand::transform(policy, in, in + v.n, thrust::make_zip_iterator(v.x, v.p),
                    solution_and_direction<Z>{&v.s->rr, &v.s->next_rr, &v.s->pq});
}

template <class Z> __global__ void set_alpha(scalars<Z>* s) {
  s->alpha = {s->rr.x / s->pq.x, 0};
  s->minus_alpha = -s->alpha;
}
template <class Z> __global__ void set_beta(scalars<Z>* s) { s->beta = {s->next_rr.x / s->rr.x, 0}; }

/// `s` is in host or device memory, as the handle's pointer mode says.
template <class Z, class Alpha, class Beta>
void blas_iteration(cublasHandle_t handle, const vectors<Z>& v, scalars<Z>* s, Alpha alpha, Beta beta) {
  const int n = static_cast<int>(v.n);
  const auto dotc = for_precision<Z>(cublasCdotc, cublasZdotc);
  const auto axpy = for_precision<Z>(cublasCaxpy, cublasZaxpy);
  check(dotc(handle, n, v.p, 1, v.q, 1, &s->pq));
  alpha();
  check(axpy(handle, n, &s->alpha, v.p, 1, v.x, 1));
  check(axpy(handle, n, &s->minus_alpha, v.q, 1, v.r, 1));
  check(dotc(handle, n, v.r, 1, v.r, 1, &s->next_rr));
  beta();
  check(for_precision<Z>(cublasCscal, cublasZscal)(handle, n, &s->beta, v.p, 1));
  check(axpy(handle, n, &s->one, v.r, 1, v.p, 1));
}

template <class Z> vectors<Z> vectors_in(Z* memory, index_t n) {
  const auto data = arrays_of<Z>();
  // p starts equal to q, as if A were the identity.
  for (int i = 0; i < 3; ++i) {
    check(cudaMemcpy(memory + i * n, i == 1 ? data.y : data.x, static_cast<std::size_t>(n) * sizeof(Z),
                     cudaMemcpyDeviceToDevice));
  }
  const vectors<Z> v{memory, memory + n, memory + 2 * n, data.x, reinterpret_cast<scalars<Z>*>(memory + 3 * n), n};
  const scalars<Z> start{{}, {}, {}, {static_cast<real_of<Z>>(20 * n), 0}, {}, {}, {1, 0}};
  check(cudaMemcpy(v.s, &start, sizeof start, cudaMemcpyHostToDevice));
  return v;
}

template <class Z> row solver_row(index_t n, bool device_scalars) {
  const auto data = arrays_of<Z>();
  const auto ours = vectors_in(data.out, n);
  const auto theirs = vectors_in(data.reference, n);
  std::vector<contender> contenders{{"argand", graph_of([=](cudaStream_t stream) { argand_iteration(ours, stream); })}};
  if (device_scalars) {
    contenders.push_back({"cuBLAS graph", graph_of([=](cudaStream_t stream) {
                            blas_iteration(
                                blas_on_device(stream), theirs, theirs.s,
                                [=] { set_alpha<<<1, 1, 0, stream>>>(theirs.s); },
                                [=] { set_beta<<<1, 1, 0, stream>>>(theirs.s); });
                          })});
  } else {
    contenders.push_back({"cuBLAS", [=, start = read(theirs.s)] {
                            scalars<Z> s = start;
                            blas_iteration(
                                blas(), theirs, &s, [&] { s.minus_alpha = -(s.alpha = {s.rr.x / s.pq.x, 0}); },
                                [&] { s.beta = {s.next_rr.x / s.rr.x, 0}; });
                            wait();
                          }});
  }
  return {bytes_in<Z>(10, n), contenders, [=] {
            contenders[0].run();
            contenders[1].run();
            return agree(data.out, data.reference, 3 * n, 64);
          }};
}

template <class Z> void add_solver() {
  const std::vector<index_t> sizes{1 << 10, 1 << 16, 1 << 20, 1 << 24};
  add_rows("CG iteration against host scalars", name_of<Z>, sizes, [](index_t n) { return solver_row<Z>(n, false); });
  add_rows("CG iteration against a graph", name_of<Z>, sizes, [](index_t n) { return solver_row<Z>(n, true); });
}

const rows registered([] {
  add_solver<cuComplex>();
  add_solver<cuDoubleComplex>();
});

} // namespace
} // namespace bench
