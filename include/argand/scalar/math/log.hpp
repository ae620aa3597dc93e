// abs, arg, log and log10.
#pragma once

#include <argand/scalar/math/real/arctangent.hpp>
#include <argand/scalar/math/real/logarithm.hpp>
#include <argand/scalar/math/real/root.hpp>

namespace argand::detail::math {

template <class R> ARGAND_RARE R rare_abs(cartesian<R> z) {
  if (is_infinite(z)) {
    return infinity<R>();
  }
  if (is_zero(z) || !is_finite(z)) {
    return magnitude(z.re + z.im);
  }
  const int size = exponent_of(z);
  return scaled(root_of(squared_modulus(scaled(z, -size))), size);
}

template <class R> ARGAND_INLINE R complex_abs(cartesian<R> z) {
  const R norm = squared_modulus(z);
  return is_ordinary(norm) ? root_of(norm) : rare_abs(z);
}

/// log |z|^2 and |arg z|, each as a leading term and the rest.
template <class R> struct log_polar {
  double_word<R> log_norm;
  double_word<R> angle;
};

template <class R> ARGAND_INLINE log_polar<R> log_polar_of(folded_point<R> point, int shift) {
  return {log_of_squares(point.big, point.small, shift), upper_angle(point)};
}

/// An infinite or NaN logarithm is in the high word alone.
template <class R> ARGAND_RARE log_polar<R> rare_log_polar(cartesian<R> z) {
  auto point = fold(z.re, z.im);
  if (is_nan(z.re) || is_nan(z.im)) {
    return {{is_infinite(z) ? infinity<R>() : not_a_number<R>(), 0}, {not_a_number<R>(), 0}};
  }
  if (is_zero(z) || is_infinite(z)) {
    point.small = is_infinite(point.small) ? 1 : 0;
    point.big = 1;
    return {{is_zero(z) ? -infinity<R>() : infinity<R>(), 0}, upper_angle(point)};
  }
  const int size = exponent_of(point.big);
  point.big = scaled(point.big, -size);
  point.small = scaled(point.small, -size);
  return log_polar_of(point, size);
}

template <class R> ARGAND_INLINE log_polar<R> to_log_polar(cartesian<R> z) {
  const auto point = fold(z.re, z.im);
  if (!is_ordinary(lone_product(point.big, point.big) + lone_product(point.small, point.small))) {
    return rare_log_polar(z);
  }
  return log_polar_of(point, 0);
}

template <class R> ARGAND_INLINE R complex_arg(cartesian<R> z) {
  const auto point = fold(z.re, z.im);
  return copy_sign(rounded(is_ordinary(point.big) ? upper_angle(point) : rare_log_polar(z).angle), z.im);
}

template <class R> ARGAND_INLINE cartesian<R> complex_log(cartesian<R> z) {
  const auto polar = to_log_polar(z);
  return {rounded(polar.log_norm) / 2, copy_sign(rounded(polar.angle), z.im)};
}

/// x / ln 10. An infinite x stays so.
template <class R> ARGAND_INLINE R to_base_ten(double_word<R> x) {
  constexpr R low_ratio = log10_e_low<R> / log10_e<R>;
  const R rest = is_finite(x.high) ? exact_fma(x.high, low_ratio, x.low) : 0;
  return exact_fma(x.high, log10_e<R>, rest * log10_e<R>);
}

template <class R> ARGAND_INLINE cartesian<R> complex_log10(cartesian<R> z) {
  const auto polar = to_log_polar(z);
  return {to_base_ten(polar.log_norm) / 2, copy_sign(to_base_ten(polar.angle), z.im)};
}

} // namespace argand::detail::math
