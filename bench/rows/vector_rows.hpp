// The rows that are timed on raw pointers and through every other interface. argand gets the iterators `x` and `y`, and
// the peers get the same values in whichever form suits them best. All compute in T.
#pragma once

#include <harness/contenders.hpp>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <thrust/extrema.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform.h>
#include <thrust/zip_function.h>

namespace bench {

template <class T> struct squared_modulus {
  __host__ __device__ real_of<T> operator()(T z) const { return argand::norm(z); }
};

template <class T> struct conjugate_product {
  __host__ __device__ T operator()(T a, T b) const {
    if constexpr (argand::is_complex_v<T>) {
      return {a.x * b.x + a.y * b.y, a.x * b.y - a.y * b.x};
    } else {
      return a * b;
    }
  }
};

/// What max_element orders by.
template <class T> struct rank_of {
  __host__ __device__ real_of<T> operator()(T z) const {
    return argand::is_complex_v<T> ? argand::norm(z) : argand::real(z);
  }
  __host__ __device__ bool operator()(T a, T b) const { return (*this)(a) < (*this)(b); }
};

template <class X, class Y, class Product> auto products_of(X x, Y y, Product product) {
  return thrust::make_transform_iterator(thrust::make_zip_iterator(x, y), thrust::make_zip_function(product));
}

template <class Terms, class Out> cudaError_t cub_sum(Terms terms, index_t n, Out* out, call how) {
  std::size_t bytes = peer_scratch_bytes;
  return cub::DeviceReduce::Reduce(peer_scratch(), bytes, terms, out, static_cast<int>(n), cuda::std::plus<>{}, Out{},
                                   how.stream);
}

/// For a call that waits, CUB writes straight to pinned memory.
template <class T, class Terms> contender cub_sum_peer(Terms terms, index_t n) {
  return peer(versioned("CUB"), [=](call how) { check(cub_sum(terms, n, result_of<T>(how), how)); });
}

template <class In, class Out> struct operands {
  In x;
  In y;
  Out out;
};
template <class In, class Out> operands(In, In, Out) -> operands<In, Out>;

template <class T, class Ours, class Theirs> struct vector_rows {
  Ours a;
  Theirs b;
  const T* out;       ///< Where both `out`s point.
  double input_bytes; ///< Read for each element of an input.

  [[nodiscard]] traffic bytes(index_t n, int inputs, int outputs) const {
    return {static_cast<double>(n) * inputs * input_bytes, static_cast<double>(n) * outputs * sizeof(T)};
  }

  [[nodiscard]] row multiply(index_t n) const {
    // A product of two cuComplex has their precision, whatever it is stored in.
    const double ulps = input_bytes < sizeof(T) ? 4 * 0x1p29 : 4;
    return writing_row(bytes(n, 2, 1),
                       {ours([n, a = a](auto policy) {
                          argand::transform(policy, a.x, a.x + n, a.y, a.out, argand::op::multiplies{});
                        }),
                        thrust_peer([n, b = b](auto policy) {
                          thrust::transform(policy, b.x, b.x + n, b.y, b.out,
                                            cuda::proclaim_copyable_arguments(product{}));
                        })},
                       out, n, ulps);
  }

  [[nodiscard]] row reduce(index_t n) const {
    return summing_row<T>(
        bytes(n, 1, 0),
        {ours_giving<T>([n, a = a](auto policy) { return argand::reduce(policy, a.x, a.x + n, real_of<T>{0}); },
                        [n, a = a](auto policy, T* to) { argand::reduce_into(policy, a.x, a.x + n, to); }),
         cub_sum_peer<T>(b.x, n)},
        n);
  }

  [[nodiscard]] row dotc(index_t n) const {
    return summing_row<T>(
        bytes(n, 2, 0),
        {ours_giving<T>([n, a = a](auto policy) { return argand::dotc(policy, a.x, a.x + n, a.y, real_of<T>{0}); },
                        [n, a = a](auto policy, T* to) { argand::dotc_into(policy, a.x, a.x + n, a.y, to); }),
         cub_sum_peer<T>(products_of(b.x, b.y, conjugate_product<T>{}), n)},
        n);
  }

  [[nodiscard]] row max_element(index_t n) const {
    const auto ranks = thrust::make_transform_iterator(b.x, rank_of<T>{});
    auto* const largest = reinterpret_cast<real_of<T>*>(arrays_of<cuComplex>().spare);
    return writing_row<index_t>(
        bytes(n, 1, 0),
        {ours_giving<index_t>(
             [n, a = a](auto policy) { return argand::max_element(policy, a.x, a.x + n) - a.x; },
             [n, a = a](auto policy, index_t* to) { argand::max_element_into(policy, a.x, a.x + n, to); }),
         cub_peer([=](void* scratch, std::size_t& size, call how) {
           return cub::DeviceReduce::ArgMax(scratch, size, ranks, largest, result_of<index_t>(how), n, how.stream);
         })},
        nullptr, 1);
  }

  [[nodiscard]] row exclusive_scan(index_t n) const {
    return writing_row(
        bytes(n, 1, 1),
        {ours([n, a = a](auto policy) { argand::exclusive_scan(policy, a.x, a.x + n, a.out, real_of<T>{0}); }),
         cub_peer([n, b = b](void* scratch, std::size_t& size, call how) {
           return cub::DeviceScan::ExclusiveScan(scratch, size, b.x, b.out, thrust::plus<T>{}, T{}, static_cast<int>(n),
                                                 how.stream);
         })},
        out, n, scan_ulps);
  }

  static constexpr double scan_ulps = 1024; ///< CUB rounds once a tile, over tens of thousands of tiles.

  struct product {
    __host__ __device__ T operator()(T x, T y) const { return x * y; }
  };
};

template <class T, class Ours, class Theirs>
vector_rows<T, Ours, Theirs> rows_through(Ours a, Theirs b, const void* out, double input_bytes = sizeof(T)) {
  return {a, b, static_cast<const T*>(out), input_bytes};
}

template <class Z> auto on_pointers(index_t offset = 0) {
  const auto data = arrays_of<Z>();
  const operands both{data.x + offset, data.y + offset, data.out + offset};
  return rows_through<Z>(both, both, both.out);
}

} // namespace bench
