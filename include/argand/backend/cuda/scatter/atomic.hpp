// The atomic scatter-add. Atomics on one address take turns, and the L2 cache does few of them in all, so repeats of an
// index are joined within the warp and then within the block.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/backend/cuda/device/slots.hpp>
#include <argand/scalar/atomic.hpp>
#include <argand/view/bins.hpp>

namespace argand::detail::gpu {

/// Where two neighbouring lanes have the same index, it is likely a frequent one, and all the warp's values for it go
/// to one lane. Returns whether this lane still `adds`.
template <class T> __device__ __forceinline__ bool join_repeats(bool adds, std::uint64_t index, T& value) {
  const auto low = static_cast<std::uint32_t>(index);
  const bool repeats = argand::shfl(whole_warp, low, lane_index() + 1) == low;
  for (unsigned hints = __ballot_sync(whole_warp, adds && repeats); hints != 0;) {
    const int leader = __ffs(static_cast<int>(hints)) - 1;
    const bool joins = argand::shfl(whole_warp, index, leader) == index && adds;
    const T sum = argand::warp_sum(joins ? value : T{});
    value = joins ? sum : value;
    adds = adds && (!joins || lane_index() == leader);
    hints &= ~__ballot_sync(whole_warp, joins);
  }
  return adds;
}

/// An atomic addition of floats in device memory flushes subnormals to zero. Beside a larger value that loses nothing.
template <class T> __device__ __forceinline__ bool is_too_small_to_flush(const T& value) {
  return magnitude(argand::real(value)) + magnitude(argand::imag(value)) < 0x1p-100F;
}

__device__ inline void add_keeping_subnormals(float* total, float value) {
  auto* const bits = reinterpret<unsigned*>(total);
  for (unsigned guess = 0; value != 0;) {
    const unsigned seen = atomicCAS(bits, guess, __float_as_uint(__uint_as_float(guess) + value));
    if (cuda::std::exchange(guess, seen) == seen) {
      break;
    }
  }
}

/// The whole warp calls it. A double's atomic has no vector form, so two lanes take the parts of one value, and the
/// cache serves both with one access.
template <class T>
__device__ __forceinline__ void add_in_memory(bool adds, T* out, std::uint64_t index, const working_t<T>& value) {
  if constexpr (is_complex_v<T> && is_same_v<part_t<T>, double> && sizeof(T) == 2 * sizeof(double)) {
    const stored_parts<T> parts(convert<T>(value));
    const int part = lane_index() % 2;
    const double own = part == 0 ? parts.items[0] : parts.items[1];
    const double given = argand::shfl_xor(whole_warp, part == 0 ? parts.items[1] : parts.items[0], 1);
    constexpr std::uint64_t nowhere = ~std::uint64_t{0};
    const std::uint64_t own_index = adds ? index : nowhere;
    const std::uint64_t given_index = argand::shfl_xor(whole_warp, own_index, 1);
    ARGAND_UNROLL
    for (int turn = 0; turn < 2; ++turn) {
      const std::uint64_t place = turn == part ? own_index : given_index;
      if (place != nowhere) {
        argand::atomic_add(reinterpret<double*>(out + place) + part, turn == part ? own : given);
      }
    }
  } else if (adds) {
    if constexpr (is_same_v<part_t<T>, float>) {
      if (is_too_small_to_flush(value)) {
        const stored_parts<T> parts(convert<T>(value));
        for (int part = 0; part < parts_in<T>; ++part) {
          add_keeping_subnormals(reinterpret<float*>(out + index) + part, parts.items[part]);
        }
        return;
      }
    }
    argand::atomic_add(out + index, value);
  }
}

/// A block's sums for some bins, in shared memory. A entry belongs to the first index that asks for it, which is likely
/// a frequent one.
template <class Sum> struct bin_cache {
  static constexpr unsigned unclaimed = ~0U;
  static constexpr int entry_bytes = sizeof(Sum) + sizeof(unsigned);
  unsigned entries;     ///< A power of two, or 0.
  unsigned warp_stride; ///< Where entries outnumber bins, warps have copies of their own.

  /// A large cache always has the same size, since the limit that a launch asks for is shared by all host threads.
  static bin_cache of(index_t values_in_block, index_t bins) {
    if (values_in_block <= 1024) {
      return {}; // Too few to pay for it.
    }
    const index_t most = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) / entry_bytes;
    const index_t useful = smaller(values_in_block / 4, smaller(bins, most) * warp_size);
    const index_t wanted = useful >= most ? most : std::clamp<index_t>(useful, warp_size, 2048);
    const int entries = power_of_two_within(wanted);
    return {static_cast<unsigned>(entries), static_cast<unsigned>(power_of_two_covering(bins, entries))};
  }

