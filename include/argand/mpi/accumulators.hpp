// The forms that an accumulator takes when its elements lie on several ranks.
#pragma once

#include <argand/reducer/accumulator.hpp>

namespace argand::detail {

/// Starts from a given state.
template <class Accumulator> struct resumed : Accumulator {
  typename Accumulator::state earlier;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE auto initial() const { return earlier; }
  void in_form() const = delete; // Another form would have another state.
};

/// Gives its state as its result. Only the first rank counts the initial value.
template <class Accumulator> struct unfinished : Accumulator {
  static constexpr bool may_be_unsettled = false;
  using state = typename Accumulator::state;
  bool is_first;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state initial() const { return is_first ? Accumulator::initial() : this->identity(); }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state finish(const state& reached) const { return reached; }
  void in_form() const = delete;
};

/// The accumulator whose result is one rank's state.
template <class Accumulator> auto for_one_rank(const Accumulator& accumulator, bool is_first) {
  if constexpr (keeps_digits_v<Accumulator>) {
    return accumulator.for_one_rank(is_first);
  } else {
    return unfinished<Accumulator>{accumulator, is_first};
  }
}

} // namespace argand::detail
