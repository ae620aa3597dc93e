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

  explicit team(const team_shape& shape)
      : width(shape.width), lane_bits(__builtin_ctz(static_cast<unsigned>(shape.lanes))), results(shape.results()) {}

  [[nodiscard]] __device__ __forceinline__ int lanes() const { return 1 << lane_bits; }
  [[nodiscard]] __device__ __forceinline__ int lane() const { return row() & (lanes() - 1); }
  /// Which of the block's results this thread works on. It is `results` or more for a spare thread.
  [[nodiscard]] __device__ __forceinline__ int result() const {
    return ((row() >> lane_bits) - row()) * width.value + thread_index();
  }

  /// In lane 0, the merge of the lanes' states. Every thread calls it, with a different `Call` each time.
  template <int Call, class Accumulator, class State>
  __device__ __forceinline__ State merge(const Accumulator& accumulator, State state) const {
    __shared__ shared_array<State, most_segment_threads> states;
    const bool within_warp = (width.value & (width.value - 1)) == 0 && (width.value << lane_bits) <= warp_size;
    const int mine = result() < results ? lane() : -1;
    ARGAND_ROLLED
    for (int half = lanes() / 2; half > 0; half /= 2) {
      if (mine >= half && mine < 2 * half) {
        states[thread_index()] = state;
      }
      within_warp ? __syncwarp() : __syncthreads();
      if (mine >= 0 && mine < half) {
        state = accumulator.merge(state, states[thread_index() + half * width.value]);
      }
    }
    return state;
  }

private:
  [[nodiscard]] __device__ __forceinline__ int row() const { return width.quotient(thread_index()); }
};

} // namespace argand::detail::gpu
