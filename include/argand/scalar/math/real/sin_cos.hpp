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

/// cos(angle) + i sin(angle), given the reduction of |angle|.
template <class R> ARGAND_INLINE cartesian<R> unit_vector(R angle, reduced_angle<R> reduced) {
  const auto pair = sin_cos_near_zero(reduced.remainder);
  const R sin = rounded(pair.sin);
  const R cos = rounded(pair.cos);
  const bool is_odd = (reduced.quarters & 1U) != 0;
  const unsigned half_turns = reduced.quarters << 30;
  return {flip_sign(is_odd ? -sin : cos, half_turns), flip_sign(is_odd ? cos : sin, half_turns ^ leading_word(angle))};
}

} // namespace argand::detail::math
