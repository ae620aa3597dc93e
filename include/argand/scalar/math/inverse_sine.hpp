// asinh, acos and acosh, from the elliptic coordinates of their argument.
#pragma once

#include <argand/scalar/math/log.hpp>

namespace argand::detail::math {

/// asin(x + iy) = a + ib for x, y >= 0, so that x = cosh b sin a and y = sinh b cos a.
template <class R> struct elliptic {
  R opposite; ///< opposite / adjacent is tan a, and the larger of them is ordinary.
  R adjacent;
  R b;
};

/// From here on, 1 is negligible beside |z|^2.
template <class R> inline constexpr R far_from_foci = by_precision<R>(0x1p24F, 0x1p200);
/// Below this, y^2 is negligible beside x^2 - 1 for every x but 1.
template <class R> inline constexpr R near_real_axis = by_precision<R>(0x1p-48F, 0x1p-400);

/// sinh b + i cos a is the square root of x^2 + y^2 - 1 + 2iy. Taking it as in sqrt cancels nowhere, so one
/// formula serves the whole plane.
template <class R> ARGAND_INLINE elliptic<R> ordinary_elliptic(R x, R y) {
  const R excess = exact_fma(y, y, exact_fma(x, x, R{-1}));
  const R half_excess = magnitude(excess) / 2;
  const auto modulus = root_of(squared_modulus(cartesian<R>{half_excess, y})).wide();
  auto radicand = ordered_sum(modulus.high, half_excess);
  radicand.low += modulus.low;
  const auto big_root = root_of(radicand);
  const auto big = big_root.wide();
  const R small_guess = lone_product(y, big_root.inverse);
  const R small_rest = exact_fma(-small_guess, big.low, exact_fma(-small_guess, big.high, y)) * big_root.inverse;
  const double_word<R> small{small_guess, small_rest};
  const auto sinh = excess < 0 ? small : big;
  const auto cos = excess < 0 ? big : small;

  auto cosh_root = root_of(exact_fma(sinh.high, sinh.high, R{1}));
  cosh_root.remainder = exact_fma(2 * sinh.high, sinh.low,
                                  exact_fma(sinh.high, sinh.high, exact_fma(-cosh_root.guess, cosh_root.guess, R{1})));
  const auto cosh = cosh_root.wide();
  auto growth = ordered_sum(sinh.high, cosh.high - 1); // e^b - 1.
  growth.low += sinh.low + cosh.low;
  const R adjacent = exact_fma(cosh.high, cos.high, exact_fma(cosh.high, cos.low, cosh.low * cos.high));
  return {x, adjacent, rounded(log_one_plus(growth))};
}

template <class R> ARGAND_RARE elliptic<R> rare_elliptic(R x, R y) {
  const cartesian<R> z{x, y};
  if (is_nan(x) || is_nan(y)) {
    return {x == 0 ? 0 : not_a_number<R>(), 1, is_infinite(z) ? infinity<R>() : not_a_number<R>()};
  }
  if (is_infinite(z)) {
    return {is_infinite(x) ? R{1} : R{0}, is_infinite(y) ? R{1} : R{0}, infinity<R>()};
  }
  if (x + y >= far_from_foci<R>) { // b is log 2|z|.
    const int size = exponent_of(z);
    const auto sides = scaled(z, -size);
    const auto log_norm = log_of_squares(larger(sides.re, sides.im), smaller(sides.re, sides.im), size + 1);
    return {sides.re, sides.im, rounded(log_norm) / 2};
  }
  if (x == 1) {
    const R root_y = real_sqrt(y);
    return {1, root_y, root_y};
  }
  // Whichever of b and `adjacent` is small is proportional to y, so a larger y will do.
  const int lift = y == 0 ? 0 : exponent_of(near_real_axis<R>) - exponent_of(y);
  auto result = ordinary_elliptic(x, scaled(y, lift));
  R& proportional = x < 1 ? result.b : result.adjacent;
  proportional = scaled(proportional, -lift);
  return result;
}

template <class R> ARGAND_INLINE elliptic<R> to_elliptic(cartesian<R> z) {
  const R x = magnitude(z.re);
  const R y = magnitude(z.im);
  if (x + y < far_from_foci<R> && (y >= near_real_axis<R> || (y == 0 && x != 1))) {
    return ordinary_elliptic(x, y);
  }
  return rare_elliptic(x, y);
}

template <class R> ARGAND_INLINE cartesian<R> complex_asinh(cartesian<R> z) {
  const auto point = to_elliptic(cartesian<R>{z.im, z.re});
  auto sides = fold(point.adjacent, point.opposite);
  sides.is_left = false;
  return {copy_sign(point.b, z.re), copy_sign(rounded(upper_angle(sides)), z.im)};
}

template <class R> ARGAND_INLINE cartesian<R> complex_acos(cartesian<R> z) {
  const auto point = to_elliptic(z);
  auto sides = fold(point.opposite, point.adjacent);
  sides.is_left = has_minus_sign(z.re);
  return {rounded(upper_angle(sides)), copy_sign(point.b, -z.im)};
}

template <class R> ARGAND_INLINE cartesian<R> complex_acosh(cartesian<R> z) {
  const auto angle = complex_acos(z);
  return {magnitude(angle.im), copy_sign(angle.re, z.im)};
}

} // namespace argand::detail::math
