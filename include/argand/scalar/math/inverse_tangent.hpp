// atanh z = log(1 + 4x / |1 - z|^2) / 4 + i atan2(2y, 1 - |z|^2) / 2, for x >= 0.
#pragma once

#include <argand/scalar/math/log.hpp>

namespace argand::detail::math {

template <class R> ARGAND_RARE cartesian<R> rare_atanh(R x, R y) {
  const cartesian<R> z{x, y};
  if (!is_finite(z)) {
    const R nan = not_a_number<R>();
    return {x == 0 || is_infinite(z) ? 0 : nan, is_nan(y) || (is_nan(x) && !is_infinite(y)) ? nan : half_pi<R>};
  }
  if (x + y > 2) { // Far out, atanh z is 1 / z + i pi / 2.
    const int size = exponent_of(z);
    const int x_size = exponent_of(x);
    return {scaled(scaled(x, -x_size) / squared_modulus(scaled(z, -size)), x_size - 2 * size), half_pi<R>};
  }
  if (y == 0) {
    return {infinity<R>(), 0};
  }
  // Only x = 1 comes so near the pole. The real part is then log(2 / y) / 2.
  const int size = exponent_of(y);
  return {rounded(log_of_squares(scaled(y, -size), R{0}, size - 1)) / -4, half_pi<R> / 2};
}

template <class R> ARGAND_INLINE cartesian<R> first_quadrant_atanh(R x, R y) {
  const auto gap = two_sum(R{1}, -x);
  auto distance = sum_of_products(gap.high, gap.high, y, y);
  if (!is_ordinary(distance.high)) {
    return rare_atanh(x, y);
  }
  distance.low = exact_fma(2 * gap.high, gap.low, distance.low);
  const auto inverse = wide_reciprocal(distance);
  auto ratio = wide_product(4 * x, inverse.high);
  ratio.low = exact_fma(4 * x, inverse.low, ratio.low);
  const R deficit = exact_fma(-y, y, exact_fma(-x, x, R{1}));
  return {rounded(log_one_plus(ratio)) / 4, rounded(upper_angle(fold(deficit, 2 * y))) / 2};
}

template <class R> ARGAND_INLINE cartesian<R> complex_atanh(cartesian<R> z) {
  const auto result = first_quadrant_atanh(magnitude(z.re), magnitude(z.im));
  return {copy_sign(result.re, z.re), copy_sign(result.im, z.im)};
}

} // namespace argand::detail::math
