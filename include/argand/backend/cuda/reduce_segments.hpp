// Segmented reduce on the device.
#pragma once

#include <argand/backend/cuda/collective.hpp>
#include <argand/backend/cuda/segment_plan.hpp>
#include <argand/backend/cuda/strided_slots.hpp>

namespace argand::detail::gpu {

/// A team's shape, with the reciprocal of its width: a thread's index is small enough to divide by in 16 bits.
struct team {
  unsigned width;
  unsigned lane_bits;
  unsigned results;
  unsigned reciprocal;

  explicit team(const team_shape& shape)
      : width(shape.width), lane_bits(static_cast<unsigned>(__builtin_ctz(shape.lanes))), results(shape.results()),
        reciprocal((1U << 16U) / shape.width + 1) {}

  [[nodiscard]] __device__ __forceinline__ int lanes() const { return 1 << lane_bits; }
  [[nodiscard]] __device__ __forceinline__ int lane() const { return static_cast<int>(row()) & (lanes() - 1); }
  /// Which of the block's results this thread works on. It is `results` or more for a spare thread.
  [[nodiscard]] __device__ __forceinline__ unsigned result() const {
    return (row() >> lane_bits) * width + threadIdx.x - row() * width;
  }

  /// In lane 0, the merge of the lanes' states. Every thread calls it, with a different `Call` each time.
  template <int Call, class Accumulator, class State>
  __device__ __forceinline__ State merge(const Accumulator& accumulator, State state) const {
    __shared__ shared_array<State, segment_threads> states;
    const bool within_warp = (width & (width - 1)) == 0 && (width << lane_bits) <= warp_size;
    const int mine = result() < results ? lane() : -1;
#pragma unroll 1
    for (int half = lanes() / 2; half > 0; half /= 2) {
      if (mine >= half && mine < 2 * half) {
        states[thread_index()] = state;
      }
      within_warp ? __syncwarp() : __syncthreads();
      if (mine >= 0 && mine < half) {
        state = accumulator.merge(state, states[thread_index() + half * static_cast<int>(width)]);
      }
    }
    return state;
  }

private:
  [[nodiscard]] __device__ __forceinline__ unsigned row() const { return threadIdx.x * reciprocal >> 16U; }
};

/// The states of the slices, for the second launch. They carry tag 0, which no exchange uses.
template <class State> struct slice_states {
  exchange<State> letters;
  index_t slices;
  __device__ __forceinline__ letter<State> of(index_t result, index_t slice) const {
    return letters.at(result * slices + slice, 0);
  }
};

template <int Operands, class Accumulator, class State, class Sink>
__device__ __forceinline__ void store_result(const Accumulator& accumulator, const State& state,
                                             const offsets<Operands>& at, const Sink& sink) {
  sink.store(strided_slots<Operands, 1>{{at, {}, 1}},
             repeated<decltype(accumulator.finish(state))>{accumulator.finish(state)});
}

/// For an axis so short that one result would leave too few loads in flight: each thread has two, in one batch each.
template <int Operands, int Capacity, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(segment_threads)
    reduce_short_segments_kernel(const ARGAND_GRID_CONSTANT index_space<Operands, Capacity> kept,
                                 dimension<Operands> axis, offsets<Operands> step, team threads, Source source,
                                 Accumulator accumulator, Sink sink) {
  const int lane = threads.lane();
  const int held = (static_cast<int>(axis.extent) - lane + threads.lanes() - 1) >> threads.lane_bits;
  const auto exists = [&](index_t result) { return threads.result() < threads.results && result < kept.size; };
  const auto slots_of = [&](index_t result) {
    strided_slots<Operands, segment_plan::short_batch> mine{
        {kept.at(exists(result) ? result : 0), step, exists(result) ? held : 0, lane, threads.lanes()}};
    mine.start.add(lane, axis.strides);
    return mine;
  };
  const auto finish = [&](auto call, index_t result, const auto& mine, const auto& values) {
    auto state = lane == 0 ? accumulator.initial() : accumulator.identity();
    accumulator.add(state, mine, values);
    state = threads.merge<call.value>(accumulator, state);
    if (lane == 0 && exists(result)) {
      store_result(accumulator, state, mine.start, sink);
    }
  };
  const index_t first = index_t{blockIdx.x} * 2 * threads.results + threads.result();
  const auto first_slots = slots_of(first);
  const auto second_slots = slots_of(first + threads.results);
  const auto first_values = source.fetch(first_slots);
  const auto second_values = source.fetch(second_slots);
  finish(std::integral_constant<int, 0>{}, first, first_slots, first_values);
  finish(std::integral_constant<int, 1>{}, first + threads.results, second_slots, second_values);
}

template <int Operands, int Capacity, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(segment_threads)
    reduce_segments_kernel(const ARGAND_GRID_CONSTANT index_space<Operands, Capacity> kept, dimension<Operands> axis,
                           offsets<Operands> step, team threads, index_t slice_length,
                           slice_states<typename Accumulator::state> partial, Source source, Accumulator accumulator,
                           Sink sink) {
  constexpr int batch = segment_plan::batch;
  const index_t result = index_t{blockIdx.x} * threads.results + threads.result();
  const bool exists = threads.result() < threads.results && result < kept.size;
  const index_t first = blockIdx.y * slice_length + threads.lane();
  const index_t end = smaller(axis.extent, (blockIdx.y + 1) * slice_length);
  strided_slots<Operands, batch> mine{{kept.at(exists ? result : 0), step, batch, first, threads.lanes()}};
  mine.start.add(first, axis.strides);
  auto state = first == 0 ? accumulator.initial() : accumulator.identity();
#pragma unroll 1
  for (index_t left = exists ? (end - first + threads.lanes() - 1) >> threads.lane_bits : 0; left > 0; left -= batch) {
    mine.held = static_cast<int>(smaller(left, index_t{batch}));
    accumulator.add(state, mine, source.fetch(mine));
    mine.start.add(batch, step);
    mine.first_index = mine.index(batch);
  }
  state = threads.merge<0>(accumulator, state);
  if (exists && threads.lane() == 0) {
    if (gridDim.y == 1) {
      store_result(accumulator, state, mine.start, sink);
    } else {
      partial.of(result, blockIdx.y).post(state);
    }
  }
}

template <int Operands, int Capacity, class Accumulator, class Sink>
__global__ void __launch_bounds__(segment_threads)
    merge_slices_kernel(const ARGAND_GRID_CONSTANT index_space<Operands, Capacity> kept, team threads,
                        slice_states<typename Accumulator::state> partial, Accumulator accumulator, Sink sink) {
  const index_t result = index_t{blockIdx.x} * threads.results + threads.result();
  auto state = accumulator.identity();
#pragma unroll 4
  for (index_t slice = threads.lane(); result < kept.size && slice < partial.slices; slice += threads.lanes()) {
    pieces<decltype(state)> posted;
    partial.of(result, slice).try_read(posted);
    state = accumulator.merge(state, posted.value());
  }
  state = threads.merge<0>(accumulator, state);
  if (result < kept.size && threads.lane() == 0) {
    store_result(accumulator, state, kept.at(result), sink);
  }
}

template <int Operands, int Capacity, class Source, class Accumulator, class Sink>
void reduce_segments(const stream& on, const segments<Operands, Capacity>& shape, const Source& source,
                     const Accumulator& accumulator, const Sink& sink) {
  using states = exchange<typename Accumulator::state>;
  const index_space<Operands, Capacity> kept(shape.kept);
  constexpr index_t state_bytes = (states::words_for(1) - states::words_for(0)) * sizeof(word);
  const auto plan = segment_plan::of(kept.size, shape.axis.extent, shape.interleaved(), Source::widest, state_bytes);
  const team threads(plan.team);
  const auto step = shape.axis.strides.times(plan.team.lanes);
  const index_t blocks = divide_up(kept.size, index_t{threads.results});
  with_scratch(on, plan.slices > 1 ? states::words_for(kept.size * plan.slices) : 0, [&](word* memory) {
    if (plan.is_short()) {
      return on.launch(reduce_short_segments_kernel<Operands, Capacity, Source, Accumulator, Sink>,
                       divide_up(blocks, index_t{2}), segment_threads, kept, shape.axis, step, threads, source,
                       accumulator, sink);
    }
    const slice_states<typename Accumulator::state> partial{{memory, kept.size * plan.slices}, plan.slices};
    on.launch(reduce_segments_kernel<Operands, Capacity, Source, Accumulator, Sink>, {blocks, plan.slices},
              segment_threads, kept, shape.axis, step, threads, plan.slice_length, partial, source, accumulator, sink);
    if (plan.slices > 1) {
      const team mergers({1, power_of_two_covering(plan.slices, segment_threads)});
      on.launch(merge_slices_kernel<Operands, Capacity, Accumulator, Sink>,
                divide_up(kept.size, index_t{mergers.results}), segment_threads, kept, mergers, partial, accumulator,
                sink);
    }
  });
}

} // namespace argand::detail::gpu
