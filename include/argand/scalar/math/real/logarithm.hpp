// Real logarithms that keep their relative accuracy beside 1. Each result is a leading term and the rest.
#pragma once

#include <argand/scalar/math/real/constants.hpp>
#include <argand/scalar/math/real/double_word.hpp>
#include <argand/scalar/math/real/series.hpp>

namespace argand::detail::math {

/// The k for which x / 2^k lies in [sqrt(1/2), sqrt(2)), for an ordinary x.
template <class R> ARGAND_INLINE int nearest_exponent(R x) {
  return static_cast<int>(leading_word(x) - leading_word(root_half<R>)) >> exponent_shift<R>;
}

/// k ln 2 + log(1 + f) + extra to 0.9 u, for 1 + f in [sqrt(1/2), sqrt(2)] and a tiny `extra`. With s = f / (2 + f),
/// log(1 + f) is 2 atanh s and 2 s is f - s f, so the error of s reaches only the smaller terms.
template <class R> ARGAND_INLINE double_word<R> log_of_reduced(int doublings, R f, R extra = -R{0}) {
  const R s = f * reciprocal(2 + f);
  const R square = s * s;
  const auto k = static_cast<R>(doublings);
  const R head = exact_fma(k, ln2<R>, f);
  const R lost = exact_fma(k, ln2<R>, -head) + f;
  return {head, exact_fma(s, exact_fma(square, log_series(square), -f), exact_fma(k, ln2_low<R>, lost + extra))};
}

/// log x for an ordinary x.
template <class R> ARGAND_INLINE double_word<R> real_log(R x) {
  const int k = nearest_exponent(x);
  return log_of_reduced(k, exact_fma(x, power_of_two<R>(-k), R{-1}));
}

/// log(1 + x) for x >= 0, up to ordinary_max.
template <class R> ARGAND_INLINE double_word<R> log_one_plus(double_word<R> x) {
  const int k = nearest_exponent(1 + x.high);
  const R scale = power_of_two<R>(-k);
  const R f = exact_fma(x.high, scale, scale - 1);
  return log_of_reduced(k, f, x.low * exact_fma(-f, scale, scale));
}

/// log((big^2 + small^2) * 4^shift), for big >= small >= 0 and an ordinary sum. Beside the unit circle all but the
/// rounding errors of the squares cancel. Those are exact, and so is each partial sum that cancels.
template <class R> ARGAND_INLINE double_word<R> log_of_squares(R big, R small, int shift) {
  const auto first = wide_product(big, big);
  const auto second = wide_product(small, small);
  const auto sum = ordered_sum(first.high, second.high);
  const int k = nearest_exponent(sum.high);
  const auto coarse = ordered_sum(sum.high - power_of_two<R>(k), sum.low);
  const R f = (coarse.high + first.low) + (coarse.low + second.low);
  return log_of_reduced(k + 2 * shift, f * power_of_two<R>(-k));
}

} // namespace argand::detail::math
