// e^x, sinh x and cosh x, with powers of two held back so that a later factor can keep the result in range.
#pragma once

#include <argand/scalar/math/real/constants.hpp>
#include <argand/scalar/math/real/double_word.hpp>
#include <argand/scalar/math/real/series.hpp>

namespace argand::detail::math {

/// Beyond this, e^x times the smallest subnormal overflows, so a larger x changes nothing.
template <class R> inline constexpr R saturating_exponent = by_precision<R>(194.0F, 1456.0);

/// doublings * ln 2 + remainder, with |remainder| <= ln 2 / 2.
template <class R> struct reduced_exponent {
  double_word<R> remainder;
  int doublings;
};

/// For |x| <= saturating_exponent.
template <class R> ARGAND_INLINE reduced_exponent<R> reduce_exponent(R x) {
  const auto doublings = round_product(x, log2_e<R>);
  const R first = exact_fma(-doublings.real, ln2<R>, x);
  const R high = exact_fma(-doublings.real, ln2_low<R>, first);
  return {{high, exact_fma(-doublings.real, ln2_low<R>, first - high)}, doublings.whole()};
}

/// e^r to 1.3 u, for |r| <= ln 2 / 2.
template <class R> ARGAND_INLINE R exp_near_zero(R r) {
  const R square = r * r;
  return polynomial(r, R{1}, R{1}, cosh_series(square), sinh_series(square));
}

/// sinh x and cosh x, each divided by 4^held_back. Each is a leading term and the rest, together good to 0.8 u.
template <class R> struct sinh_cosh_pair {
  double_word<R> sinh;
  double_word<R> cosh;
  int held_back;
};

/// With this many doublings e^-x is negligible beside e^x, and e^2x is still ordinary.
template <class R> inline constexpr int kept_doublings = significand_bits<R> + 8;

/// For any x >= 0, by the addition theorems on x = k ln 2 + r.
template <class R> ARGAND_INLINE sinh_cosh_pair<R> sinh_cosh(R x) {
  const auto reduced = reduce_exponent(smaller(x, saturating_exponent<R>));
  const int held_back = larger(reduced.doublings - kept_doublings<R>, 0) >> 1;
  const int k = reduced.doublings - 2 * held_back;
  const R rising = power_of_two<R>(k - 1);
  const R falling = power_of_two<R>(-k - 1);
  const R sinh_k = rising - falling;
  const R cosh_k = rising + falling;

  const R r = reduced.remainder.high;
  const R square = r * r;
  const R sinh_tail = exact_fma(square * r, sinh_series(square), reduced.remainder.low);
  const R cosh_tail = square * cosh_series(square);
  const R sinh_head = exact_fma(cosh_k, r, sinh_k);
  R sinh_lost = exact_fma(cosh_k, r, sinh_k - sinh_head);
  if constexpr (significand_bits<R> % 2 == 1) { // Only then can sinh_k be a tie, and so be off by half an ulp.
    sinh_lost += (rising - sinh_k) - falling;
  }
  const R sinh_rest = exact_fma(sinh_k, cosh_tail, exact_fma(cosh_k, sinh_tail, sinh_lost));
  const R cosh_rest = exact_fma(sinh_k, r, exact_fma(sinh_k, sinh_tail, exact_fma(cosh_k, cosh_tail, falling)));
  return {{sinh_head, sinh_rest}, {rising, cosh_rest}, held_back};
}

} // namespace argand::detail::math
