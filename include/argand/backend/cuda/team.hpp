// The threads of a block that share the results of a segmented reduction.
#pragma once

#include <argand/backend/cuda/collective.hpp>
#include <argand/backend/cuda/segment_plan.hpp>
#include <argand/backend/cuda/strided_slots.hpp>

namespace argand::detail::gpu {

struct team {
  small_divisor width;
  int lane_bits;
  int results;
  int lanes_in_warp; ///< How many of a result's lanes can merge by shuffles.

  explicit team(const team_shape& shape)
      : width(shape.width), lane_bits(__builtin_ctz(static_cast<unsigned>(shape.lanes))), results(shape.results()),
        lanes_in_warp(warp_size % shape.width == 0 ? smaller(shape.lanes, warp_size / shape.width) : 1) {}

  [[nodiscard]] __device__ __forceinline__ int lanes() const { return 1 << lane_bits; }
  [[nodiscard]] __device__ __forceinline__ int lane() const { return row() & (lanes() - 1); }
  /// Which of the block's results this thread works on. It is `results` or more for a spare thread.
  [[nodiscard]] __device__ __forceinline__ int result() const {
    return ((row() >> lane_bits) - row()) * width.value + thread_index();
  }

  /// In lane 0, the merge of the lanes' states. Every thread calls it, and a barrier must separate two calls.
  template <class Accumulator, class State>
  __device__ __forceinline__ State merge(const Accumulator& accumulator, State state) const {
    __shared__ shared_array<State, most_segment_threads - 1> states; // Thread 0 posts none.
    __syncwarp(); // Lanes leave their loops at different times, and shuffles among parted lanes are slow.
    if (lanes_in_warp == warp_size) {
      state = merge_lanes(accumulator, state, warp_size); // Faster with a constant.
    } else if (lanes_in_warp > 1) {
      state = merge_lanes(accumulator, state, width.value * lanes_in_warp, width.value);
    }
    const int mine = result() < results ? lane() : -1;
    ARGAND_ROLLED
    for (int half = lanes() / 2; half >= lanes_in_warp; half /= 2) {
      if (mine >= half && mine < 2 * half) {
        states[thread_index() - 1] = state;
      }
      __syncthreads();
      if (mine >= 0 && mine < half) {
        state = accumulator.merge(state, states[thread_index() - 1 + half * width.value]);
      }
    }
    return state;
  }

private:
  [[nodiscard]] __device__ __forceinline__ int row() const { return width.quotient(thread_index()); }
};

} // namespace argand::detail::gpu
