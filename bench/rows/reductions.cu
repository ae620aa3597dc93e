// Reductions of a whole array.
#include <rows/vector_rows.hpp>

#include <thrust/inner_product.h>
#include <thrust/transform_reduce.h>

namespace bench {
namespace {

template <class Z> struct part_sizes {
  __host__ __device__ real_of<Z> operator()(Z z) const { return fabs(z.x) + fabs(z.y); }
};

template <class Result, class Z, class Function> auto blas_on_one(Function function, index_t n) {
  return blas_peers_giving<Result>([=, x = arrays_of<Z>().x](cublasHandle_t handle, Result* to) {
    return function(handle, static_cast<int>(n), x, 1, to);
  });
}

template <class Z, class Function> auto blas_on_two(Function function, index_t n) {
  return blas_peers_giving<Z>([=, data = arrays_of<Z>()](cublasHandle_t handle, Z* to) {
    return function(handle, static_cast<int>(n), data.x, 1, data.y, 1, to);
  });
}

template <class Z> row sum_row(index_t n) {
  return with_peers(on_pointers<Z>().reduce(n), {thrust_peer_giving<Z>([n, x = arrays_of<Z>().x](auto policy) {
                      return thrust::reduce(policy, x, x + n, Z{});
                    })});
}

template <class Z> row dotc_row(index_t n) {
  return with_peers(on_pointers<Z>().dotc(n), blas_on_two<Z>(for_precision<Z>(cublasCdotc, cublasZdotc), n));
}

template <class Z> row transform_reduce_row(index_t n) {
  using R = real_of<Z>;
  const Z* x = arrays_of<Z>().x;
  const squared_modulus<Z> f;
  return summing_row<R>(
      moving<Z>(n, 0),
      {ours_giving<R>([=](auto policy) { return argand::transform_reduce(policy, x, x + n, f, R{0}); },
                      [=](auto policy, R* to) { argand::transform_reduce_into(policy, x, x + n, to, f, R{0}); }),
       cub_sum_peer<R>(thrust::make_transform_iterator(x, f), n)},
      n);
}

/// The usual form in quantum simulators: the functor gets an index, and loads the element itself.
template <class Z> struct signed_probability {
  const Z* amplitudes;
  __host__ __device__ real_of<Z> operator()(index_t i) const {
    const auto probability = argand::norm(amplitudes[i]);
    return (i & 8) == 0 ? probability : -probability;
  }
};

template <class Z> row indexed_row(index_t n) {
  using R = real_of<Z>;
  const thrust::counting_iterator<index_t> i(0);
  const signed_probability<Z> f{arrays_of<Z>().x};
  return summing_row<R>(
      moving<Z>(n, 0),
      {ours_giving<R>([=](auto policy) { return argand::transform_reduce(policy, i, i + n, f, R{0}); },
                      [=](auto policy, R* to) { argand::transform_reduce_into(policy, i, i + n, to, f, R{0}); }),
       cub_sum_peer<R>(thrust::make_transform_iterator(i, f), n), thrust_peer_giving<R>([=](auto policy) {
         return thrust::transform_reduce(policy, i, i + n, f, R{0}, thrust::plus<R>{});
       })},
      n);
}

/// CUB neither guards against overflow nor takes the root.
template <class Z> row nrm2_row(index_t n) {
  using R = real_of<Z>;
  const Z* x = arrays_of<Z>().x;
  row made = writing_row<R>(moving<Z>(n, 0),
                            {ours_giving<R>([=](auto policy) { return argand::nrm2(policy, x, x + n); },
                                            [=](auto policy, R* to) { argand::nrm2_into(policy, x, x + n, to); }),
                             unchecked(cub_sum_peer<R>(thrust::make_transform_iterator(x, squared_modulus<Z>{}), n))},
                            nullptr, 1, 64);
  return with_peers(made, blas_on_one<R, Z>(for_precision<Z>(cublasScnrm2, cublasDznrm2), n));
}

template <class Z> row asum_row(index_t n) {
  using R = real_of<Z>;
  const Z* x = arrays_of<Z>().x;
  row made = summing_row<R>(moving<Z>(n, 0),
                            {ours_giving<R>([=](auto policy) { return argand::asum(policy, x, x + n); },
                                            [=](auto policy, R* to) { argand::asum_into(policy, x, x + n, to); }),
                             cub_sum_peer<R>(thrust::make_transform_iterator(x, part_sizes<Z>{}), n)},
                            n);
  return with_peers(made, blas_on_one<R, Z>(for_precision<Z>(cublasScasum, cublasDzasum), n));
}

/// cuBLAS ranks by |re| + |im|.
template <class Z> row max_element_row(index_t n) {
  const auto blas_forms = blas_on_one<int, Z>(for_precision<Z>(cublasIcamax, cublasIzamax), n);
  return with_peers(on_pointers<Z>().max_element(n),
                    {unchecked(blas_forms[0]), unchecked(blas_forms[1]),
                     thrust_peer_giving<index_t>([n, x = arrays_of<Z>().x](auto policy) {
                       return thrust::max_element(policy, x, x + n, rank_of<Z>{}) - x;
                     })});
}

template <class Z> void add_all(const family& rows) {
  rows.add("reduce", name_of<Z>, rows.drawn.five_sizes(), sum_row<Z>);
  rows.add("dotc", name_of<Z>, rows.drawn.five_sizes(), dotc_row<Z>);
  rows.add("max_element", name_of<Z>, rows.drawn.five_sizes(), max_element_row<Z>);
  rows.add("nrm2", name_of<Z>, rows.drawn.three_sizes(), nrm2_row<Z>);
  rows.add("asum", name_of<Z>, rows.drawn.three_sizes(), asum_row<Z>);
  rows.add("transform_reduce", name_of<Z>, rows.drawn.three_sizes(), transform_reduce_row<Z>);
  rows.add("transform_reduce of indices", name_of<Z>, rows.drawn.three_sizes(), indexed_row<Z>);
}

family registered("reductions", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
