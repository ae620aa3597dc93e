// Scan on the device, in one pass. Tiles are taken in order of arrival, so each waits only on blocks that are running.
#pragma once

#include <argand/accumulator/running.hpp>
#include <argand/accumulator/sum.hpp>
#include <argand/backend/cuda/slots.hpp>
#include <argand/backend/cuda/tile_tree.hpp>

#ifndef TUNE_SCAN_THREADS
#define TUNE_SCAN_THREADS 256
#endif
#ifndef TUNE_SCAN_BYTES
#define TUNE_SCAN_BYTES 128
#endif
#ifndef TUNE_SCAN_MIN
#define TUNE_SCAN_MIN 4
#endif
#ifndef TUNE_AHEAD
#define TUNE_AHEAD 0
#endif

namespace argand::detail::gpu {

inline constexpr int scan_threads = TUNE_SCAN_THREADS;

template <class Source, class Value, class Sink> struct scan_shape {
  static constexpr int fitting = std::clamp<int>(TUNE_SCAN_BYTES / sizeof(Value), 1, largest_batch);
  static constexpr int per_thread = fitting >= 16 ? 16 : fitting >= 8 ? 8 : fitting >= 4 ? 4 : fitting >= 2 ? 2 : 1;
  static constexpr int pack = smaller(pack_for(larger(Source::widest, Sink::widest)), +per_thread);
  using of_warp = tiling<warp_size, pack, per_thread / pack>;
  static constexpr index_t elements = index_t{scan_threads} * per_thread;

  // Memory is read and written across the lanes, and scanned along each thread's own run. Shared memory turns one
  // order into the other, with a gap after each run against bank conflicts.
  static constexpr int run = per_thread == 1 ? 1 : per_thread + 1;
  static constexpr ARGAND_INLINE int place_of(int element) { return element / per_thread * run + element % per_thread; }
};

/// Slots that ask the L2 cache for a later tile's memory, and give no values.
template <int Elements> struct prefetching_slots {
  using single = slots<1, 1, 1, true>;
  index_t first;

  template <class T> __device__ __forceinline__ int load(const char* bytes) const {
#if __CUDA_ARCH__ >= 900
    if (threadIdx.x == 0) {
      asm volatile(
          "cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address_of(bytes + first * index_t{sizeof(T)}) / 16 * 16),
          "r"(static_cast<unsigned>(Elements * sizeof(T))));
    }
#endif
    return 0;
  }
  template <class Iterator> __device__ __forceinline__ int read(const Iterator& /*iterator*/) const { return 0; }
};

template <scan_kind Kind, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(scan_threads, TUNE_SCAN_MIN)
    scan_kernel(index_t n, Source source, Accumulator accumulator, tile_tree<typename Accumulator::state> tree,
                Sink sink) {
  using value = typename Accumulator::value_type;
  using state = typename Accumulator::state;
  using shape = scan_shape<Source, value, Sink>;
  constexpr int warps = scan_threads / warp_size;
  static_assert(warps >= tile_tree<state>::most_levels, "each level of the tree takes a warp");
  __shared__ shared_array<value, scan_threads * shape::run> staged;
  __shared__ shared_array<state, warps> of_warp;
  __shared__ arrival shared_tile;

  if (threadIdx.x == 0) {
    shared_tile = gridDim.x > 1 ? tree.nodes.arrive() : arrival{};
  }
  if (TUNE_AHEAD > 0 && blockIdx.x + TUNE_AHEAD + 1 < gridDim.x) {
    source.fetch(prefetching_slots<shape::elements>{(blockIdx.x + TUNE_AHEAD) * shape::elements});
  }
  __syncthreads();
  const arrival tile = shared_tile;
  const index_t warp_start = tile.order * shape::elements + warp_index() * shape::of_warp::elements;
  const int held = static_cast<int>(
      larger(smaller(n - warp_start - lane_index() * shape::per_thread, index_t{shape::per_thread}), index_t{0}));
  value* const run = &staged[thread_index() * shape::run];
  const auto across = [&](const auto& mine, int k) -> value& {
    return staged[warp_index() * warp_size * shape::run + shape::place_of(lane_index() * shape::pack + mine.offset(k))];
  };

  shape::of_warp::visit(warp_start, lane_index(), n, [&](const auto& mine) {
    const auto values = source.fetch(mine);
    ARGAND_UNROLL
    for (int k = 0; k < shape::per_thread; ++k) {
      if (mine.holds(k)) {
        across(mine, k) = convert<value>(values(k));
      }
    }
  });
  __syncwarp();
  batch<value, shape::per_thread> scanned;
  ARGAND_UNROLL
  for (int k = 0; k < shape::per_thread; ++k) {
    scanned.items[k].set(run[k]);
  }
  scan_in_place(accumulator, scanned, held);
  ARGAND_UNROLL
  for (int k = 0; k < shape::per_thread; ++k) {
    run[k] = scanned(k);
  }

  // A run that the end cuts short precedes nothing, so its total is not needed.
  state through_lane = accumulator.identity();
  if (held == shape::per_thread) {
    through_lane = accumulator.of(scanned(shape::per_thread - 1));
  }
  through_lane = scan_lanes(accumulator, through_lane, warp_size);
  if (lane_index() == warp_size - 1) {
    of_warp[warp_index()] = through_lane;
  }
  __syncthreads();
  const state through_warp = scan_lanes(accumulator, of_warp[lane_index() % warps], warps);
  const state total = from_lane(through_warp, warps - 1);
  state in_tile = from_lane(through_warp, warp_index() - 1);
  const state in_warp = from_lane(through_lane, lane_index() - 1);
  in_tile = accumulator.merge(warp_index() > 0 ? in_tile : accumulator.identity(),
                              lane_index() > 0 ? in_warp : accumulator.identity());
  const state before = accumulator.merge(tree.before(accumulator, tile, total), in_tile);

  ARGAND_UNROLL
  for (int k = 0; k < shape::per_thread; ++k) {
    scanned.items[k].set(run[k]);
  }
  const scan_outputs<Kind, Accumulator, decltype(scanned)> outputs{accumulator, before, scanned};
  ARGAND_UNROLL
  for (int k = 0; k < shape::per_thread; ++k) {
    if (k < held) {
      run[k] = convert<value>(outputs(k));
    }
  }
  __syncwarp();
  shape::of_warp::visit(warp_start, lane_index(), n, [&](const auto& mine) {
    sink.store(mine, [&](int k) { return convert<decltype(outputs(0))>(across(mine, k)); });
  });
}

template <scan_kind Kind, class Source, class Accumulator, class Sink>
void scan(const stream& on, index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  using tree = tile_tree<typename Accumulator::state>;
  static_assert(sizeof(typename Accumulator::value_type) <= 128,
                "argand: a scan on the GPU takes values of up to 128 bytes");
  const index_t tiles = divide_up(n, scan_shape<Source, typename Accumulator::value_type, Sink>::elements);
  stream::require_launchable(tiles);
  with_scratch(on, tree::of(static_cast<unsigned>(tiles), nullptr).words(), [&](word* memory) {
    on.launch(scan_kernel<Kind, Source, Accumulator, Sink>, tiles, scan_threads, n, source, accumulator,
              tree::of(static_cast<unsigned>(tiles), memory), sink);
  });
}

} // namespace argand::detail::gpu
