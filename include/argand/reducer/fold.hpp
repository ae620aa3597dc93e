// An associative operator of the caller's own, which need have no identity.
#pragma once

#include <argand/reducer/accumulator.hpp>

namespace argand::detail {

template <class T> struct fold_state {
  room<T> folded;
  bool any;
};

template <class T, class Operator> struct fold_accumulator {
  static constexpr bool may_not_commute = true;
  using value_type = T;
  using state = fold_state<T>;
  Operator function;
  state start;

  ARGAND_CALLS_EITHER_SIDE
  static ARGAND_INLINE state of(const T& value) {
    state result{{}, true};
    result.folded.set(value);
    return result;
  }

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state identity() const { return {{}, false}; }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state initial() const { return start; }

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& fold, const Slots& slots, const Values& values) const {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k)) {
        fold.folded.set(extend(fold, convert<T>(values(k))));
        fold.any = true;
      }
    }
  }

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    return b.any ? of(extend(a, b.folded.value)) : a;
  }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE T finish(const state& fold) const { return fold.folded.value; }

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE T combine(const T& a, const T& b) const { return convert<T>(function(a, b)); }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE T extend(const state& fold, const T& x) const {
    return fold.any ? combine(fold.folded.value, x) : x;
  }

  template <class Side> [[nodiscard]] auto in_form(for_side<Side> form) const {
    return fold_accumulator<T, decltype(function.in_form(form))>{function.in_form(form), start};
  }
};

} // namespace argand::detail
