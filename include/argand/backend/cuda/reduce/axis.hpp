// Reduce along one axis on the device.
#pragma once

#include <argand/backend/cuda/reduce/team_launch.hpp>

namespace argand::detail::gpu {

/// Adds the batch at `places`, of which this thread has `own` elements left, and some thread of its team `most`. Empty
/// slots cost as much as full ones, so it is cut to fit, in the same way for the whole team.
template <int Count, int Least, class Places, class Source, class Accumulator, class State>
__device__ __forceinline__ void add_batch(const Accumulator& accumulator, State& state, const Source& source,
                                          const Places& places, int own, int most) {
  if constexpr (Count > Least) {
    if (most <= Count / 2) {
      return add_batch<Count / 2, Least>(accumulator, state, source, places, own, most);
    }
  }
  const strided_slots<Places::columns, Count> mine{{places.start, places.step, own}};
  accumulator.add(state, mine, source.fetch(mine));
}

/// A thread for each result of a short axis. The shortest take a smaller `Batch`, which leaves room for more threads.
template <int Batch, int Columns, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(axis_tuning::most_threads)
    reduce_short_axis_kernel(const ARGAND_GRID_CONSTANT index_space<Columns, axis_tuning::usual_rank> kept,
                             dimension<Columns> axis, read_ahead ahead, Source source, Accumulator accumulator,
                             Sink sink) {
  await_earlier_kernels();
  ask_for(ahead);
  const index_t result = index_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (result >= kept.size) {
    return;
  }
  slots_in_line<Columns, Batch> rest{kept.at(result), axis.strides, static_cast<int>(axis.extent)};
  auto state = accumulator.initial();
  if constexpr (Batch == axis_tuning::batch) {
    ARGAND_ROLLED
    for (; rest.held > Batch / 2; rest.held -= Batch) {
      add_batch<Batch, Batch>(accumulator, state, source, rest, rest.held, rest.held);
      rest.start.add(Batch, axis.strides);
    }
  }
  if (rest.held > 0) {
    add_batch<axis_tuning::batch / 2, 1>(accumulator, state, source, rest, rest.held, rest.held);
  }
  store_result(accumulator, state, rest.start, sink);
}

/// The slices take turns along the axis, a batch each, so that the blocks that run together read neighbouring memory.
template <int Capacity, int Columns, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(axis_tuning::most_threads)
    reduce_axis_kernel(const ARGAND_GRID_CONSTANT index_space<Columns, Capacity> kept, dimension<Columns> axis,
                       offsets<Columns> step, team threads, axis_slices<typename Accumulator::state> slices,
                       read_ahead ahead, Source source, Accumulator accumulator, Sink sink) {
  await_earlier_kernels();
  ask_for(ahead);
  constexpr int batch = axis_tuning::batch;
  constexpr bool is_heavy =
      axis_tuning::is_heavy(is_costly_v<Accumulator>, sizeof(typename Accumulator::state), Source::widest);
  constexpr int turn = is_heavy ? axis_tuning::heavy_batch(Source::array_bytes) : batch;
  __shared__ arrival of_block;
  const auto share = slices.take(of_block);
  const index_t result = index_t{share.block} * threads.results + threads.result();
  const bool exists = threads.result() < threads.results && result < kept.size;
  const int of_slice = share.slice * turn << threads.member_bits;
  const int first = of_slice + threads.member();
  int hop = slices.count * turn;
  slots_in_line<Columns, batch> mine{kept.at(exists ? result : 0), step, batch};
  mine.start.add(first, axis.strides);
  auto state = first == 0 ? accumulator.initial() : accumulator.identity();
  const index_t last = axis.extent - 1 - of_slice;
  const bool has_one_fewer = threads.member() > (last & (threads.members() - 1));
  index_t left = exists ? (last >> threads.member_bits) + 1 : 0;
  const auto own = [&] { return static_cast<int>(smaller(left, index_t{batch + 1})) - (has_one_fewer ? 1 : 0); };
  if constexpr (is_heavy) {
    // Batches that are known to be full take half the instructions.
    const int least_left = (last & (threads.members() - 1)) == threads.members() - 1 ? turn : turn + 1;
    ARGAND_ROLLED
    for (; left >= least_left; left -= hop) {
      add_batch<turn, turn>(accumulator, state, source, mine, turn, turn);
      mine.start.add(hop, step);
    }
    hop = batch;
  }
  // An extremum's second path would take too many registers for memory to stay busy.
  constexpr int longest_cut = is_costly_v<Accumulator> ? 0 : batch / 2;
  ARGAND_ROLLED
  for (; left > longest_cut; left -= hop) {
    add_batch<batch, batch>(accumulator, state, source, mine, own(), batch);
    mine.start.add(hop, step);
  }
  if (longest_cut > 0 && left > 0) {
    add_batch<batch / 2, 2>(accumulator, state, source, mine, own(), static_cast<int>(left));
  }
  state = threads.merge(accumulator, state);
  if (slices.merge(accumulator, threads, of_block, exists ? result : -1, state) && exists && threads.member() == 0) {
    store_result(accumulator, state, mine.start, sink);
  }
}

template <int Columns, class Source, class Accumulator, class Sink>
void reduce_axis(const stream& on, const axis_domain<Columns>& shape, const Source& source,
                 const Accumulator& accumulator, const Sink& sink) {
  using state = typename Accumulator::state;
  const dimension<Columns> axis = shape.axis();
  const team_launch<state> teams(
      shape, source,
      {shape.kept.size(), axis.extent, shape.interleaved(), Source::widest, is_costly_v<Accumulator>, sizeof(state)});
  const team_shape each = teams.plan.team;
  constexpr int usual_rank = axis_tuning::usual_rank;
  if (each.members == 1 && shape.kept.rank <= usual_rank) {
    constexpr int batch = axis_tuning::batch;
    on.launch(axis.extent > batch / 2 ? reduce_short_axis_kernel<batch, Columns, Source, Accumulator, Sink>
                                      : reduce_short_axis_kernel<batch / 2, Columns, Source, Accumulator, Sink>,
              teams.blocks_each, each.threads(), index_space<Columns, usual_rank>(shape.kept), axis, teams.ahead,
              source, accumulator, sink);
    return on.wait_unless_nosync();
  }
  teams.with_slices(on, [&](index_t blocks, const axis_slices<state>& slices) {
    const auto launch = [&](auto capacity) {
      on.launch(reduce_axis_kernel<capacity.value, Columns, Source, Accumulator, Sink>, blocks, each.threads(),
                index_space<Columns, capacity.value>(shape.kept), axis, axis.strides.times(each.members), team(each),
                slices, teams.ahead, source, accumulator, sink);
    };
    shape.kept.rank <= usual_rank ? launch(std::integral_constant<int, usual_rank>{})
                                  : launch(std::integral_constant<int, most_rank>{});
  });
}

} // namespace argand::detail::gpu
