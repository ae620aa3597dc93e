// sinh, cosh and tanh.
#pragma once

#include <argand/scalar/math/exp.hpp>

namespace argand::detail::math {

enum class parity : unsigned char { even, odd };

/// cosh z (even) or sinh z (odd), given the reduction of |z.im|. They differ in which of sinh x and cosh x
/// multiplies cos y and which sin y.
template <parity Parity, class R> ARGAND_INLINE cartesian<R> hyperbolic_of(cartesian<R> z, reduced_angle<R> angle) {
  const auto direction = unit_vector(z.im, angle);
  const auto pair = sinh_cosh(magnitude(z.re));
  const R sinh = copy_sign(rounded(pair.sinh), z.re);
  const R cosh = rounded(pair.cosh);
  const R step = power_of_two<R>(pair.held_back);
  return {direction.re * step * (Parity == parity::odd ? sinh : cosh) * step,
          direction.im * step * (Parity == parity::odd ? cosh : sinh) * step};
}

template <parity Parity, class R> ARGAND_RARE cartesian<R> rare_hyperbolic(cartesian<R> z) {
  if (is_finite(z.im) && !is_nan(z.re)) {
    return hyperbolic_of<Parity>(z, reduce_any_angle(magnitude(z.im)));
  }
  // A factor that is exactly 0 or infinite survives an unknown one.
  const R nan = not_a_number<R>();
  if constexpr (Parity == parity::odd) {
    return {z.re == 0 || is_infinite(z.re) ? z.re : nan, z.im == 0 ? z.im : nan};
  } else {
    return {is_infinite(z.re) ? infinity<R>() : nan, z.re == 0 || z.im == 0 ? 0 : nan};
  }
}

template <parity Parity, class R> ARGAND_INLINE cartesian<R> complex_hyperbolic(cartesian<R> z) {
  if (!is_ordinary_exponent(z)) {
    return rare_hyperbolic<Parity>(z);
  }
  return hyperbolic_of<Parity>(z, reduce_ordinary_angle(magnitude(z.im)));
}

template <class R> ARGAND_INLINE cartesian<R> complex_sinh(cartesian<R> z) {
  return complex_hyperbolic<parity::odd>(z);
}
template <class R> ARGAND_INLINE cartesian<R> complex_cosh(cartesian<R> z) {
  return complex_hyperbolic<parity::even>(z);
}

/// (sinh x cosh x + i sin y cos y) / (sinh^2 x + cos^2 y), in which nothing cancels beside a pole. Rounded factors
/// would add up to 8 u, so they are double words.
template <class R> ARGAND_INLINE cartesian<R> tanh_of(cartesian<R> z, reduced_angle<R> angle) {
  const auto circular = sin_cos_near_zero(angle.remainder);
  const auto sin = normalised(circular.sin);
  const auto cos = normalised(circular.cos);
  const auto hyperbolic = sinh_cosh(magnitude(z.re));
  const auto sinh = normalised(hyperbolic.sinh);
  const auto cosh = normalised(hyperbolic.cosh);

  // An odd quarter turn swaps the sine and cosine, and negates their product.
  const auto cos_y = (angle.quarters & 1U) != 0 ? sin : cos;
  auto divisor = sum_of_products(cos_y.high, cos_y.high, sinh.high, sinh.high);
  divisor.low = exact_fma(R{2}, exact_fma(sinh.high, sinh.low, cos_y.high * cos_y.low), divisor.low);
  const auto inverse = wide_reciprocal(divisor);
  const R re = product_of(wide_product(sinh, cosh), inverse);
  const R im = product_of(wide_product(sin, cos), inverse);
  const R fade = power_of_two<R>(larger(-4 * hyperbolic.held_back, 1 - exponent_bias<R>));
  return {copy_sign(re, z.re), flip_sign(im * fade, angle.quarters << 31 ^ leading_word(z.im))};
}

template <class R> ARGAND_RARE cartesian<R> rare_tanh(cartesian<R> z) {
  if (is_finite(z.im) && !is_nan(z.re)) {
    return tanh_of(z, reduce_any_angle(magnitude(z.im)));
  }
  if (is_infinite(z.re)) {
    return {copy_sign(R{1}, z.re), copy_sign(R{0}, z.im)};
  }
  return {z.re == 0 ? z.re : not_a_number<R>(), z.im == 0 ? z.im : not_a_number<R>()};
}

template <class R> ARGAND_INLINE cartesian<R> complex_tanh(cartesian<R> z) {
  if (!is_ordinary_exponent(z)) {
    return rare_tanh(z);
  }
  return tanh_of(z, reduce_ordinary_angle(magnitude(z.im)));
}

} // namespace argand::detail::math
