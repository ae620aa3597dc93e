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
  const R radicand = root_of(squared_modulus(cartesian<R>{half_excess, y})) + half_excess;
  const auto first = estimate_root(radicand);
  const double_word<R> big{first.root, exact_fma(-first.root, first.root, radicand) * first.half_inverse};
  const R inverse = 2 * first.half_inverse;
  const R guess = lone_product(y, inverse);
  const double_word<R> small{guess, exact_fma(-guess, big.low, exact_fma(-guess, big.high, y)) * inverse};
  const auto sinh = excess < 0 ? small : big;
  const auto cos = excess < 0 ? big : small;

  const auto second = estimate_root(exact_fma(sinh.high, sinh.high, R{1}));
  const R remainder = exact_fma(sinh.high, sinh.high, exact_fma(-second.root, second.root, R{1}));
  const double_word<R> cosh{second.root, exact_fma(2 * sinh.high, sinh.low, remainder) * second.half_inverse};
  const auto growth = ordered_sum(sinh.high, (cosh.high - 1) + (cosh.low + sinh.low)); // e^b - 1.
  return {x, product_of(cosh, cos), rounded(log_one_plus(growth))};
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
  const int lift = exponent_of(near_real_axis<R>) - exponent_of(y);
  const auto lifted = ordinary_elliptic(x, scaled(y, lift));
  return {x, scaled(lifted.adjacent, x < 1 ? 0 : -lift), scaled(lifted.b, x < 1 ? -lift : 0)};
}

template <class R> ARGAND_INLINE elliptic<R> to_elliptic(cartesian<R> z) {
  const R x = magnitude(z.re);
  const R y = magnitude(z.im);
  const bool is_off_axis = size_key(y) >= size_key(near_real_axis<R>);
  if (size_key(x + y) < size_key(far_from_foci<R>) && (is_off_axis || (y == 0 && x != 1))) {
    return ordinary_elliptic(x, y);
  }
  return rare_elliptic(x, y);
}

template <class R> ARGAND_INLINE cartesian<R> complex_asinh(cartesian<R> z) {
  const auto point = to_elliptic(cartesian<R>{z.im, z.re});
  const auto sides = fold(point.adjacent, point.opposite);
  return {copy_sign(point.b, z.re), copy_sign(rounded(upper_angle(sides)), z.im)};
}

template <class R> ARGAND_INLINE cartesian<R> complex_acos(cartesian<R> z) {
  const auto point = to_elliptic(z);
  const auto sides = fold(copy_sign(point.opposite, z.re), point.adjacent);
  return {rounded(upper_angle(sides)), flip_sign(point.b, ~leading_word(z.im))};
}

template <class R> ARGAND_INLINE cartesian<R> complex_acosh(cartesian<R> z) {
  const auto angle = complex_acos(z);
  return {magnitude(angle.im), copy_sign(angle.re, z.im)};
}

} // namespace argand::detail::math
