// The part of a scan that one thread does by itself, on a batch of consecutive elements.
#pragma once

#include <argand/source/batch.hpp>

namespace argand::detail {

enum class scan_kind { inclusive, exclusive };

/// Replaces each of the first `held` values by the combination of all up to it. The tree (Sklansky's) keeps the
/// order, and passes no value through more than log2(Count) operations.
ARGAND_CALLS_EITHER_SIDE
template <class Accumulator, class T, int Count>
ARGAND_INLINE void scan_in_place(const Accumulator& accumulator, batch<T, Count>& values, int held) {
  ARGAND_UNROLL
  for (int level = 0; (1 << level) < Count; ++level) {
    ARGAND_UNROLL
    for (int k = 1; k < Count; ++k) {
      if ((k >> level) % 2 == 1 && k < held) {
        values.items[k].set(accumulator.combine(values((k >> level << level) - 1), values(k)));
      }
    }
  }
}

/// The outputs for a batch that has been through scan_in_place, given the state of everything before it.
template <scan_kind Kind, class Accumulator, class Batch> struct scan_outputs {
  const Accumulator& accumulator;
  const typename Accumulator::state& before;
  const Batch& scanned;

  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE auto operator()(int k) const {
    if constexpr (Kind == scan_kind::inclusive) {
      return accumulator.extend(before, scanned(k));
    } else {
      return k == 0 ? accumulator.finish(before) : accumulator.extend(before, scanned(larger(k - 1, 0)));
    }
  }
};

} // namespace argand::detail
