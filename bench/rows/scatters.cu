// Scatter-add, repeatable and atomic.
#include <harness/contenders.hpp>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/tabulate.h>

namespace bench {
namespace {

/// Even, or with the twelfth power of a uniform value: two in five of 2^16 bins' indices are then 0.
struct random_index {
  const cuComplex* uniform;
  index_t bins;
  bool skewed;
  __device__ int operator()(index_t i) const {
    const double u = fmod((uniform[i].x + 4.0) / 8 + (uniform[i].y + 4.0) * 0x1p-16, 1.0);
    return static_cast<int>((skewed ? pow(u, 12) : u) * static_cast<double>(bins));
  }
};

constexpr unsigned threads = 256;
unsigned blocks_for(index_t n) { return static_cast<unsigned>((n + threads - 1) / threads); }

template <class Z> __global__ void add_atomically(const Z* values, const int* indices, unsigned n, Z* out) {
  if (const unsigned i = blockIdx.x * threads + threadIdx.x; i < n) {
    argand::atomic_add(out + indices[i], values[i]); // One vector atomic for c64, and two for c128.
  }
}

template <class Z> __global__ void add_runs(const Z* sums, const int* indices, const unsigned* runs, Z* out) {
  if (const unsigned i = blockIdx.x * threads + threadIdx.x; i < *runs) {
    out[indices[i]] += sums[i];
  }
}

/// It sorts only the bits that an index can have, straight from the inputs, and never waits.
template <class Z> void sort_and_reduce(const Z* values, const int* indices, int n, Z* out, int bits, call how) {
  const index_t most_runs = std::min(index_t{n}, index_t{1} << bits);
  arena memory;
  int* const keys = memory.take<int>(n);
  Z* const sorted = memory.take<Z>(n);
  int* const run_keys = memory.take<int>(most_runs);
  Z* const sums = memory.take<Z>(most_runs);
  auto* const runs = memory.take<unsigned>(1);
  char* const scratch = memory.allocate(0);
  std::size_t bytes = peer_scratch_bytes - static_cast<std::size_t>(scratch - peer_scratch());
  check(cub::DeviceRadixSort::SortPairs(scratch, bytes, indices, keys, values, sorted, n, 0, bits, how.stream));
  check(cub::DeviceReduce::ReduceByKey(scratch, bytes, keys, run_keys, sorted, sums, runs, cuda::std::plus<>{}, n,
                                       how.stream));
  add_runs<<<blocks_for(most_runs), threads, 0, how.stream>>>(sums, run_keys, runs, out);
}

template <class Z, bool Atomic> row scatter_row(index_t n, int bits, bool skewed) {
  const auto data = arrays_of<Z>();
  const index_t bins = index_t{1} << bits;
  int* const indices = reinterpret_cast<int*>(data.spare);
  auto* const rejected = reinterpret_cast<std::uint64_t*>(data.second_spare);
  thrust::tabulate(thrust::device, indices, indices + n, random_index{arrays_of<cuComplex>().y, bins, skewed});
  const auto our = ours([=](auto policy) {
    if constexpr (Atomic) {
      argand::scatter_add_atomic(policy, data.x, data.x + n, indices, data.out, data.out + bins, rejected);
    } else {
      argand::scatter_add(policy, data.x, data.x + n, indices, data.out, data.out + bins, rejected);
    }
  });
  const auto atomics = in_toolkit_build(peer("atomics", [=](call how) {
    add_atomically<<<blocks_for(n), threads, 0, how.stream>>>(data.x, indices, static_cast<unsigned>(n), data.out);
  }));
  const auto sorting = peer(
      versioned("CUB"), [=](call how) { sort_and_reduce(data.x, indices, static_cast<int>(n), data.out, bits, how); });
  const traffic touched = moving<Z>(std::min(n, bins), std::min(n, bins));
  row made = writing_row({touched.read + static_cast<double>(n) * (sizeof(Z) + sizeof(int)), touched.written},
                         {our, sorting, Atomic ? atomics : contender{}}, data.out, bins,
                         4 * std::sqrt(static_cast<double>(skewed ? n : n / bins + 1)));
  made.reset = [=] { check(cudaMemset(data.out, 0, static_cast<std::size_t>(bins) * sizeof(Z))); };
  return made;
}

template <class Z, bool Atomic> void add_all(const family& rows) {
  const auto add = [&](int bits, bool skewed, const std::vector<index_t>& sizes) {
    rows.add((Atomic ? "scatter_add_atomic into 2^" : "scatter_add into 2^") + std::to_string(bits) +
                 (skewed ? " skewed" : " even"),
             name_of<Z>, sizes, [=](index_t n) { return scatter_row<Z, Atomic>(n, bits, skewed); });
  };
  add(16, false, {1 << 16, rows.drawn.middle, 1 << 26});
  add(16, true, {1 << 24});
  add(4, false, {1 << 24});
  add(22, false, {1 << 24});
  add(27, false, {rows.drawn.middle});
}

family registered("scatters", [](family& rows) {
  add_all<cuComplex, false>(rows);
  add_all<cuDoubleComplex, false>(rows);
  add_all<cuComplex, true>(rows);
  add_all<cuDoubleComplex, true>(rows);
});

} // namespace
} // namespace bench
