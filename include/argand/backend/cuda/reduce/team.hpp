// The threads of a block that share the results of a reduction along an axis.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/backend/cuda/device/strided_slots.hpp>
#include <argand/plan/axis.hpp>

namespace argand::detail::gpu {

/// Divides a thread's index, which is small enough for a reciprocal of 16 bits.
struct small_divisor {
  int value;
  int reciprocal;

  explicit small_divisor(int divisor) : value(divisor), reciprocal((1 << 16) / divisor + 1) {}
  [[nodiscard]] __device__ __forceinline__ int quotient(int thread) const { return thread * reciprocal >> 16; }
};

struct team {
  small_divisor width;
  int member_bits;
  int results;
  int members_in_warp; ///< How many of a team's members can merge by shuffles.

  explicit team(const team_shape& shape)
      : width(shape.width), member_bits(__builtin_ctz(static_cast<unsigned>(shape.members))), results(shape.results()),
        members_in_warp(warp_size % shape.width == 0 ? smaller(shape.members, warp_size / shape.width) : 1) {}

  [[nodiscard]] __device__ __forceinline__ int members() const { return 1 << member_bits; }
  [[nodiscard]] __device__ __forceinline__ int member() const { return row() & (members() - 1); }
  /// Which of the block's results this thread works on. It is `results` or more for a spare thread.
  [[nodiscard]] __device__ __forceinline__ int result() const {
    return ((row() >> member_bits) - row()) * width.value + thread_index();
  }

  /// In member 0, the merge of the members' states. Every thread calls it, and a barrier must separate two calls.
  template <class Accumulator, class State>
  __device__ __forceinline__ State merge(const Accumulator& accumulator, State state) const {
    __syncwarp(); // Lanes leave their loops at different times, and shuffles among parted lanes are slow.
    if (members_in_warp == warp_size) {
      state = merge_lanes(accumulator, state, warp_size); // Faster with a constant.
    } else if (members_in_warp > 1) {
      state = merge_lanes(accumulator, state, width.value * members_in_warp, width.value);
    }
    const int mine = result() < results ? member() : -1;
    ARGAND_ROLLED
    for (int half = members() / 2; half >= members_in_warp; half /= 2) {
      const bool takes = mine >= 0 && mine < half;
      const State other = from_thread(state, mine >= half && mine < 2 * half, takes, half * width.value);
      if (takes) {
        state = accumulator.merge(state, other);
      }
    }
    return state;
  }

private:
  /// For a thread that `takes`, the state of the one that `gives` it, `distance` threads on. A thread gives once
  /// between barriers, and thread 0 never. A large state goes in rounds, to fit in shared memory.
  template <class State>
  static __device__ __forceinline__ State from_thread(const State& own, bool gives, bool takes, int distance) {
    constexpr int most_words = 32;
    constexpr int words = smaller(words_in<State>, +most_words);
    __shared__ std::uint32_t given[words][axis_tuning::most_threads - 1];
    auto passed = pieces<State>::of(own);
    ARGAND_UNROLL
    for (int first = 0; first < words_in<State>; first += words) {
      if (first > 0) {
        __syncthreads();
      }
      if (gives) {
        ARGAND_UNROLL
        for (int i = 0; i < words && first + i < words_in<State>; ++i) {
          given[i][thread_index() - 1] = passed.items[first + i];
        }
      }
      __syncthreads();
      if (takes) {
        ARGAND_UNROLL
        for (int i = 0; i < words && first + i < words_in<State>; ++i) {
          passed.items[first + i] = given[i][thread_index() - 1 + distance];
        }
      }
    }
    return passed.value();
  }

  [[nodiscard]] __device__ __forceinline__ int row() const { return width.quotient(thread_index()); }
};

} // namespace argand::detail::gpu
