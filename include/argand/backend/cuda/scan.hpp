// Scan on the device, in one pass. Tiles are taken in order of arrival, so each waits only on blocks that are running.
#pragma once

#include <argand/accumulator/running.hpp>
#include <argand/backend/cuda/prefetch.hpp>
#include <argand/backend/cuda/scan_tile.hpp>
#include <argand/backend/cuda/tile_tree.hpp>

namespace argand::detail::gpu {

/// How a long scan keeps memory busy. If all the running tiles loaded at once, the first would get its values no sooner
/// than the last, and all would then wait on it together.
struct scan_pace {
  unsigned window = 0; ///< A tile loads once the one this far before it has its values.
  read_ahead ahead;

  static scan_pace of(index_t n, index_t element_bytes, index_t tiles) {
    const auto processors = static_cast<unsigned>(device_attribute(cudaDevAttrMultiProcessorCount));
    return {processors * 7 / 4, read_ahead::of(n, element_bytes, tiles, {6000000, 64 << 10})};
  }
};

template <int Threads, scan_kind Kind, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(Threads, Threads == few_scan_threads ? 5 : 3)
    scan_kernel(index_t n, Source source, Accumulator accumulator, tile_tree<typename Accumulator::state> tree,
                Sink sink, scan_pace pace) {
  await_earlier_kernels();
  using value = typename Accumulator::value_type;
  using state = typename Accumulator::state;
  using shape = scan_shape<Source, value, Sink>;
  constexpr bool is_long = Threads == most_scan_threads;
  __shared__ arrival shared_tile;

  if (threadIdx.x == 0) {
    shared_tile = gridDim.x > 1 ? tree.nodes.arrive() : arrival{};
    if (is_long && shared_tile.order >= pace.window) {
      tree.nodes.at(shared_tile.order - pace.window, shared_tile.tag).await();
    }
  }
  __syncthreads();
  const arrival tile = shared_tile;
  const index_t warp_start = (index_t{tile.order} * (Threads / warp_size) + warp_index()) * shape::warp_elements;
  value* const of_warp = launch_memory<value>() + warp_index() * warp_size * shape::padded_run;
  const auto across_lanes = [&](auto tiles, auto move) {
    using part = decltype(tiles);
    ARGAND_ROLLED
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
  if constexpr (is_long) {
    pace.ahead.ask(source);
  }

  value* const run = of_warp + lane_index() * shape::padded_run;
  const int held =
      static_cast<int>(larger(smaller(n - warp_start - lane_index() * shape::run, index_t{shape::run}), index_t{0}));
  state through_lane = accumulator.identity();
  for_each_step<shape>(run, held, [&](const auto& mine, const value* values) {
    accumulator.add(through_lane, mine, [&](int k) { return values[k]; });
  });
  through_lane = scan_lanes(accumulator, through_lane);
  const state in_warp = from_lane(through_lane, lane_index() - 1);
  state before = tree.template before_warp<Threads / warp_size>(accumulator, tile, through_lane);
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

template <int Threads, scan_kind Kind, class Source, class Accumulator, class Sink>
void scan_with(const stream& on, index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  using tree = tile_tree<typename Accumulator::state>;
  using value = typename Accumulator::value_type;
  using shape = scan_shape<Source, value, Sink>;
  const grid tiles(divide_up(n, index_t{Threads} * shape::run), 1, sizeof(value) * shape::padded_run * Threads);
  stream::require_launchable(tiles.x);
  const auto pace = Threads == most_scan_threads ? scan_pace::of(n, Source::widest, tiles.x) : scan_pace{};
  with_scratch(on, tree::of(static_cast<unsigned>(tiles.x), nullptr).words(), [&](word* memory) {
    on.launch(scan_kernel<Threads, Kind, Source, Accumulator, Sink>, tiles, Threads, n, source, accumulator,
              tree::of(static_cast<unsigned>(tiles.x), memory), sink, pace);
  });
}

template <scan_kind Kind, class Source, class Accumulator, class Sink>
void scan(const stream& on, index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  using value = typename Accumulator::value_type;
  static_assert(sizeof(value) <= 256, "argand: a scan on the GPU takes values of up to 256 bytes");
  if constexpr (sizeof(value) <= widest_access) {
    constexpr index_t most_small_tiles = 640; // As many as a large GPU runs at once.
    if (n > most_small_tiles * few_scan_threads * scan_shape<Source, value, Sink>::run) {
      return scan_with<most_scan_threads, Kind>(on, n, source, accumulator, sink);
    }
  }
  scan_with<few_scan_threads, Kind>(on, n, source, accumulator, sink);
}

} // namespace argand::detail::gpu
