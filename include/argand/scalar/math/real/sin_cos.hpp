// The sine and cosine of a reduced angle.
#pragma once

#include <argand/scalar/math/real/reduce_angle.hpp>
#include <argand/scalar/math/real/series.hpp>

namespace argand::detail::math {

/// Each is a leading term and the rest of its series, together good to 0.6 u.
template <class R> struct sin_cos_pair {
  double_word<R> sin;
  double_word<R> cos;
};

/// For |r| up to a little over pi / 4.
template <class R> ARGAND_INLINE sin_cos_pair<R> sin_cos_near_zero(double_word<R> r) {
  const R square = r.high * r.high;
  const R cube = square * r.high;
  const R cos_tail = r.high * exact_fma(cube, cos_series(square), -r.low);
  return {{r.high, exact_fma(cube, sin_series(square), r.low)}, {1, exact_fma(r.high / -2, r.high, cos_tail)}};
}

/// z turned by whole quarters, and then conjugated if `angle` has a minus sign.
template <class R> ARGAND_INLINE cartesian<R> turned(cartesian<R> z, unsigned quarters, R angle) {
  const bool is_odd = (quarters & 1U) != 0;
  const unsigned half_turns = quarters << 30;
  return {flip_sign(is_odd ? -z.im : z.re, half_turns),
          flip_sign(is_odd ? z.re : z.im, half_turns ^ leading_word(angle))};
}

/// cos(angle) + i sin(angle), given the reduction of |angle|.
template <class R> ARGAND_INLINE cartesian<R> unit_vector(R angle, reduced_angle<R> reduced) {
  const auto pair = sin_cos_near_zero(reduced.remainder);
  return turned(cartesian<R>{rounded(pair.cos), rounded(pair.sin)}, reduced.quarters, angle);
}

/// The same to 2 u of the whole and not of each part, which is all that an angle that is itself rounded deserves.
/// For |angle| < ordinary_angle.
template <class R> ARGAND_INLINE cartesian<R> rough_unit_vector(R angle) {
  const auto quarters = round_product(magnitude(angle), two_over_pi<R>);
  const R r = exact_fma(-quarters.real, half_pi_low<R>, exact_fma(-quarters.real, half_pi<R>, magnitude(angle)));
  const R square = r * r;
  const R cos = polynomial(square, R{1}, R{-0.5}, cos_series(square));
  return turned(cartesian<R>{cos, exact_fma(square * r, sin_series(square), r)}, quarters.last_bits, angle);
}

} // namespace argand::detail::math
