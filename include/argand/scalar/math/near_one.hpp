// log1p and expm1: log(1 + z) and e^z - 1, without losing a small z to the 1.
#pragma once

#include <argand/scalar/math/exp.hpp>
#include <argand/scalar/math/log.hpp>

namespace argand::detail::math {

/// |1 + z|^2 - 1, which is 2 x + x^2 + y^2. Beside the circle |1 + z| = 1 nearly all of it cancels, so its five exact
/// pieces are first rearranged, with no rounding, into words that do not overlap (Shewchuk).
template <class R> ARGAND_INLINE double_word<R> norm_beyond_one(cartesian<R> z) {
  const auto xx = wide_product(z.re, z.re);
  const auto yy = wide_product(z.im, z.im);
  R words[] = {xx.low, xx.high, 2 * z.re, yy.low, yy.high};
  ARGAND_UNROLL
  for (int added = 2; added < 5; ++added) {
    ARGAND_UNROLL
    for (int i = 0; i < added; ++i) {
      const auto sum = two_sum(words[added], words[i]);
      words[added] = sum.high;
      words[i] = sum.low;
    }
  }
  return two_sum(words[4], words[3] + (words[2] + (words[1] + words[0])));
}

template <class R> ARGAND_INLINE cartesian<R> complex_log1p(cartesian<R> z) {
  const auto x = two_sum(R{1}, z.re);
  const cartesian<R> shifted{x.high, z.im};
  const R norm = squared_modulus(shifted);
  auto polar = to_log_polar(shifted);
  if (norm > root_half<R> && norm < 2 * root_half<R>) {
    const auto excess = norm_beyond_one(z);
    polar.log_norm = log_of_reduced(0, excess.high, exact_fma(-excess.high, excess.low, excess.low));
  } else if (is_ordinary(norm)) {
    polar.log_norm.low += 2 * x.low * x.high * reciprocal(norm); // For what rounding took from 1 + x.
  }
  return {rounded(polar.log_norm) / 2, copy_sign(rounded(polar.angle), z.im)};
}

/// Below this e^x is ordinary. Above it, 1 is negligible beside e^x cos y for any y.
template <class R> inline constexpr R negligible_one = by_precision<R>(64.0F, 128.0);

/// e^x - 1 for x < negligible_one.
template <class R> ARGAND_INLINE double_word<R> real_expm1(R x) {
  const auto reduced = reduce_exponent(larger(x, -negligible_one<R>));
  const R r = reduced.remainder.high;
  const R square = r * r;
  const R tail = exact_fma(square, exact_fma(r, sinh_series(square), cosh_series(square)), reduced.remainder.low);
  const R power = power_of_two<R>(reduced.doublings);
  const auto whole = two_sum(power, R{-1});
  const auto head = two_sum(whole.high, lone_product(power, r));
  return {head.high, exact_fma(power, tail, head.low + whole.low)};
}

/// The real part is (e^x - 1) cos y + (cos y - 1), in which neither difference is rounded.
template <class R> ARGAND_INLINE cartesian<R> expm1_with(cartesian<R> z, reduced_angle<R> angle) {
  const auto whole = exp_times(z.re, unit_vector(z.im, angle));
  if (z.re >= negligible_one<R>) {
    return whole;
  }
  const auto pair = sin_cos_near_zero(angle.remainder);
  const double_word<R> cos{turned(cartesian<R>{pair.cos.high, pair.sin.high}, angle.quarters, R{1}).re,
                           turned(cartesian<R>{pair.cos.low, pair.sin.low}, angle.quarters, R{1}).re};
  const auto cos_head = two_sum(cos.high, R{-1});
  const auto cos_less_one = two_sum(cos_head.high, cos_head.low + cos.low);
  const auto product = wide_product(normalised(real_expm1(z.re)), normalised(cos));
  const auto sum = two_sum(product.high, cos_less_one.high);
  return {sum.high + (sum.low + (product.low + cos_less_one.low)), whole.im};
}

template <class R> ARGAND_RARE cartesian<R> rare_expm1(cartesian<R> z) {
  if (is_finite(z.im) && !is_nan(z.re)) {
    return expm1_with(z, reduce_any_angle(magnitude(z.im)));
  }
  const auto whole = rare_exp(z);
  return {whole.re - 1, whole.im};
}

template <class R> ARGAND_INLINE cartesian<R> complex_expm1(cartesian<R> z) {
  return is_ordinary_exponent(z) ? expm1_with(z, reduce_ordinary_angle(magnitude(z.im))) : rare_expm1(z);
}

} // namespace argand::detail::math
