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

/// k ln 2 + log(1 + f) to 0.9 u, for 1 + f in [sqrt(1/2), sqrt(2)]. With s = f / (2 + f), log(1 + f) is
/// 2 atanh s and 2 s is f - s f, so the error of s reaches only the smaller terms.
template <class R> ARGAND_INLINE double_word<R> log_of_reduced(int doublings, double_word<R> f) {
  const R s = f.high * reciprocal(2 + f.high);
  const R square = s * s;
  const auto k = static_cast<R>(doublings);
  const R head = exact_fma(k, ln2<R>, f.high);
  const R lost = exact_fma(k, ln2<R>, -head) + f.high;
  const R small_terms = exact_fma(k, ln2_low<R>, lost + exact_fma(-f.low, f.high, f.low));
  return {head, exact_fma(s, exact_fma(square, log_series(square), -f.high), small_terms)};
}

/// log(1 + x) for x >= 0, up to ordinary_max.
template <class R> ARGAND_INLINE double_word<R> log_one_plus(double_word<R> x) {
  const int k = nearest_exponent(1 + x.high);
  const R scale = power_of_two<R>(-k);
  return log_of_reduced(k, double_word<R>{exact_fma(x.high, scale, scale - 1), x.low * scale});
}

/// log((big^2 + small^2) * 4^shift), for big >= small >= 0 and an ordinary sum. Beside the unit circle all but the
/// rounding errors of the squares cancel. Those are exact, and so is each partial sum that cancels.
template <class R> ARGAND_INLINE double_word<R> log_of_squares(R big, R small, int shift) {
  const auto first = wide_product(big, big);
  const auto second = wide_product(small, small);
  const auto sum = ordered_sum(first.high, second.high);
  const int k = nearest_exponent(sum.high);
  const auto coarse = ordered_sum(sum.high - power_of_two<R>(k), sum.low);
  const auto fine = ordered_sum(coarse.high, first.low);
  const R scale = power_of_two<R>(-k);
  const auto f = ordered_sum(fine.high, (coarse.low + fine.low) + second.low);
  return log_of_reduced(k + 2 * shift, double_word<R>{f.high * scale, f.low * scale});
}

} // namespace argand::detail::math