  static __device__ __forceinline__ Sum* sums() { return launch_memory<Sum>(); }
  [[nodiscard]] __device__ __forceinline__ unsigned* owners() const { return reinterpret<unsigned*>(sums() + entries); }

  [[nodiscard]] __device__ __forceinline__ bool try_add(std::uint64_t index, const Sum& value) const {
    const auto key = static_cast<unsigned>(index);
    constexpr unsigned fold = 14; // Spreads indices that are multiples of a large power of two.
    const unsigned entry = (key + (key >> fold) + threadIdx.x / warp_size * warp_stride) & (entries - 1);
    unsigned owner = index < unclaimed ? static_cast<volatile unsigned*>(owners())[entry] : 0;
    if (owner == unclaimed) {
      owner = atomicCAS(owners() + entry, unclaimed, key);
    }
    const bool is_mine = owner == unclaimed || owner == index;
    if (is_mine) {
      argand::atomic_add(sums() + entry, value);
    }
    return is_mine;
  }
};

/// Past 256 threads, a block limits the registers of each, which relocatable code may not keep to.
inline constexpr int atomic_threads = is_relocatable ? 256 : 1024;
using atomic_tiling = tiling<warp_size, 1, 4>;

template <class Values, class Places, class T>
__global__ void ARGAND_RESIDENT_BOUNDS(atomic_threads, 1)
    scatter_atomic_kernel(index_t n, int tile_length, Values values, Places places, bins<T> target,
                          bin_cache<working_t<T>> cache) {
  await_earlier_kernels();
  using sum = working_t<T>;
  using cached = bin_cache<sum>;
  T* const out = reinterpret<T*>(target.out.bytes);
  for (unsigned entry = threadIdx.x; entry < cache.entries; entry += blockDim.x) {
    cached::sums()[entry] = {};
    cache.owners()[entry] = cached::unclaimed;
  }
  __syncthreads();
  index_t rejected = 0;
  const index_t step = index_t{gridDim.x} * (blockDim.x / warp_size) * tile_length;
  for (index_t start = (index_t{warp_index()} * gridDim.x + blockIdx.x) * tile_length; start < n; start += step) {
    const auto mine = atomic_tiling::partial(start, lane_index(), smaller(n, start + tile_length));
    const auto terms = values.fetch(mine);
    const auto indices = places.fetch(mine);
    ARGAND_UNROLL
    for (int k = 0; k < atomic_tiling::per_thread; ++k) {
      if (k * warp_size == tile_length) {
        break;
      }
      sum value = mine.holds(k) ? convert<sum>(terms(k)) : sum{};
      const std::uint64_t index = mine.holds(k) ? indices(k) : 0;
      const index_t is_rejected = mine.holds(k) ? target.range_check()(index) : 0;
      rejected += is_rejected;
      const bool adds = join_repeats(mine.holds(k) && is_rejected == 0, index, value) &&
                        (cache.entries == 0 || !cache.try_add(index, value));
      add_in_memory(adds, out, index, value);
    }
  }
  if (rejected != 0 && target.rejected != nullptr) {
    argand::atomic_add(target.rejected, rejected);
  }
  __syncthreads();
  for (unsigned entry = threadIdx.x; entry < cache.entries; entry += blockDim.x) {
    add_in_memory(cache.owners()[entry] != cached::unclaimed, out, cache.owners()[entry], cached::sums()[entry]);
  }
}

/// One block for each multiprocessor, so that its cache is large and sees many values.
template <class Values, class Places, class T>
void scatter_add_atomic(const stream& on, index_t n, const Values& values, const Places& places,
                        const bins<T>& target) {
  using cache_t = bin_cache<working_t<T>>;
  const index_t processors = device_attribute(cudaDevAttrMultiProcessorCount);
  const index_t tile_length = smaller(divide_up(n, processors * atomic_threads) * warp_size, +atomic_tiling::elements);
  const index_t tiles = divide_up(n, tile_length);
  const index_t blocks = smaller(tiles, processors);
  const auto threads = static_cast<int>(smaller(divide_up(tiles, blocks) * warp_size, index_t{atomic_threads}));
  const auto cache = cache_t::of(n / blocks, target.count);
  on.launch(scatter_atomic_kernel<Values, Places, T>, {blocks, std::size_t{cache.entries} * cache_t::entry_bytes},
            threads, n, static_cast<int>(tile_length), values, places, target, cache);
  on.wait_unless_nosync();
}

} // namespace argand::detail::gpu
