// Pieces that the peers of several files share.
#pragma once

#include <harness.hpp>

#include <argand/operators.hpp>

#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/zip_function.h>

#include <cmath>
#include <limits>

namespace bench {

template <class T> struct squared_modulus {
  __host__ __device__ argand::real_t<T> operator()(T z) const {
    if constexpr (argand::is_complex_v<T>) {
      return z.x * z.x + z.y * z.y;
    } else {
      return z * z;
    }
  }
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

template <class T> T read(const T* on_device) {
  T value{};
  check(cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

/// CUB with its scratch allocated beforehand, and a copy of the result to the host.
template <class T, class Iterator> T cub_sum(Iterator first, index_t n) {
  constexpr std::size_t result_room = 256;
  T* const result = static_cast<T*>(peer_scratch());
  std::size_t bytes = peer_scratch_bytes - result_room;
  check(cub::DeviceReduce::Reduce(static_cast<char*>(peer_scratch()) + result_room, bytes, first, result,
                                  static_cast<int>(n), thrust::plus<T>{}, T{}));
  return read(result);
}

template <class T> struct returning_contender {
  std::string name;
  std::function<T()> run;
};

/// A row of sums of n random terms, each of which must agree with the first.
template <class T> row returning_row(double bytes, index_t n, const std::vector<returning_contender<T>>& returning) {
  std::vector<contender> contenders;
  contenders.reserve(returning.size());
  for (const auto& each : returning) {
    contenders.push_back({each.name, each.run});
  }
  return {bytes, contenders, [=] {
            const auto ours = argand::complex_cast<std::complex<double>>(returning.at(0).run());
            // A sum of n terms of either sign is about 8 √n at most in size, and the peers round as they go.
            const double size = std::abs(ours) + 8 * std::sqrt(static_cast<double>(n));
            return std::all_of(returning.begin() + 1, returning.end(), [&](const auto& peer) {
              return std::abs(ours - argand::complex_cast<std::complex<double>>(peer.run())) <=
                     64 * std::numeric_limits<argand::real_t<T>>::epsilon() * size;
            });
          }};
}

} // namespace bench
