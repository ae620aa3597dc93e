// Segmented reduce on the device.
#pragma once

#include <argand/accumulator/sum.hpp>
#include <argand/backend/cuda/axis_slices.hpp>
#include <argand/backend/cuda/prefetch.hpp>

namespace argand::detail::gpu {

template <int Operands, class Accumulator, class State, class Sink>
__device__ __forceinline__ void store_result(const Accumulator& accumulator, const State& state,
                                             const offsets<Operands>& at, const Sink& sink) {
  sink.store(strided_slots<Operands, 1>{{at, {}, 1}},
             repeated<decltype(accumulator.finish(state))>{accumulator.finish(state)});
}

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
  const strided_slots<Places::operands, Count> mine{
      {places.start, places.step, own, places.first_index, places.index_step}};
  accumulator.add(state, mine, source.fetch(mine));
}

/// A thread for each result of a short axis. The shortest take a smaller `Batch`, which leaves room for more threads.
template <int Batch, int Operands, int Capacity, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(most_segment_threads)
    reduce_short_segments_kernel(const ARGAND_GRID_CONSTANT index_space<Operands, Capacity> kept,
                                 dimension<Operands> axis, read_ahead ahead, Source source, Accumulator accumulator,
                                 Sink sink) {
  await_earlier_kernels();
  ahead.ask(source);
  const index_t result = index_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (result >= kept.size) {
    return;
  }
  strided_places<Operands, Batch> rest{kept.at(result), axis.strides, static_cast<int>(axis.extent)};
  auto state = accumulator.initial();
  if constexpr (Batch == segment_plan::batch) {
    ARGAND_ROLLED
    for (; rest.held > Batch / 2; rest.held -= Batch) {
      add_batch<Batch, Batch>(accumulator, state, source, rest, rest.held, rest.held);
      rest.start.add(Batch, axis.strides);
      rest.first_index += Batch;
    }
  }
  if (rest.held > 0) {
    add_batch<segment_plan::batch / 2, 1>(accumulator, state, source, rest, rest.held, rest.held);
  }
  store_result(accumulator, state, rest.start, sink);
}

/// The slices take turns along the axis, a batch each, so that the blocks that run together read neighbouring memory.
template <int Operands, int Capacity, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(most_segment_threads)
    reduce_segments_kernel(const ARGAND_GRID_CONSTANT index_space<Operands, Capacity> kept, dimension<Operands> axis,
                           offsets<Operands> step, team threads, axis_slices<typename Accumulator::state> slices,
                           read_ahead ahead, Source source, Accumulator accumulator, Sink sink) {
  await_earlier_kernels();
  ahead.ask(source);
  constexpr int batch = segment_plan::batch;
  __shared__ arrival of_block;
  const auto share = slices.take(of_block);
  const index_t result = index_t{share.block} * threads.results + threads.result();
  const bool exists = threads.result() < threads.results && result < kept.size;
  const int of_slice = share.slice * batch << threads.lane_bits;
  const int first = of_slice + threads.lane();
  const int hop = slices.count * batch;
  strided_places<Operands, batch> mine{kept.at(exists ? result : 0), step, batch, first, threads.lanes()};
  mine.start.add(first, axis.strides);
  auto state = first == 0 ? accumulator.initial() : accumulator.identity();
  const index_t last = axis.extent - 1 - of_slice;
  const bool has_one_fewer = threads.lane() > (last & (threads.lanes() - 1));
  index_t left = exists ? (last >> threads.lane_bits) + 1 : 0;
  const auto own = [&] { return static_cast<int>(smaller(left, index_t{batch + 1})) - (has_one_fewer ? 1 : 0); };
  // An extremum's second path would take too many registers for memory to stay busy.
  constexpr int longest_cut = is_costly_v<Accumulator> ? 0 : batch / 2;
  ARGAND_ROLLED
  for (; left > longest_cut; left -= hop) {
    add_batch<batch, batch>(accumulator, state, source, mine, own(), batch);
    mine.start.add(hop, step);
    mine.first_index = mine.index(hop);
  }
  if (longest_cut > 0 && left > 0) {
    add_batch<batch / 2, 2>(accumulator, state, source, mine, own(), static_cast<int>(left));
  }
  state = threads.merge(accumulator, state);
  if (slices.merge(accumulator, threads, of_block, exists ? result : -1, state) && exists && threads.lane() == 0) {
    store_result(accumulator, state, mine.start, sink);
  }
}

/// Blocks go through the leading input in order if the results that interleave span little of it.
template <int Operands, int Capacity>
read_ahead read_ahead_for(const segments<Operands, Capacity>& shape, const segment_sizes& sizes, index_t blocks) {
  if (sizes.is_small() || sizes.interleaved * sizes.length * sizes.element_bytes > read_ahead::most_out_of_order) {
    return {};
  }
  auto all = shape.kept;
  all.append(shape.axis);
  return read_ahead::along(all, shape.leading, sizes.element_bytes, blocks, {3000000, 27 << 10});
}

template <int Operands, int Capacity, class Source, class Accumulator, class Sink>
void reduce_segments(const stream& on, const segments<Operands, Capacity>& shape, const Source& source,
                     const Accumulator& accumulator, const Sink& sink) {
  constexpr std::size_t largest_state = (48 << 10) / most_segment_threads; // Each thread has one in shared memory.
  static_assert(sizeof(typename Accumulator::state) <= largest_state,
                "argand: an axis reduction on the GPU takes values of up to 176 bytes");
  const index_space<Operands, Capacity> kept(shape.kept);
  const segment_sizes sizes{kept.size, shape.axis.extent, shape.interleaved(), Source::widest,
                            is_costly_v<Accumulator>};
  using states = exchange<typename Accumulator::state>;
  constexpr index_t state_bytes = (states::words_for(1) - states::words_for(0)) * sizeof(word);
  const auto plan = segment_plan::of(sizes, state_bytes);
  const index_t blocks = divide_up(kept.size, index_t{plan.team.results()});
  const auto ahead = plan.slices > 1 ? read_ahead{} : read_ahead_for(shape, sizes, blocks);
  if (plan.is_short(sizes)) {
    constexpr int batch = segment_plan::batch;
    on.launch(sizes.length > batch / 2
                  ? reduce_short_segments_kernel<batch, Operands, Capacity, Source, Accumulator, Sink>
                  : reduce_short_segments_kernel<batch / 2, Operands, Capacity, Source, Accumulator, Sink>,
              blocks, plan.team.threads(), kept, shape.axis, ahead, source, accumulator, sink);
    return on.wait_unless_nosync();
  }
  const auto step = shape.axis.strides.times(plan.team.lanes);
  with_scratch(on, plan.slices > 1 ? states::words_for(kept.size * plan.slices) : 0, [&](word* memory) {
    const axis_slices<typename Accumulator::state> slices{
        {memory, kept.size * plan.slices}, static_cast<int>(plan.slices), static_cast<unsigned>(blocks)};
    on.launch(reduce_segments_kernel<Operands, Capacity, Source, Accumulator, Sink>, blocks * plan.slices,
              plan.team.threads(), kept, shape.axis, step, team(plan.team), slices, ahead, source, accumulator, sink);
  });
}

} // namespace argand::detail::gpu
