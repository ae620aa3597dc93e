// The part of a scan that one thread does by itself, on a batch of consecutive elements.
#pragma once

#include <argand/source/batch.hpp>

namespace argand::detail {

enum class scan_kind { inclusive, exclusive };

/// The outputs of a scan for consecutive `values`, given the state of everything `before` them, which it advances.
/// The tree (Sklansky's) keeps the order, and passes no value through more than log2(count) operations.
ARGAND_CALLS_EITHER_SIDE
template <scan_kind Kind, class Accumulator, class Slots, class Values>
ARGAND_INLINE auto scan_batch(const Accumulator& accumulator, typename Accumulator::state& before, const Slots& slots,
                              const Values& values) {
  using value = typename Accumulator::value_type;
  constexpr int count = Slots::count;
  constexpr int levels = 4;
  static_assert(count <= 1 << levels);
  auto running = evaluate<value>(slots, values);
  ARGAND_UNROLL
  for (int level = 0; level < levels; ++level) {
    ARGAND_UNROLL
    for (int k = 1; k < count; ++k) {
      if ((k >> level) % 2 == 1 && slots.holds(k)) {
        running.items[k].set(accumulator.combine(running((k >> level << level) - 1), running(k)));
      }
    }
  }
  batch<decltype(accumulator.finish(before)), count> outputs{};
  ARGAND_UNROLL
  for (int k = 0; k < count; ++k) {
    const int last = Kind == scan_kind::inclusive ? k : k - 1;
    if (slots.holds(k)) {
      outputs.items[k].set(last < 0 ? accumulator.finish(before)
                                    : accumulator.extend(before, running(larger(last, 0))));
    }
  }
  // Nothing follows a batch that the end cuts short.
  if (slots.holds(count - 1)) {
    accumulator.add(before, lone_slot{}, repeated<value>{running(count - 1)});
  }
  return outputs;
}

} // namespace argand::detail
