// The part of a scan that one thread does by itself, on a batch of consecutive elements.
#pragma once

#include <argand/core/batch.hpp>

namespace argand::detail {

enum class scan_kind { inclusive, exclusive };

/// Takes one element into a state, and gives its output.
ARGAND_CALLS_EITHER_SIDE
template <scan_kind Kind, class Accumulator, class State, class T>
ARGAND_INLINE auto scan_one(const Accumulator& accumulator, State& state, const T& value) {
  const State before = state;
  accumulator.add(state, lone_slot{}, repeated<T>{value});
  return accumulator.finish(Kind == scan_kind::inclusive ? state : before);
}

/// The outputs of a scan for a whole batch of `values`, given the state of everything `before` them. It calls `advance`
/// with the batch's total.
/// A tree (Sklansky's) gives the running values within each four, and through the end of each four. An output inside
/// a four then starts from the output before it. That keeps the order, and adds one rounding to the tree's.
ARGAND_CALLS_EITHER_SIDE
template <scan_kind Kind, class Accumulator, class Slots, class Values, class Advance>
ARGAND_INLINE auto scan_batch(const Accumulator& accumulator, const typename Accumulator::state& before,
                              const Slots& slots, const Values& values, Advance advance) {
  using value = typename Accumulator::value_type;
  constexpr int count = Slots::count;
  constexpr int levels = 4;
  static_assert(count <= 1 << levels);
  auto running = evaluate<value>(slots, values);
  ARGAND_UNROLL
  for (int level = 0; level < levels; ++level) {
    ARGAND_UNROLL
    for (int k = 1; k < count; ++k) {
      if ((k >> level) % 2 == 1 && (level < 2 || k % 4 == 3)) {
        running.items[k].set(accumulator.combine(running((k >> level << level) - 1), running(k)));
      }
    }
  }
  batch<decltype(accumulator.finish(before)), count> outputs{};
  constexpr int lag = Kind == scan_kind::inclusive ? 0 : 1;
  if constexpr (lag == 1) {
    outputs.items[0].set(accumulator.finish(before));
  }
  ARGAND_UNROLL
  for (int k = 0; k + lag < count; ++k) {
    if (k < 4 || k % 4 == 3) {
      outputs.items[k + lag].set(accumulator.extend(before, running(k)));
    } else {
      const auto earlier = convert<value>(outputs(k - k % 4 - 1 + lag));
      outputs.items[k + lag].set(convert<value_in_t<decltype(outputs)>>(accumulator.combine(earlier, running(k))));
    }
  }
  advance(repeated<value>{running(count - 1)});
  return outputs;
}

} // namespace argand::detail
