// exp, cis and polar.
#pragma once

#include <argand/scalar/math/real/exponential.hpp>
#include <argand/scalar/math/real/sin_cos.hpp>

namespace argand::detail::math {

/// Whether exp and the hyperbolic functions can take their straight path. The product with 0 lets one comparison
/// find a real part that is not finite too.
template <class R> ARGAND_INLINE bool is_ordinary_exponent(cartesian<R> z) {
  return exact_fma(size_key(z.re), decltype(size_key(z.re)){0}, size_key(z.im)) < size_key(ordinary_angle<R>);
}

/// e^x * direction for any x but NaN. The power of two goes on in thirds, which keeps each factor in range and
/// lifts a subnormal part before it is rounded.
template <class R> ARGAND_INLINE cartesian<R> exp_times(R x, cartesian<R> direction) {
  const auto reduced = reduce_exponent(larger(smaller(x, saturating_exponent<R>), -saturating_exponent<R>));
  const auto power = in_thirds<R>(reduced.doublings);
  const R rest = exp_near_zero(reduced.remainder.high) * power.rest;
  return {direction.re * power.step * power.step * rest, direction.im * power.step * power.step * rest};
}

template <class R> ARGAND_RARE cartesian<R> rare_exp(cartesian<R> z) {
  if (is_finite(z.im) && !is_nan(z.re)) {
    return exp_times(z.re, unit_vector(z.im, reduce_any_angle(magnitude(z.im))));
  }
  if (z.re == -infinity<R>()) {
    return {0, copy_sign(R{0}, z.im)};
  }
  return {is_infinite(z.re) ? z.re : not_a_number<R>(), z.im == 0 ? z.im : not_a_number<R>()};
}

template <class R> ARGAND_INLINE cartesian<R> complex_exp(cartesian<R> z) {
  if (!is_ordinary_exponent(z)) {
    return rare_exp(z);
  }
  return exp_times(z.re, unit_vector(z.im, reduce_ordinary_angle(magnitude(z.im))));
}

template <class R> ARGAND_INLINE cartesian<R> complex_cis(R angle) {
  if (!(magnitude(angle) < ordinary_angle<R>)) {
    return rare_exp(cartesian<R>{0, angle});
  }
  return unit_vector(angle, reduce_ordinary_angle(magnitude(angle)));
}

/// An angle of 0 leaves the imaginary part 0, even for an infinite radius.
template <class R> ARGAND_INLINE cartesian<R> complex_polar(R radius, R angle) {
  const auto direction = complex_cis(angle);
  return {radius * direction.re, (angle == 0 ? copy_sign(R{1}, radius) : radius) * direction.im};
}

} // namespace argand::detail::math
