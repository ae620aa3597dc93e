// What the kernels that reduce along axes share: their grid, their scratch, and how they store a result.
#pragma once

#include <argand/backend/cuda/device/prefetch.hpp>
#include <argand/backend/cuda/reduce/axis_slices.hpp>

namespace argand::detail::gpu {

template <int Columns, class Accumulator, class State, class Sink>
__device__ __forceinline__ void store_result(const Accumulator& accumulator, const State& state,
                                             const offsets<Columns>& at, const Sink& sink) {
  sink.store(strided_slots<Columns, 1>{{at, {}, 1}},
             repeated<decltype(accumulator.finish(state))>{accumulator.finish(state)});
}

template <class State> struct team_launch {
  index_t results;
  axis_plan plan;
  index_t blocks_each; ///< For one slice.
  read_ahead ahead;

  template <int Columns, class Source>
  team_launch(const axis_domain<Columns>& shape, const Source& source, const axis_sizes& sizes)
      : results(sizes.results), plan(axis_plan::of(sizes)),
        blocks_each(divide_up(results, index_t{plan.team.results()})) {
    if (!sizes.fits_cache() && plan.reads_in_order(shape, sizes.element_bytes)) {
      ahead =
          read_ahead::along(shape.whole(), uses_in(shape.kept, source), shape.leading, blocks_each, axis_tuning::ahead);
    }
  }

  /// Calls `launch(blocks, slices)`.
  template <class Launch> void with_slices(const stream& on, Launch launch) const {
    const index_t letters = results * plan.slices;
    with_scratch(on, plan.slices > 1 ? exchange<State>::words_for(letters) : 0, [&](word* memory) {
      launch(blocks_each * plan.slices,
             axis_slices<State>{{memory, letters}, static_cast<int>(plan.slices), static_cast<unsigned>(blocks_each)});
    });
  }
};

} // namespace argand::detail::gpu
