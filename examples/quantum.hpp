// Measuring a quantum state: prepare it, take an overlap and a parity, project onto even parity, and sample.
#pragma once

#include "support.hpp"

#include <argand/argand.hpp>

#include <thrust/binary_search.h>
#include <thrust/iterator/transform_iterator.h>

#include <cuda/std/bit>

namespace example::quantum {

using amplitude = cuDoubleComplex;

inline constexpr double turns_per_state = 0.1234;

/// A wave packet that is not yet normalised.
struct packet {
  double per_state;
  __host__ __device__ amplitude operator()(int64_t state) const {
    const double x = static_cast<double>(state) * per_state;
    return {x * (1 - x), 0.25 * x};
  }
};

__host__ __device__ inline bool is_even(int64_t state) {
  return cuda::std::popcount(static_cast<std::uint64_t>(state)) % 2 == 0;
}

struct signed_probability {
  __host__ __device__ double operator()(amplitude z, int64_t state) const {
    return is_even(state) ? argand::norm(z) : -argand::norm(z);
  }
};

struct keep_even {
  __host__ __device__ amplitude operator()(amplitude z, int64_t state) const {
    return is_even(state) ? z : amplitude{};
  }
};

struct draw {
  std::uint64_t seed;
  const double* total; ///< The last cumulative weight, so that no draw lies beyond it.
  __host__ __device__ double operator()(int64_t shot) const { return *total * uniform(seed, shot); }
};

struct memory {
  amplitude* psi;
  const amplitude* phi; ///< The state to take the overlap with.
  double* cumulative;
  int64_t states;
  int64_t* samples;
  int64_t shots;
};

struct outcome {
  amplitude overlap;
  double parity;
  double even; ///< The probability of even parity.
};

/// The scan has the same bits on every run, so a seed always gives the same samples.
template <class Policy> outcome measure(Policy policy, const memory& m, std::uint64_t seed) {
  amplitude* const psi = m.psi;
  amplitude* const end = psi + m.states;
  const thrust::counting_iterator<int64_t> index(0);

  argand::tabulate(policy, psi, end, packet{1.0 / static_cast<double>(m.states)});
  argand::scale(policy, psi, end, 1 / argand::nrm2(policy, psi, end));
  argand::phase_ramp(policy, psi, end, 0, turns_per_state);

  outcome result{};
  result.overlap = argand::dotc(policy, m.phi, m.phi + m.states, psi);
  result.parity = argand::inner_product(policy, psi, end, index, 0.0, argand::op::plus{}, signed_probability{});
  result.even = argand::transform_store_reduce(policy, psi, end, index, psi, keep_even{}, argand::op::norm{});

  argand::transform_inclusive_scan(policy, psi, end, m.cumulative, argand::op::norm{});
  const auto draws = thrust::make_transform_iterator(index, draw{seed, m.cumulative + m.states - 1});
  thrust::upper_bound(policy, m.cumulative, m.cumulative + m.states - 1, draws, draws + m.shots, m.samples);
  return result;
}

} // namespace example::quantum
