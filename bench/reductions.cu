// Rows for the whole-array reductions.
#include <peers.hpp>

#include <argand/argand.hpp>

#include <thrust/extrema.h>
#include <thrust/inner_product.h>
#include <thrust/transform_reduce.h>

namespace bench {
namespace {

using thrust::device;

template <class Z> struct part_sizes {
  __host__ __device__ real_of<Z> operator()(Z z) const { return fabs(z.x) + fabs(z.y); }
};

template <class Z> struct by_norm {
  __host__ __device__ bool operator()(Z a, Z b) const { return squared_modulus<Z>{}(a) < squared_modulus<Z>{}(b); }
};

/// A cuBLAS reduction of one array.
template <class Result, class Z, class Function> Result from_blas(Function function, const Z* x, index_t n) {
  Result result{};
  check(function(blas(), static_cast<int>(n), x, 1, &result));
  return result;
}

template <class Z> row sum_row(const Z* x, index_t n) {
  return returning_row<Z>(bytes_in<Z>(1, n), n,
                          {{"argand", [=] { return argand::reduce(device, x, x + n); }},
                           {"Thrust", [=] { return thrust::reduce(device, x, x + n); }},
                           {"CUB", [=] { return cub_sum<Z>(x, n); }}});
}

template <class Z, class Ours, class Product, class Blas>
void add_dot(const char* op, Ours ours, Product product, Blas function) {
  add_rows(op, name_of<Z>, all_sizes, [=](index_t n) {
    const auto data = arrays_of<Z>();
    const auto products =
        thrust::make_transform_iterator(thrust::make_zip_iterator(data.x, data.y), thrust::make_zip_function(product));
    return returning_row<Z>(
        bytes_in<Z>(2, n), n,
        {{"argand", [=] { return ours(data.x, data.x + n, data.y); }},
         {"Thrust",
          [=] { return thrust::inner_product(device, data.x, data.x + n, data.y, Z{}, thrust::plus<Z>{}, product); }},
         {"CUB", [=] { return cub_sum<Z>(products, n); }},
         {"cuBLAS", [=] {
            Z result{};
            check(function(blas(), static_cast<int>(n), data.x, 1, data.y, 1, &result));
            return result;
          }}});
  });
}

template <class Z> void add_sums() {
  using R = real_of<Z>;
  add_rows("reduce", name_of<Z>, all_sizes, [](index_t n) { return sum_row(arrays_of<Z>().x, n); });
  add_rows("reduce offset by one", name_of<Z>, few_sizes, [](index_t n) { return sum_row(arrays_of<Z>().x + 1, n); });
  add_rows("transform_reduce", name_of<Z>, all_sizes, [](index_t n) {
    const Z* x = arrays_of<Z>().x;
    const squared_modulus<Z> f;
    return returning_row<R>(
        bytes_in<Z>(1, n), n,
        {{"argand", [=] { return argand::transform_reduce(device, x, x + n, f, R{0}, thrust::plus<R>{}); }},
         {"Thrust", [=] { return thrust::transform_reduce(device, x, x + n, f, R{0}, thrust::plus<R>{}); }},
         {"CUB", [=] { return cub_sum<R>(thrust::make_transform_iterator(x, f), n); }}});
  });
  const auto dotu = for_precision<Z>(cublasCdotu, cublasZdotu);
  add_dot<Z>(
      "inner_product", [](auto... ranges) { return argand::inner_product(device, ranges..., Z{}); },
      thrust::multiplies<Z>{}, dotu);
  add_dot<Z>("dot", [](auto... ranges) { return argand::dot(device, ranges...); }, thrust::multiplies<Z>{}, dotu);
  add_dot<Z>(
      "dotc", [](auto... ranges) { return argand::dotc(device, ranges...); }, conjugate_product<Z>{},
      for_precision<Z>(cublasCdotc, cublasZdotc));
}

template <class Z> void add_norms() {
  using R = real_of<Z>;
  add_rows("nrm2", name_of<Z>, all_sizes, [](index_t n) {
    const Z* x = arrays_of<Z>().x;
    return returning_row<R>(
        bytes_in<Z>(1, n), n,
        {{"argand", [=] { return argand::nrm2(device, x, x + n); }},
         {"Thrust",
          [=] {
            return std::sqrt(thrust::transform_reduce(device, x, x + n, squared_modulus<Z>{}, R{0}, thrust::plus<R>{}));
          }},
         {"CUB", [=] { return std::sqrt(cub_sum<R>(thrust::make_transform_iterator(x, squared_modulus<Z>{}), n)); }},
         {"cuBLAS", [=] { return from_blas<R>(for_precision<Z>(cublasScnrm2, cublasDznrm2), x, n); }}});
  });
  add_rows("asum", name_of<Z>, all_sizes, [](index_t n) {
    const Z* x = arrays_of<Z>().x;
    return returning_row<R>(
        bytes_in<Z>(1, n), n,
        {{"argand", [=] { return argand::asum(device, x, x + n); }},
         {"Thrust",
          [=] { return thrust::transform_reduce(device, x, x + n, part_sizes<Z>{}, R{0}, thrust::plus<R>{}); }},
         {"CUB", [=] { return cub_sum<R>(thrust::make_transform_iterator(x, part_sizes<Z>{}), n); }},
         {"cuBLAS", [=] { return from_blas<R>(for_precision<Z>(cublasScasum, cublasDzasum), x, n); }}});
  });
  add_rows("max_element", name_of<Z>, all_sizes, [](index_t n) {
    const Z* x = arrays_of<Z>().x;
    const auto ours = [=] { return argand::max_element(device, x, x + n); };
    const auto theirs = [=] { return thrust::max_element(device, x, x + n, by_norm<Z>{}); };
    // cuBLAS ranks by |re| + |im|, and Thrust by a rounded norm, so the check is on the size of what was found.
    const auto size_at = [](const Z* found) { return squared_modulus<Z>{}(read(found)); };
    return row{bytes_in<Z>(1, n),
               {{"argand", ours},
                {"Thrust", theirs},
                {"cuBLAS", [=] { from_blas<int>(for_precision<Z>(cublasIcamax, cublasIzamax), x, n); }}},
               [=] { return size_at(ours()) >= size_at(theirs()) * (1 - 4 * std::numeric_limits<R>::epsilon()); }};
  });
}

const rows registered([] {
  add_sums<cuComplex>();
  add_sums<cuDoubleComplex>();
  add_norms<cuComplex>();
  add_norms<cuDoubleComplex>();
});

} // namespace
} // namespace bench
