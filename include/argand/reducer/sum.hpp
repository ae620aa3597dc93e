// The sum, with an error that does not grow with the number of terms.
#pragma once

#include <argand/reducer/accumulator.hpp>
#include <argand/reducer/batch_sum.hpp>
#include <argand/scalar/functors.hpp>

namespace argand::detail {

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
  static constexpr bool has_lane_merge = is_complex_v<T>;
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

  /// The same bits from half the additions: after the first level, a lane merges either the real or the imaginary
  /// parts. The neighbours of the lanes that get the merge get it with the parts swapped.
  ARGAND_CALLS_EITHER_SIDE
  template <class Lanes> [[nodiscard]] ARGAND_INLINE state merge_lanes(state sum, Lanes lanes) const {
    using real_sum = compensated<part_t<T>>;
    if (lanes.stride < lanes.width) {
      const int neighbour = lanes.own() ^ lanes.stride;
      const bool takes_real = lanes.own() < neighbour;
      const auto choose = [&](real_sum a, real_sum b) {
        return real_sum{takes_real ? a.high : b.high, takes_real ? a.low : b.low};
      };
      auto part = choose(sum.re, sum.im).merged(lanes.from(choose(sum.im, sum.re), neighbour));
      part = Lanes{lanes.width, 2 * lanes.stride}.merged(sum_accumulator<part_t<T>>{}, part);
      sum = {part, lanes.from(part, neighbour)};
    }
    return sum;
  }

#ifndef __CUDA_ARCH__
  [[nodiscard]] auto in_form(for_host_loops /*form*/) const {
    if constexpr (std::is_integral_v<T>) {
      return *this;
    } else {
      return sum_accumulator<T, compensated<decltype(in_register(init))>>{in_register(init)};
    }
  }
  [[nodiscard]] sum_accumulator<T, counted<held>> in_form(for_few_terms /*form*/) const { return {init}; }
#endif
};

template <class Accumulator> inline constexpr bool is_sum_v = false;
template <class T, class State> inline constexpr bool is_sum_v<sum_accumulator<T, State>> = true;

} // namespace argand::detail
