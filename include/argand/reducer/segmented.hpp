// The states of elements that fall into segments, for carrying them from one run of elements to the next.
#pragma once

#include <argand/reducer/accumulator.hpp>

namespace argand::detail {

/// Unless it `Counts` the ends of segments, a state only tells whether it has one.
template <class Accumulator, bool Counts> struct segmented {
  static constexpr bool forgets = !Counts;
  struct state {
    typename Accumulator::state open; ///< Of the elements after the last end.
    conditional_t<Counts, index_t, int> ends;
  };
  const Accumulator& inner;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state identity() const { return {inner.identity(), 0}; }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state initial() const { return {inner.initial(), 0}; }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    const auto joined = inner.merge(a.open, b.open); // Even if it is not needed, so that lanes stay together.
    return {b.ends != 0 ? b.open : joined, Counts ? a.ends + b.ends : a.ends | b.ends};
  }
  static ARGAND_INLINE bool hides_earlier(const state& later) { return later.ends != 0; }
};

} // namespace argand::detail
