// sqrt. The larger part is sqrt((|z| + |x|) / 2) and the smaller is |y| over twice that, so nothing cancels (Kahan).
#pragma once

#include <argand/scalar/math/real/root.hpp>

namespace argand::detail::math {

/// For an ordinary `norm`, which is |z|^2.
template <class R> ARGAND_INLINE R larger_part_of_root(cartesian<R> z, R norm) {
  return root_of((root_of(norm) + magnitude(z.re)) / 2);
}

template <class R> ARGAND_INLINE cartesian<R> principal_root(cartesian<R> z, R big, R small) {
  const bool is_left = z.re < 0;
  return {is_left ? small : big, copy_sign(is_left ? big : small, z.im)};
}

template <class R> ARGAND_RARE cartesian<R> rare_sqrt(cartesian<R> z) {
  if (is_zero(z)) {
    return {0, z.im};
  }
  if (is_infinite(z.im)) {
    return {infinity<R>(), z.im};
  }
  if (is_infinite(z.re)) {
    return principal_root(z, infinity<R>(), magnitude(z.im) * 0);
  }
  if (!is_finite(z)) {
    return {not_a_number<R>(), not_a_number<R>()};
  }
  const int half_size = exponent_of(z) >> 1;
  const auto moderate = scaled(z, -2 * half_size);
  const R big = larger_part_of_root(moderate, squared_modulus(moderate)) * power_of_two<R>(half_size);
  return principal_root(z, big, magnitude(z.im) / (2 * big));
}

template <class R> ARGAND_INLINE cartesian<R> complex_sqrt(cartesian<R> z) {
  const R norm = squared_modulus(z);
  if (!is_ordinary(norm)) {
    return rare_sqrt(z);
  }
  const R big = larger_part_of_root(z, norm);
  return principal_root(z, big, quotient(magnitude(z.im), 2 * big, reciprocal(2 * big)));
}

} // namespace argand::detail::math
