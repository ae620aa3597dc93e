// Scan on the device, in one pass. Tiles are taken in order of arrival, so each waits only on blocks that are running.
#pragma once

#include <argand/backend/cuda/device/prefetch.hpp>
#include <argand/backend/cuda/scan/scan_tile.hpp>
#include <argand/backend/cuda/scan/tile_tree.hpp>
#include <argand/reducer/running.hpp>

namespace argand::detail::gpu {

/// How a long scan keeps memory busy. If all the running tiles loaded at once, the first would get its values no sooner
/// than the last, and all would then wait on it together.
struct scan_pace {
  unsigned window = 0; ///< A tile loads once the one this far before it has its values.
  read_ahead ahead;

  template <class Source> static scan_pace of(index_t n, const Source& source, index_t tiles) {
    const auto processors = static_cast<unsigned>(device_attribute(cudaDevAttrMultiProcessorCount));
    read_ahead arrays;
    detail::for_each_buffer(source, site_in(n), [&](const buffer& each, const auto& /*at*/) {
      arrays.add(static_cast<const char*>(each.data), each.element_bytes);
    });
    return {processors * 7 / 4, arrays.among(tiles, n, {6000000, 192 << 10})};
  }
};

template <class Shape, scan_kind Kind, class Source, class Accumulator, class Sink>
__global__ void ARGAND_RESIDENT_BOUNDS(Shape::threads, Shape::residents)
    scan_kernel(index_t n, Source source, Accumulator accumulator, tile_tree<typename Accumulator::state> tree,
                Sink sink, scan_pace pace) {
  await_earlier_kernels();
  using value = typename Accumulator::value_type;
  using state = typename Accumulator::state;
  __shared__ arrival shared_tile;

  if (threadIdx.x == 0) {
    shared_tile = gridDim.x > 1 ? tree.nodes.arrive() : arrival{};
    if (Shape::is_long && shared_tile.order >= pace.window) {
      tree.nodes.at(shared_tile.order - pace.window, shared_tile.tag).await();
    }
  }
  __syncthreads();
  const arrival tile = shared_tile;
  const index_t warp_start = tile.order * Shape::tile_elements + warp_index() * Shape::warp_elements;
  value* const of_warp = launch_memory<value>() + warp_index() * warp_size * Shape::padded_run;
  const auto across_lanes = [&](auto tiles, auto move) {
    using part = decltype(tiles);
    ARGAND_ROLLED
    for (int start = 0; start < Shape::warp_elements && warp_start + start < n; start += part::elements) {
      value* const of_lane = of_warp + Shape::place_of(start + lane_index() * Shape::pack);
      part::visit(warp_start + start, lane_index(), n, [&](const auto& mine) {
        move(mine, [&](int k) -> value& { return of_lane[Shape::place_of(mine.offset(k))]; });
      });
    }
  };

  across_lanes(typename Shape::reading{}, [&](const auto& mine, auto place) {
    const auto values = source.fetch(mine);
    ARGAND_UNROLL
    for (int k = 0; k < mine.count; ++k) {
      if (mine.holds(k)) {
        place(k) = convert<value>(values(k));
      }
    }
  });
  __syncwarp();
  if constexpr (Shape::is_long) {
    ask_for(pace.ahead);
  }

  value* const run = of_warp + lane_index() * Shape::padded_run;
  const bool has_elements = warp_start < n;
  // Copies of an element fill a warp's share past the end, where no output depends on them, so that one path serves.
  if (has_elements && n - warp_start < Shape::warp_elements) {
    const int held = static_cast<int>(n - warp_start) - lane_index() * Shape::run;
    const value first = of_warp[0];
    ARGAND_UNROLL
    for (int k = 0; k < Shape::run; ++k) {
      if (k >= held) {
        run[k] = first;
      }
    }
    __syncwarp();
  }
  state through_lane = accumulator.identity();
  if (has_elements) {
    for_each_step<Shape>(run, [&](const auto& mine, const value* values) {
      accumulator.add(through_lane, mine, [&](int k) { return values[k]; });
    });
    through_lane = scan_lanes(accumulator, through_lane);
  }
  const state in_warp = from_lane(through_lane, lane_index() - 1);
  state before = tree.template before_warp<Shape::threads / warp_size>(accumulator, tile, through_lane);
  if (!has_elements) {
    return;
  }
  if (lane_index() > 0) {
    before = accumulator.merge(before, in_warp);
  }
  for_each_step<Shape>(run, [&](const auto& mine, value* values) {
    const auto outputs = scan_batch<Kind>(
        accumulator, before, mine, [&](int k) { return values[k]; },
        [&](const auto& total) { accumulator.add(before, lone_slot{}, total); });
    ARGAND_UNROLL
    for (int k = 0; k < Shape::step; ++k) {
      values[k] = convert<value>(outputs(k));
    }
  });
  __syncwarp();

  across_lanes(typename Shape::writing{}, [&](const auto& mine, auto place) {
    sink.store(mine, [&](int k) { return convert<decltype(accumulator.finish(before))>(place(k)); });
  });
}

template <class Shape, scan_kind Kind, class Source, class Accumulator, class Sink>
void scan_with(const stream& on, index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  using tree = tile_tree<typename Accumulator::state>;
  const grid tiles(divide_up(n, Shape::tile_elements),
                   sizeof(typename Accumulator::value_type) * Shape::padded_run * Shape::threads);
  stream::require_launchable(tiles.x);
  const auto pace = Shape::is_long ? scan_pace::of(n, source, tiles.x) : scan_pace{};
  with_scratch(on, tree::of(static_cast<unsigned>(tiles.x), nullptr).words(), [&](word* memory) {
    on.launch(scan_kernel<Shape, Kind, Source, Accumulator, Sink>, tiles, Shape::threads, n, source, accumulator,
              tree::of(static_cast<unsigned>(tiles.x), memory), sink, pace);
  });
}

template <scan_kind Kind, class Source, class Accumulator, class Sink>
void scan(const stream& on, index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  using value = typename Accumulator::value_type;
  static_assert(sizeof(value) <= 256, "argand: a scan on the GPU takes values of up to 256 bytes");
  using short_shape = scan_shape<Source, value, Sink, false>;
  if constexpr (sizeof(value) <= widest_access) {
    constexpr index_t many_processors = 132;
    if (n > many_processors * short_shape::residents * short_shape::tile_elements) {
      return scan_with<scan_shape<Source, value, Sink, true>, Kind>(on, n, source, accumulator, sink);
    }
  }
  scan_with<short_shape, Kind>(on, n, source, accumulator, sink);
}

} // namespace argand::detail::gpu
