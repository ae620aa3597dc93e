// The angle of a point in the upper half plane.
#pragma once

#include <argand/scalar/math/real/constants.hpp>
#include <argand/scalar/math/real/double_word.hpp>
#include <argand/scalar/math/real/series.hpp>

namespace argand::detail::math {

/// A point, folded into the first eighth of the plane.
template <class R> struct folded_point {
  R big;
  R small;
  bool is_steep; ///< |y| > |x|.
  unsigned side; ///< Its top bit is the sign of x.
};

/// A NaN ends up in `big` or `small`.
template <class R> ARGAND_INLINE folded_point<R> fold(R x, R y) {
  const bool is_steep = magnitude(y) > magnitude(x);
  return {magnitude(is_steep ? y : x), magnitude(is_steep ? x : y), is_steep, leading_word(x)};
}

/// atan2(|y|, x) as a leading term and the rest, together good to 2 u. `big` must be ordinary.
template <class R> ARGAND_INLINE double_word<R> upper_angle(folded_point<R> point) {
  const R ratio = quotient(point.small, point.big, reciprocal(point.big));
  const R slope = flip_sign(ratio, point.is_steep ? ~point.side : point.side);
  const R flat_quarters = (point.side & sign_mask) != 0 ? R{2} : R{0};
  const R quarters = point.is_steep ? 1 : flat_quarters;
  const R square = ratio * ratio;
  return {exact_fma(quarters, half_pi<R>, slope),
          exact_fma(square * slope, atan_series(square), quarters * half_pi_low<R>)};
}

} // namespace argand::detail::math
