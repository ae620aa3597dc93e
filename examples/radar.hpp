// The offsets between two radar images, from the cross-correlation of many pairs of small chips.
#pragma once

#include "fft.hpp"

#include <argand/argand.hpp>

namespace example::radar {

inline constexpr int side = 128;
inline constexpr int64_t pixels = int64_t{side} * side;

/// How far the second chip of a pair is shifted: from 1 to 24 pixels either way, on each axis.
__host__ __device__ inline int2 shift_of(int64_t pair) {
  const auto along = [&](std::uint64_t seed) {
    const int drawn = static_cast<int>(48 * uniform(seed, pair)) - 24;
    return drawn < 0 ? drawn : drawn + 1;
  };
  return {along(1), along(2)};
}

/// A chip's phase ramp in radians a pixel, which the imaging geometry gives.
struct ramp_of {
  __host__ __device__ float2 operator()(int64_t chip) const {
    return {static_cast<float>(uniform(3, chip) - 0.5), static_cast<float>(uniform(4, chip) - 0.5)};
  }
};

struct position_of {
  __host__ __device__ float2 operator()(int64_t pixel) const {
    const int64_t row = pixel / side;
    return {static_cast<float>(pixel % side), static_cast<float>(row)};
  }
};

__host__ __device__ inline cuComplex ramp_at(float2 ramp, float2 position) {
  return argand::cis(ramp.x * position.x + ramp.y * position.y);
}

/// Speckle with noise as strong as itself, under a ramp and on an offset. All first chips come before all second ones.
struct acquisition {
  int64_t pairs;
  __host__ __device__ static cuComplex speckle(std::uint64_t seed, int64_t i) {
    return {static_cast<float>(uniform(seed, 2 * i) - 0.5), static_cast<float>(uniform(seed, 2 * i + 1) - 0.5)};
  }
  __host__ __device__ cuComplex operator()(int64_t i) const {
    const int64_t chip = i / pixels;
    const int2 shift = chip < pairs ? int2{} : shift_of(chip - pairs);
    const int64_t ground = (chip % pairs * 256 + i / side % side - shift.y + 64) * 256 + i % side - shift.x + 64;
    return (speckle(5, ground) + speckle(6, i)) * ramp_at(ramp_of{}(chip), position_of{}(i % pixels)) +
           8 * speckle(7, chip);
  }
};

struct flatten {
  __device__ cuComplex operator()(cuComplex z, cuComplex sum, float2 ramp, float2 position) const {
    return (z - sum * (1.0F / pixels)) * argand::conj(ramp_at(ramp, position));
  }
};

/// The shift that a correlation peak stands for.
inline int2 shift_at(int64_t peak) {
  const auto wrapped = [](int64_t i) { return static_cast<int>((i + side / 2) % side) - side / 2; };
  return {wrapped(peak % side), wrapped(peak / side)};
}

struct correlator {
  int64_t pairs;
  cudaStream_t stream;
  buffer<cuComplex> chips{2 * pairs * pixels}, work{2 * pairs * pixels}, sums{2 * pairs};
  buffer<float2> ramps{2 * pairs}, positions{pixels};
  buffer<int64_t> peaks{pairs};

  void acquire() const {
    const auto policy = thrust::cuda::par.on(stream);
    argand::tabulate(policy, chips.get(), chips.get() + 2 * pairs * pixels, acquisition{pairs});
    argand::tabulate(policy, ramps.get(), ramps.get() + 2 * pairs, ramp_of{});
    argand::tabulate(policy, positions.get(), positions.get() + pixels, position_of{});
  }

  /// `transform` is a 2-D FFT of `pairs` chips.
  template <class Fft> void find_peaks(const Fft& transform) const {
    const auto policy = thrust::cuda::par_nosync.on(stream);
    const auto all = argand::view(chips.get(), 2 * pairs, pixels);
    cuComplex* const first = work.get();
    cuComplex* const second = first + pairs * pixels;
    argand::reduce_axis(policy, all, 1, argand::view(sums.get(), 2 * pairs));
    argand::transform(policy, all, argand::view(sums.get(), 2 * pairs, 1), argand::view(ramps.get(), 2 * pairs, 1),
                      argand::view(positions.get(), pixels), argand::view(first, 2 * pairs, pixels), flatten{});
    transform(first, CUFFT_FORWARD);
    transform(second, CUFFT_FORWARD);
    argand::transform(policy, first, second, second, first, argand::op::conj_multiplies{});
    transform(first, CUFFT_INVERSE);
    argand::argmax_axis(policy, argand::view(first, pairs, pixels), 1, argand::view(peaks.get(), pairs));
    check(cudaStreamSynchronize(stream));
  }

  [[nodiscard]] int64_t count_recovered() const {
    int64_t recovered = 0;
    int64_t pair = 0;
    for (const int64_t peak : download(peaks.get(), pairs)) {
      const int2 expected = shift_of(pair++);
      recovered += shift_at(peak).x == expected.x && shift_at(peak).y == expected.y ? 1 : 0;
    }
    return recovered;
  }
};

} // namespace example::radar
