// The sum, with an error that does not grow with the number of terms.
//
// An accumulator has a `state`, which is moved as bytes, and:
//   identity()                  the state of no elements
//   initial()                   the state of the initial value, which comes before every element
//   add(state, slots, values)   takes in a batch, whose elements come after those already in the state
//   merge(a, b)                 the state of a's elements followed by b's
//   finish(state)               the result
// One that calls no functor of the caller's says `is_portable`: the host may merge states that a kernel made.
// One that needs far more instructions and registers than a sum says `is_costly`. If it `has_scores`, a warp first
// compares the `score_of` its states, and merges them only if more than one `may_lead`.
// One that can scan also has a `value_type`, `combine(x, y)` on two values, and `extend(state, x)`: the result of the
// state's elements followed by x.
#pragma once

#include <argand/reducer/batch_sum.hpp>
#include <argand/scalar/functors.hpp>
#include <argand/view/applied.hpp>

namespace argand::detail {

template <class Accumulator, class = void> inline constexpr bool is_costly_v = false;
template <class Accumulator> inline constexpr bool is_costly_v<Accumulator, enable_if_t<Accumulator::is_costly>> = true;

/// A running sum of reals, or of a host's vectors of them, and the rounding error that it has so far.
template <class R> struct compensated {
  R high;
  R low;

  static ARGAND_INLINE compensated of(R x) { return {x, R{}}; }

  // The error goes back in with the next term, so it never grows past one rounding.
  ARGAND_INLINE void add(R x) {
    const auto sum = two_sum(high, unfused_sum(x, error()));
    high = sum.high;
    low = sum.low;
  }
  [[nodiscard]] ARGAND_INLINE compensated merged(const compensated& other) const {
    const auto sum = two_sum(high, other.high);
    return {sum.high, sum.low + (low + other.low)};
  }
  // The error of a sum that is not finite is NaN, and is left out.
  [[nodiscard]] ARGAND_INLINE R error() const {
    if constexpr (is_precision_v<R>) {
      return is_finite(low) ? low : R{0};
    } else {
      // Lane by lane. An error is finite or NaN.
      return low < infinity<std::decay_t<decltype(low[0])>>() ? low : R{};
    }
  }
  [[nodiscard]] ARGAND_INLINE R value() const { return high + error(); }
};

template <class R> struct compensated<cartesian<R>> {
  compensated<R> re;
  compensated<R> im;

  static ARGAND_INLINE compensated of(cartesian<R> z) { return {compensated<R>::of(z.re), compensated<R>::of(z.im)}; }

  ARGAND_INLINE void add(cartesian<R> z) {
    re.add(z.re);
    im.add(z.im);
  }
  [[nodiscard]] ARGAND_INLINE compensated merged(const compensated& other) const {
    return {re.merged(other.re), im.merged(other.im)};
  }
  [[nodiscard]] ARGAND_INLINE cartesian<R> value() const { return {re.value(), im.value()}; }
};

/// A running sum that keeps no error, as integers have none.
template <class I> struct counted {
  I total;

  static ARGAND_INLINE counted of(I x) { return {x}; }

  ARGAND_INLINE void add(I x) { total = plain_sum(total, x); }
  [[nodiscard]] ARGAND_INLINE counted merged(const counted& other) const { return {plain_sum(total, other.total)}; }
  [[nodiscard]] ARGAND_INLINE I value() const { return total; }
};

/// The values of a batch as terms of type T. A kernel adds zero for the slots that hold nothing; the host skips them.
template <class T, class Slots, class Values> struct terms_of {
  const Slots& slots;
  const Values& values;
  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE T operator()(int k) const {
#ifdef __CUDA_ARCH__
    return slots.holds(k) ? convert<T>(values(k)) : T{};
#else
    return convert<T>(values(k));
#endif
  }
};

/// The sum of a batch's values in the type T, which the host leaves in a register.
template <class T, class Slots, class Values> ARGAND_INLINE auto sum_as(const Slots& slots, const Values& values) {
  return batch_sum<is_computed_v<Values>>(slots, terms_of<T, Slots, Values>{slots, values});
}

template <class T>
using running_sum_t = conditional_t<std::is_integral_v<T>, counted<working_t<T>>, compensated<working_t<T>>>;

/// The sum in the number type T. The host's own loops choose another `State`, which holds a complex value in a
/// register.
template <class T, class State = running_sum_t<T>> struct sum_accumulator {
  static constexpr bool is_portable = true;
  using value_type = working_t<T>;
  using state = State;
  using held = decltype(declval<State>().value());
  held init;

  [[nodiscard]] ARGAND_INLINE state identity() const { return state::of(held{}); }
  [[nodiscard]] ARGAND_INLINE state initial() const { return state::of(init); }
  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& sum, const Slots& slots, const Values& values) const {
    sum.add(held_as<held>(sum_as<value_type>(slots, values)));
  }
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const { return a.merged(b); }
  [[nodiscard]] ARGAND_INLINE T finish(const state& sum) const {
    return complex_cast<T>(held_as<value_type>(sum.value()));
  }

  [[nodiscard]] ARGAND_INLINE value_type combine(const value_type& a, const value_type& b) const {
    return plain_sum(a, b);
  }
  [[nodiscard]] ARGAND_INLINE T extend(const state& sum, const value_type& x) const {
    return complex_cast<T>(held_as<value_type>(plain_sum(sum.value(), held_as<held>(x))));
  }
};

template <class Accumulator> inline constexpr bool is_sum_v = false;
template <class T, class State> inline constexpr bool is_sum_v<sum_accumulator<T, State>> = true;

} // namespace argand::detail
