#include <harness/floor.hpp>

namespace bench {
namespace {

constexpr unsigned threads = 256;

__global__ void empty_kernel() {}

template <bool Reads, bool Writes, unsigned PerThread> __global__ void move(const uint4* in, uint4* out) {
  const unsigned first = blockIdx.x * threads * PerThread + threadIdx.x;
  uint4 values[PerThread];
  for (unsigned k = 0; k < PerThread; ++k) {
    values[k] = Reads ? in[first + k * threads] : uint4{1, 2, 3, 4};
  }
  for (unsigned k = 0; k < PerThread; ++k) {
    // Random data all but never passes this test, which keeps the loads alive.
    if (Writes || (values[k].x == values[k].y && values[k].z == values[k].w)) {
      out[first + k * threads] = values[k];
    }
  }
}

double median_of(const std::function<void(call)>& run, way how, int calls) {
  stopwatch watch(run, how, calls);
  for (int round = 0; round < 20; ++round) {
    watch.take_turn();
  }
  return watch.median();
}

/// The best rate of a few kernels, in bytes a microsecond.
template <bool Reads, bool Writes> double rate_of(double launch_us) {
  const auto data = arrays_of<cuDoubleComplex>();
  const auto time_of = [&](auto kernel, unsigned per_thread) {
    const auto run = [=](call how) {
      kernel<<<most_elements / threads / per_thread, threads, 0, how.stream>>>(reinterpret_cast<const uint4*>(data.x),
                                                                               reinterpret_cast<uint4*>(data.out));
      wait();
    };
    return median_of(run, way::waiting, 1);
  };
  const double best = std::min({time_of(move<Reads, Writes, 1>, 1), time_of(move<Reads, Writes, 2>, 2),
                                time_of(move<Reads, Writes, 4>, 4), time_of(move<Reads, Writes, 8>, 8)});
  return (Reads && Writes ? 2.0 : 1.0) * most_elements * sizeof(uint4) / (best - launch_us);
}

} // namespace

machine machine::measure() {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, 0));
  const auto launch = [](call how) {
    empty_kernel<<<1, 1, 0, how.stream>>>();
    if (how.waits) {
      wait();
    }
  };
  const double launch_us = median_of(launch, way::waiting, 1);
  return {properties.name,
          static_cast<double>(properties.l2CacheSize),
          {launch_us, median_of(launch, way::queued, 100), median_of(launch, way::graph, 100)},
          rate_of<true, false>(launch_us),
          rate_of<false, true>(launch_us),
          rate_of<true, true>(launch_us)};
}

} // namespace bench
