// Slices of an axis that different blocks take, and how their states meet within the same launch.
#pragma once

#include <argand/backend/cuda/reduce/team.hpp>

namespace argand::detail::gpu {

/// Slices go out in order of arrival, and a block waits only on earlier ones, which are running or done.
template <class State> struct axis_slices {
  exchange<State> states;
  int count;
  unsigned blocks_each;

  struct share {
    unsigned block; ///< Within the slice.
    int slice;
  };

  /// Every thread calls it, once. `of_block` is in shared memory, where it costs the kernel's loop no register.
  [[nodiscard]] __device__ __forceinline__ share take(arrival& of_block) const {
    if (count == 1) {
      return {blockIdx.x, 0};
    }
    if (threadIdx.x == 0) {
      of_block = states.arrive();
    }
    __syncthreads();
    return share_of(of_block);
  }

  /// Every thread calls it, with the slice's state in member 0, and a `result` of -1 if it has none. The last slice of
  /// each group takes in the others, level by level. Returns whether this block ends with the state of the whole axis.
  template <class Accumulator>
  __device__ __forceinline__ bool merge(const Accumulator& accumulator, const team& threads, const arrival& of_block,
                                        index_t result, State& state) const {
    if (count == 1) {
      return true;
    }
    const index_t first = result * count; // Its letters lie in the order of the slices, from the last back.
    const int own = count - 1 - share_of(of_block).slice;
    const int group = 4 * threads.members();
    ARGAND_ROLLED
    for (int span = 1; span < count && (own & (span * group - 1)) == 0; span *= group) {
      __syncthreads();
      state = threads.member() == 0 ? state : accumulator.identity();
      const int end = result < 0 ? 0 : smaller(count, own + span * group);
      state = states.merged(accumulator, state, first + own + index_t{threads.member() + 1} * span, first + end,
                            threads.members() * span, of_block.tag);
      state = threads.merge(accumulator, state);
    }
    if (own > 0 && result >= 0 && threads.member() == 0) {
      states.at(first + own, of_block.tag).post(state);
    }
    return own == 0;
  }

private:
  [[nodiscard]] __device__ __forceinline__ share share_of(const arrival& block) const {
    return {block.order % blocks_each, static_cast<int>(block.order / blocks_each)};
  }
};

} // namespace argand::detail::gpu
