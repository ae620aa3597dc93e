// sign: z / |z|.
#pragma once

#include <argand/scalar/math/real/root.hpp>

namespace argand::detail::math {

/// For an ordinary |z|^2.
template <class R> ARGAND_INLINE cartesian<R> direction_of(cartesian<R> z) {
  const R modulus = root_of(squared_modulus(z));
  return {z.re / modulus, z.im / modulus};
}

template <class R> ARGAND_RARE cartesian<R> rare_sign(cartesian<R> z) {
  if (is_nan(z.re) || is_nan(z.im)) {
    return {not_a_number<R>(), not_a_number<R>()};
  }
  if (is_infinite(z)) {
    return direction_of(cartesian<R>{copy_sign(is_infinite(z.re) ? R{1} : R{0}, z.re),
                                     copy_sign(is_infinite(z.im) ? R{1} : R{0}, z.im)});
  }
  return is_zero(z) ? z : direction_of(scaled(z, -exponent_of(z)));
}

template <class R> ARGAND_INLINE cartesian<R> complex_sign(cartesian<R> z) {
  return is_ordinary(squared_modulus(z)) ? direction_of(z) : rare_sign(z);
}

} // namespace argand::detail::math
