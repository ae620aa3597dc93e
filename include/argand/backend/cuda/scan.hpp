// Scan on the device, in one pass. Tiles are taken in order of arrival, so each waits only on blocks that are running.
#pragma once

#include <argand/accumulator/running.hpp>
#include <argand/accumulator/sum.hpp>
#include <argand/backend/cuda/slots.hpp>
#include <argand/backend/cuda/tile_tree.hpp>

#ifndef TUNE_SCAN_THREADS
#define TUNE_SCAN_THREADS 128
#endif
#ifndef TUNE_SCAN_BYTES
#define TUNE_SCAN_BYTES 256
#endif
#ifndef TUNE_SCAN_MIN
#define TUNE_SCAN_MIN 6
#endif
#ifndef TUNE_AHEAD
#define TUNE_AHEAD 0
#endif
#ifndef TUNE_LATE
#define TUNE_LATE 0
#endif
#ifndef TUNE_LOAD
#define TUNE_LOAD 16
#endif

namespace argand::detail::gpu {

inline constexpr int scan_threads = TUNE_SCAN_THREADS;

constexpr ARGAND_HOST_DEVICE int power_of_two_within(int limit) {
  return limit < 2 ? 1 : 2 * power_of_two_within(limit / 2);
}

/// Memory is read and written across the lanes of a warp, and scanned along each thread's own run of elements. The
/// tile waits in shared memory, which turns one order into the other.
template <class Source, class Value, class Sink> struct scan_shape {
  static constexpr int widest = larger(larger(Source::widest, Sink::widest), static_cast<int>(sizeof(Value)));
  static constexpr int run = power_of_two_within(smaller(TUNE_SCAN_BYTES / static_cast<int>(sizeof(Value)), 32));
  static constexpr int pack = smaller(pack_for(widest), +run);
  static constexpr int step = smaller(+run, 8);
  static constexpr index_t warp_elements = index_t{warp_size} * run;
  static constexpr index_t elements = index_t{scan_threads} * run;
  using reading = tiling<warp_size, pack, smaller(run / pack, power_of_two_within(TUNE_LOAD * 16 / (widest * pack)))>;
  using writing = tiling<warp_size, pack, smaller(run / pack, 4)>;

  // A gap after each run avoids bank conflicts.
  static constexpr int padded_run = run == 1 ? 1 : run + 1;
  static constexpr ARGAND_INLINE unsigned place_of(unsigned element) {
    return element / run * padded_run + element % run;
  }
};

/// Calls `visit(slots, values)` on each step of a thread's run, of which `held` elements exist.
template <class Shape, class Value, class Visit>
__device__ __forceinline__ void for_each_step(Value* run, int held, Visit visit) {
  if (held == Shape::run) {
#pragma unroll 2
    for (int k = 0; k < Shape::run; k += Shape::step) {
      visit(slots<1, Shape::step, 1, fit::whole>{k}, run + k);
    }
  } else {
#pragma unroll 1
    for (int k = 0; k < held; k += Shape::step) {
      visit(slots<1, Shape::step, 1, fit::partial>{k, held - k}, run + k);
    }
  }
}

/// Slots that ask the L2 cache for a later tile's memory, and give no values.
template <int Elements> struct prefetching_slots {
  using single = slots<1, 1, 1, fit::whole>;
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
  extern __shared__ uint4 staged[];
  __shared__ arrival shared_tile;

  if (threadIdx.x == 0) {
    shared_tile = gridDim.x > 1 ? tree.nodes.arrive() : arrival{};
  }
  constexpr unsigned ahead = TUNE_AHEAD * 1000000 / (shape::elements * Source::widest);
  if (TUNE_AHEAD > 0 && gridDim.x > 2048 && blockIdx.x + ahead + 1 < gridDim.x) {
    source.fetch(prefetching_slots<shape::elements>{(blockIdx.x + ahead) * shape::elements});
  }
  __syncthreads();
  const arrival tile = shared_tile;
  const index_t warp_start = tile.order * shape::elements + warp_index() * shape::warp_elements;
  value* const of_warp = reinterpret<value*>(staged) + warp_index() * warp_size * shape::padded_run;
  const auto across_lanes = [&](auto tiles, auto move) {
    using part = decltype(tiles);
#pragma unroll 1
    for (int start = 0; start < shape::warp_elements && warp_start + start < n; start += part::elements) {
      value* const of_lane = of_warp + shape::place_of(start + lane_index() * shape::pack);
      part::visit(warp_start + start, lane_index(), n, [&](const auto& mine) {
        move(mine, [&](int k) -> value& { return of_lane[shape::place_of(mine.offset(k))]; });
      });
    }
  };

  across_lanes(typename shape::reading{}, [&](const auto& mine, auto place) {
    const auto values = source.fetch(mine);
    ARGAND_UNROLL
    for (int k = 0; k < mine.count; ++k) {
      if (mine.holds(k)) {
        place(k) = convert<value>(values(k));
      }
    }
  });
  __syncwarp();

  value* const run = of_warp + lane_index() * shape::padded_run;
  const int held =
      static_cast<int>(larger(smaller(n - warp_start - lane_index() * shape::run, index_t{shape::run}), index_t{0}));
  state through_lane = accumulator.identity();
  for_each_step<shape>(run, held, [&](const auto& mine, const value* values) {
    accumulator.add(through_lane, mine, [&](int k) { return values[k]; });
  });
  through_lane = scan_lanes(accumulator, through_lane, warp_size);
  const state in_warp = from_lane(through_lane, lane_index() - 1);
  state before = tree.template before_warp<scan_threads / warp_size>(accumulator, tile, through_lane);
  if (lane_index() > 0) {
    before = accumulator.merge(before, in_warp);
  }
  for_each_step<shape>(run, held, [&](const auto& mine, value* values) {
    const auto outputs = scan_batch<Kind>(accumulator, before, mine, [&](int k) { return values[k]; });
    ARGAND_UNROLL
    for (int k = 0; k < shape::step; ++k) {
      values[k] = convert<value>(outputs(k));
    }
  });
  __syncwarp();

  across_lanes(typename shape::writing{}, [&](const auto& mine, auto place) {
    sink.store(mine, [&](int k) { return convert<decltype(accumulator.finish(before))>(place(k)); });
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
    on.launch(scan_kernel<Kind, Source, Accumulator, Sink>,
              {tiles, 1,
               sizeof(typename Accumulator::value_type) * scan_threads *
                   scan_shape<Source, typename Accumulator::value_type, Sink>::padded_run},
              scan_threads, n, source, accumulator, tree::of(static_cast<unsigned>(tiles), memory), sink);
  });
}

} // namespace argand::detail::gpu
