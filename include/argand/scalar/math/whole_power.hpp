// Small whole powers, by multiplication.
#pragma once

#include <argand/scalar/math/real/double_word.hpp>

namespace argand::detail::math {

/// Up to this, the power of a modulus within a factor sqrt(2) of 1 has an ordinary square.
inline constexpr int largest_multiplied_exponent = 64;

/// value + error. The rounding of a plain product would grow with the exponent, past pow's bound beside z = 1.
template <class R> struct compensated {
  cartesian<R> value;
  cartesian<R> error;
};

/// a * b + c * d, with all its rounding error.
template <class R> ARGAND_INLINE double_word<R> wide_sum_of_products(R a, R b, R c, R d) {
  const auto first = wide_product(a, b);
  const auto second = wide_product(c, d);
  const auto sum = two_sum(first.high, second.high);
  return {sum.high, sum.low + (first.low + second.low)};
}

template <class R> ARGAND_INLINE compensated<R> times(compensated<R> a, cartesian<R> b) {
  const auto re = wide_sum_of_products(a.value.re, b.re, -a.value.im, b.im);
  const auto im = wide_sum_of_products(a.value.re, b.im, a.value.im, b.re);
  return {{re.high, im.high},
          {exact_fma(a.error.re, b.re, exact_fma(-a.error.im, b.im, re.low)),
           exact_fma(a.error.re, b.im, exact_fma(a.error.im, b.re, im.low))}};
}

template <class R> ARGAND_INLINE compensated<R> squared(compensated<R> a) {
  const cartesian<R> twice{2 * a.value.re, 2 * a.value.im};
  const auto re = wide_sum_of_products(a.value.re, a.value.re, -a.value.im, a.value.im);
  const auto im = wide_product(twice.re, a.value.im);
  return {{re.high, im.high},
          {exact_fma(a.error.re, twice.re, exact_fma(-a.error.im, twice.im, re.low)),
           exact_fma(a.error.re, twice.im, exact_fma(a.error.im, twice.re, im.low))}};
}

/// z^count for count >= 1, by squaring from the leading bit down.
template <class R> ARGAND_INLINE cartesian<R> repeated_product(cartesian<R> z, int count) {
  compensated<R> power{z, {0, 0}};
  ARGAND_ROLLED
  for (int bit = normal_exponent_of(static_cast<float>(count)) - 1; bit >= 0; --bit) {
    power = squared(power);
    if ((count >> bit & 1) != 0) {
      power = times(power, z);
    }
  }
  // Subtracting keeps the sign of a zero.
  return {power.value.re - (0 - power.error.re), power.value.im - (0 - power.error.im)};
}

/// (z * 2^shift)^n for 1 <= |n| <= largest_multiplied_exponent and an ordinary |z|^2. The modulus is brought beside
/// 1 first, so that only the last step can leave the range.
template <class R> ARGAND_INLINE cartesian<R> whole_power(cartesian<R> z, int shift, int n) {
  const int size = (normal_exponent_of(squared_modulus(z)) + 1) >> 1;
  const R shrink = power_of_two<R>(-size);
  auto power = repeated_product(cartesian<R>{z.re * shrink, z.im * shrink}, n < 0 ? -n : n);
  if (n < 0) {
    const R norm = squared_modulus(power);
    const R inverse = reciprocal(norm);
    power = {quotient(power.re, norm, inverse), -quotient(power.im, norm, inverse)};
  }
  constexpr int reach = 5 * exponent_bias<R> / 2;
  const auto scale = in_thirds<R>(larger(smaller((size + shift) * n, reach), -reach));
  return {power.re * scale.step * scale.step * scale.rest, power.im * scale.step * scale.step * scale.rest};
}

} // namespace argand::detail::math
