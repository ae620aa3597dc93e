// Reduce along several axes on the device.
#pragma once

#include <argand/backend/cuda/reduce/settle.hpp>
#include <argand/backend/cuda/reduce/team_launch.hpp>
#include <argand/plan/boxes.hpp>

namespace argand::detail::gpu {

template <class Places> struct box_slots : Places {
  using side = device_side;

  template <class T, int Column> __device__ __forceinline__ batch<T, Places::count> load(const char* bytes) const {
    return side::gather<T, Column>(*this, bytes);
  }
};

template <class Places> __device__ __forceinline__ box_slots<Places> loading(const Places& places) { return {places}; }

/// The members of a team, and then the slices, take turns at a result's boxes. If the walk is `Regular`, every box is
/// full and the source's columns are alike, which halves the instructions.
template <bool Regular, int Columns, int Count, class Source, class Accumulator, class Sink>
__global__ void ARGAND_RESIDENT_BOUNDS(axis_tuning::most_threads, box_tuning::least_resident)
    reduce_boxes_kernel(const ARGAND_GRID_CONSTANT box_walk<Columns, Count> walk, team threads,
                        axis_slices<typename Accumulator::state> slices, read_ahead ahead, Source source,
                        Accumulator accumulator, Sink sink) {
  await_earlier_kernels();
  ask_for(ahead);
  __shared__ arrival of_block;
  const auto share = slices.take(of_block);
  const index_t result = index_t{share.block} * threads.results + threads.result();
  const bool exists = threads.result() < threads.results && result < walk.results;
  const auto start = walk.places.at(exists ? result : 0);
  index_t box = (share.slice << threads.member_bits) + threads.member();
  auto state = box == 0 ? accumulator.initial() : accumulator.identity();
  if (exists && box < walk.boxes) {
    constexpr int alike_end = Regular ? Source::columns : 0;
    auto next = walk.template slots_of<Sink::columns, alike_end>(start, box);
    ARGAND_ROLLED
    do {
      auto mine = loading(next);
      mine.held = Regular ? Count : mine.held;
      const auto values = source.fetch(mine);
      box += slices.count << threads.member_bits;
      if (box < walk.boxes) {
        next = walk.template slots_of<Sink::columns, alike_end>(start, box); // While the loads are on their way.
      }
      accumulator.add(state, mine, values);
    } while (box < walk.boxes);
  }
  state = threads.merge(accumulator, state);
  const bool has_result =
      slices.merge(accumulator, threads, of_block, exists ? result : -1, state) && exists && threads.member() == 0;
  settle(accumulator, state, has_result, result, [&](const auto& other, index_t unsettled) {
    auto unused = other.identity();
    ARGAND_ROLLED
    for (index_t first = 0; first < walk.boxes; first += blockDim.x) {
      const index_t own = first + threadIdx.x;
      auto mine = loading(walk.slots_of(walk.places.at(unsettled), smaller(own, walk.boxes - 1)));
      mine.held = own < walk.boxes ? mine.held : 0;
      other.add(unused, mine, source.fetch(mine));
    }
  });
  if (has_result) {
    store_result(accumulator, state, walk.slots_of(start, 0).positions_of(0), sink);
  }
}

template <int Columns, class Source, class Accumulator, class Sink>
void reduce_boxes(const stream& on, const axis_domain<Columns>& shape, const Source& source,
                  const Accumulator& accumulator, const Sink& sink) {
  using state = typename Accumulator::state;
  constexpr int batch = box_tuning::batch(Source::array_bytes);
  const box_planner<Columns, batch> boxes(shape, Source::widest);
  const team_launch<state> teams(shape, source, boxes.sizes(is_costly_v<Accumulator>, sizeof(state)));
  teams.with_slices(on, [&](index_t blocks, const axis_slices<state>& slices) {
    const auto launch = [&](auto regular) {
      on.launch(reduce_boxes_kernel<regular.value, Columns, batch, Source, Accumulator, Sink>, blocks,
                teams.plan.team.threads(), boxes.walk(), team(teams.plan.team), slices, teams.ahead, source,
                accumulator, sink);
    };
    if constexpr (Source::columns - Sink::columns > 1 && !Source::reindexes) {
      if (boxes.are_full() && shape.whole().are_alike(Sink::columns, Source::columns)) {
        return launch(std::true_type{});
      }
    }
    launch(std::false_type{});
  });
}

} // namespace argand::detail::gpu
