// The states of elements that fall into segments, for carrying them from one run of elements to the next.
#pragma once

#include <argand/reducer/accumulator.hpp>

namespace argand::detail {

/// A *head* is where a segment begins. Unless it `Counts` them, a state only tells whether it has one.
template <class Accumulator, bool Counts> struct segmented {
  static constexpr bool forgets = !Counts;
  struct state {
    typename Accumulator::state open; ///< Of the elements from the last head on.
    conditional_t<Counts, index_t, int> heads;
  };
  const Accumulator& inner;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state identity() const { return {inner.identity(), 0}; }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state initial() const { return {inner.initial(), 0}; }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    const auto joined = inner.merge(a.open, b.open); // Even if it is not needed, so that lanes stay together.
    return {b.heads != 0 ? b.open : joined, Counts ? a.heads + b.heads : a.heads | b.heads};
  }
  static ARGAND_INLINE bool hides_earlier(const state& later) { return later.heads != 0; }
};

} // namespace argand::detail
