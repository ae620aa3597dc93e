// The second pass for results that an accumulator could not settle in registers.
#pragma once

#include <argand/backend/cuda/reduce/exact_block.hpp>

namespace argand::detail::gpu {

/// Adds what `Path` picks of each value straight to the block's digits. The whole warp makes each call.
template <class Terms, class Path> struct digits_accumulator {
  struct state {};
  digit_adder<typename Terms::format, shared_cells> to_shared;

  static __device__ __forceinline__ state identity() { return {}; }
  static __device__ __forceinline__ state initial() { return {}; }

  template <class Slots, class Values>
  __device__ __forceinline__ void add(state& /*none*/, const Slots& slots, const Values& values) const {
    using term = decltype(Path{}(values(0)));
    term terms[Slots::count];
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      terms[k] = slots.holds(k) ? Path{}(values(k)) : term{};
    }
    ARGAND_ROLLED
    for (const term& each : terms) {
      Terms::for_each(each, to_shared);
    }
  }
};

/// One for each format, whatever uses it.
template <class Format> __device__ __forceinline__ shared_digits<Format>& digits_of_block() {
  __shared__ shared_digits<Format> digits;
  return digits;
}

/// The `again` of accumulator.hpp, for an accumulator that keeps digits and starts from zero.
template <class Accumulate> struct block_pass {
  const Accumulate& accumulate;
  index_t result;

  template <class Exact, class Path> __device__ __forceinline__ auto operator()(Exact /*exact*/, Path /*path*/) const {
    auto& digits = digits_of_block<typename Exact::format>();
    const auto threads = static_cast<int>(blockDim.x);
    __syncthreads();
    digits.clear(threads);
    __syncthreads();
    accumulate(digits_accumulator<typename Exact::terms, Path>{{{digits.copies}}}, result);
    __syncthreads();
    digits.total_copies(threads);
    __syncthreads();
    digits.balance_totals(threads);
    return typename Exact::finisher{}(digits.balanced);
  }
};

/// Every thread calls it. The whole block goes through the elements of each unsettled result in turn, by
/// `accumulate(accumulator, result)`.
template <class Accumulator, class State, class Accumulate>
__device__ __forceinline__ void settle(const Accumulator& accumulator, State& state, bool has_result, index_t result,
                                       const Accumulate& accumulate) {
  if constexpr (may_be_unsettled_v<Accumulator>) {
    const bool is_unsettled = has_result && !accumulator.is_settled(state);
    if (__builtin_expect(__syncthreads_or(static_cast<int>(is_unsettled)) == 0, 1)) {
      return;
    }
    __shared__ index_t chosen;
    ARGAND_ROLLED
    for (unsigned thread = 0; thread < blockDim.x; ++thread) {
      const bool is_mine = is_unsettled && thread == threadIdx.x;
      if (is_mine) {
        chosen = result;
      }
      if (__syncthreads_or(static_cast<int>(is_mine)) != 0) {
        State settled = state;
        accumulator.settle(settled, whole_value{}, block_pass<Accumulate>{accumulate, chosen});
        state = is_mine ? settled : state;
      }
    }
  }
}

} // namespace argand::detail::gpu
