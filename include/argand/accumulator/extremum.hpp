// The index of the least or the greatest element. The first index wins a tie.
#pragma once

#include <argand/scalar/less_abs.hpp>
#include <argand/source/batch.hpp>

namespace argand::detail {

enum class extreme { least, greatest };

/// Whether `challenger` is strictly more extreme than `holder`, by the caller's `less`.
template <extreme Which, class Less> struct by_comparator {
  Less less;

  ARGAND_CALLS_EITHER_SIDE
  template <class T> ARGAND_INLINE bool operator()(const T& challenger, const T& holder) const {
    if constexpr (Which == extreme::least) {
      return less(challenger, holder);
    } else {
      return less(holder, challenger);
    }
  }
};

/// The same by `<` on reals and the modulus on complex values. A NaN beats every number, in either direction.
template <extreme Which> struct by_size {
  template <class T> ARGAND_INLINE bool operator()(const T& challenger, const T& holder) const {
    const T& low = Which == extreme::least ? challenger : holder;
    const T& high = Which == extreme::least ? holder : challenger;
    if constexpr (is_complex_v<T>) {
      return !is_clearly_smaller(operand<T>(high), operand<T>(low)) &&
             (op::less_abs{}(low, high) || (has_nan_modulus(challenger) && !has_nan_modulus(holder)));
    } else if constexpr (is_precision_v<T>) {
      return !(low >= high) && !is_nan(holder);
    } else {
      return low < high;
    }
  }
};

/// Finishes with the index, or -1 if there was no element.
template <class T, class Beats> struct extremum_accumulator {
  static constexpr bool is_portable =
      is_same_v<Beats, by_size<extreme::least>> || is_same_v<Beats, by_size<extreme::greatest>>;
  struct state {
    room<T> best;
    index_t index;
  };
  Beats beats;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state identity() const { return {{}, -1}; }
  [[nodiscard]] ARGAND_INLINE state initial() const { return identity(); }

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& leader, const Slots& slots, const Values& values) const {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k)) {
        const T value = values(k);
        if (leader.index < 0 || beats(value, leader.best.value)) {
          leader.best.set(value);
          leader.index = slots.index(k);
        }
      }
    }
  }

  // A back end may interleave the elements of two states, so the indices say which came first.
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    const bool in_order = static_cast<std::uint64_t>(a.index) <= static_cast<std::uint64_t>(b.index);
    const state early = in_order ? a : b;
    const state late = in_order ? b : a;
    return late.index >= 0 && beats(late.best.value, early.best.value) ? late : early;
  }

  [[nodiscard]] ARGAND_INLINE index_t finish(const state& leader) const { return leader.index; }
};

} // namespace argand::detail
