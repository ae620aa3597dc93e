// The sum, with an error that does not grow with the number of terms.
//
// An accumulator has a `state`, which is moved as bytes, and:
//   identity()                  the state of no elements
//   initial()                   the state of the initial value, which comes before every element
//   add(state, slots, values)   takes in a batch, whose elements come after those already in the state
//   merge(a, b)                 the state of a's elements followed by b's
//   finish(state)               the result
// One that calls no functor of the caller's says `is_portable`: the host may merge states that a kernel made.
// One that can scan also has a `value_type`,  `combine(x, y)` on two values, and `extend(state, x)`:
// the result of the state's elements followed by x.
#pragma once

#include <argand/scalar/functors.hpp>
#include <argand/source/batch.hpp>

namespace argand::detail {

/// The most values in a batch. Adding 16 in pairs takes four roundings; with one to take them in, one to finish and
/// two in a complex product, the error is at most 8 half-ulps, or 4 eps, of the sum of the moduli.
inline constexpr int largest_batch = 16;

/// Adds `term(k)` over a batch in pairs.
template <int Count, int First = 0, int Stride = 1, class Term> ARGAND_INLINE auto pairwise_sum(const Term& term) {
  static_assert(Count <= largest_batch);
  if constexpr (First + Stride >= Count) {
    return term(First);
  } else {
    const auto a = pairwise_sum<Count, First, 2 * Stride>(term);
    const auto b = pairwise_sum<Count, First + Stride, 2 * Stride>(term);
    using T = remove_cv_t<decltype(a)>;
    if constexpr (is_complex_v<T>) {
      return T{unfused_sum(a.re, b.re), unfused_sum(a.im, b.im)};
    } else if constexpr (is_precision_v<T>) {
      return unfused_sum(a, b);
    } else {
      return static_cast<T>(a + b);
    }
  }
}

/// A running sum of reals and the rounding error that it has so far.
template <class R> struct compensated {
  R high;
  R low;

  static ARGAND_INLINE compensated of(R x) { return {x, 0}; }

  // The error goes back in with the next term, so it never grows past one rounding.
  ARGAND_INLINE void add(R x) {
    const auto sum = two_sum(high, unfused_sum(x, low));
    high = sum.high;
    low = is_finite(sum.low) ? sum.low : R{0};
  }
  [[nodiscard]] ARGAND_INLINE compensated merged(const compensated& other) const {
    const auto sum = two_sum(high, other.high);
    return {sum.high, sum.low + (low + other.low)};
  }
  // The error of a sum that is not finite is NaN, and is left out.
  [[nodiscard]] ARGAND_INLINE R value() const { return is_finite(low) ? high + low : high; }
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

/// A running sum of integers, which has no error.
template <class I> struct counted {
  I total;

  static ARGAND_INLINE counted of(I x) { return {x}; }

  ARGAND_INLINE void add(I x) { total = static_cast<I>(total + x); }
  [[nodiscard]] ARGAND_INLINE counted merged(const counted& other) const {
    return {static_cast<I>(total + other.total)};
  }
  [[nodiscard]] ARGAND_INLINE I value() const { return total; }
};

/// The values of a batch as terms of type T, with zero for the slots that hold nothing.
template <class T, class Slots, class Values> struct terms_of {
  const Slots& slots;
  const Values& values;
  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE T operator()(int k) const { return slots.holds(k) ? convert<T>(values(k)) : T{}; }
};

/// The sum in the number type T.
template <class T> struct sum_accumulator {
  static constexpr bool is_portable = true;
  using value_type = working_t<T>;
  using state = conditional_t<std::is_integral_v<T>, counted<value_type>, compensated<value_type>>;
  value_type init;

  [[nodiscard]] ARGAND_INLINE state identity() const { return {}; }
  [[nodiscard]] ARGAND_INLINE state initial() const { return state::of(init); }
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& sum, const Slots& slots, const Values& values) const {
    sum.add(pairwise_sum<Slots::count>(terms_of<value_type, Slots, Values>{slots, values}));
  }
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const { return a.merged(b); }
  [[nodiscard]] ARGAND_INLINE T finish(const state& sum) const { return complex_cast<T>(sum.value()); }

  [[nodiscard]] ARGAND_INLINE value_type combine(const value_type& a, const value_type& b) const {
    return pairwise_sum<2>(batch<value_type, 2>{{{a}, {b}}});
  }
  [[nodiscard]] ARGAND_INLINE T extend(const state& sum, const value_type& x) const {
    return complex_cast<T>(combine(sum.value(), x));
  }
};

} // namespace argand::detail
