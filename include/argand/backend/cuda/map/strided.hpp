// Map over a domain that is not contiguous.
#pragma once

#include <argand/backend/cuda/device/strided_slots.hpp>
#include <argand/backend/cuda/map/tiled.hpp>
#include <argand/plan/walk.hpp>

namespace argand::detail::gpu {

template <int PerThread, class Source, class Sink>
__global__ void __launch_bounds__(walk_tuning::threads)
    map_walk_kernel(const ARGAND_GRID_CONSTANT walk<Source::columns> plan, Source source, Sink sink) {
  await_earlier_kernels();
  const strided_slots<Source::columns, PerThread> mine{
      plan.template slots_of<PerThread>(index_t{blockIdx.x} * walk_tuning::threads + threadIdx.x)};
  if (mine.holds(0)) {
    sink.store(mine, source.fetch(mine));
  }
}

/// An element for each thread. A small array is done soonest with the fewest instructions before its loads.
template <class Source, class Sink>
__global__ void __launch_bounds__(walk_tuning::threads)
    map_small_kernel(Source source, Sink sink,
                     const ARGAND_GRID_CONSTANT index_space<Source::columns, walk_tuning::most_rank> elements) {
  await_earlier_kernels();
  const unsigned place = blockIdx.x * walk_tuning::threads + threadIdx.x;
  if (place < elements.size) {
    const strided_slots<Source::columns, 1> mine{{elements.at(place), {}, 1}};
    sink.store(mine, source.fetch(mine));
  }
}

/// With `OneKernel`, it compiles only the kernel that takes any domain, and stages nothing.
template <bool OneKernel, int Columns, class Source, class Sink>
void map(const stream& on, const domain<Columns>& whole, const Source& source, const Sink& sink) {
  const auto uses = uses_in(whole, source);
  tile_planner<Columns> tiles(whole, uses);
  if constexpr (OneKernel) {
    map_tiles<false>(on, tiles, source, sink);
  } else {
    constexpr index_t threads = walk_tuning::threads;
    const auto kind = kernel_for(whole, tiles.has_input_across(), Source::widest);
    if (kind == map_kernel_kind::one_each) {
      on.launch(map_small_kernel<Source, Sink>, divide_up(whole.size(), threads), threads, source, sink,
                index_space<Columns, walk_tuning::most_rank>(whole));
    } else if (kind != map_kernel_kind::tiles) {
      constexpr int per_thread = walk_tuning::per_thread(Source::arrays, larger(Source::widest, Sink::widest));
      const auto plan = walk_planner<Columns>(whole, uses, per_thread, kind == map_kernel_kind::patches).planned();
      const index_t blocks = divide_up(plan.threads.size, threads);
      on.launch(map_walk_kernel<per_thread, Source, Sink>, blocks, threads, plan, source, sink);
    } else {
      map_tiles<(Source::arrays > 0)>(on, tiles, source, sink);
    }
  }
}

} // namespace argand::detail::gpu
