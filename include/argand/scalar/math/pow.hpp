// pow: multiplication for a small whole exponent, and exp(w log z) for the rest.
#pragma once

#include <argand/scalar/complex_cast.hpp>
#include <argand/scalar/math/divide.hpp>
#include <argand/scalar/math/exp.hpp>
#include <argand/scalar/math/log.hpp>

namespace argand::detail::math {

/// With |z| < 2, every power up to this one fits a float.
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

/// z^count for count >= 1, by squaring from the leading bit down. An overflow gives NaN.
template <class R> ARGAND_INLINE cartesian<R> repeated_product(cartesian<R> z, int count) {
  compensated<R> power{z, {0, 0}};
  for (int bit = exponent_of(static_cast<float>(count)) - 1; bit >= 0; --bit) {
    power = squared(power);
    if ((count >> bit & 1) != 0) {
      power = times(power, z);
    }
  }
  // Subtracting keeps the sign of a zero.
  return {power.value.re - (0 - power.error.re), power.value.im - (0 - power.error.im)};
}

/// w log z may be known to have a real w, whose imaginary part then costs nothing.
template <class R> ARGAND_INLINE cartesian<R> exponent_times(R w, cartesian<R> log) { return {w * log.re, w * log.im}; }
template <class R> ARGAND_INLINE cartesian<R> exponent_times(cartesian<R> w, cartesian<R> log) {
  return {exact_fma(w.re, log.re, -w.im * log.im), exact_fma(w.re, log.im, w.im * log.re)};
}

/// For a w log z that is not finite.
template <class R> ARGAND_RARE cartesian<R> rare_pow(cartesian<R> w, cartesian<R> log) {
  // A part of w or of log z that is 0 contributes nothing, even beside an infinity.
  const auto term = [](R a, R b) { return (a == 0 && !is_nan(b)) || (b == 0 && !is_nan(a)) ? 0 : a * b; };
  const bool has_overflowed = is_finite(w) && is_finite(log);
  if (has_overflowed) { // The angle has no digit left, and the real part needs only its size.
    constexpr R shrink = 0x1p-16;
    return complex_exp(cartesian<R>{exponent_times(cartesian<R>{w.re * shrink, w.im * shrink}, log).re / shrink, 0});
  }
  return complex_exp(cartesian<R>{term(w.re, log.re) - term(w.im, log.im), term(w.re, log.im) + term(w.im, log.re)});
}

/// exp(w log z), for a W that is R or cartesian<R>.
template <class R, class W> ARGAND_INLINE cartesian<R> power_by_logarithm(cartesian<R> z, W w) {
  const auto log = complex_log(z);
  auto product = exponent_times(w, log);
  if (!is_ordinary_exponent(product)) {
    if (!is_finite(product)) {
      return rare_pow(complex_cast<cartesian<R>>(w), log);
    }
    // The angle is already off by u times its size, so whole turns can be dropped as roughly as that.
    do {
      const R turns = nearest_whole(product.im * (two_over_pi<R> / 4));
      product.im = exact_fma(-turns, 4 * half_pi_low<R>, exact_fma(-turns, 4 * half_pi<R>, product.im));
    } while (magnitude(product.im) >= ordinary_angle<R>);
  }
  return exp_times(product.re, unit_vector(product.im, reduce_ordinary_angle(magnitude(product.im))));
}

template <class R> ARGAND_INLINE cartesian<R> inverted_if(bool is_inverted, cartesian<R> z) {
  return is_inverted ? run_time_quotient(cartesian<R>{1, 0}, z) : z;
}

template <class R> ARGAND_RARE cartesian<R> rare_whole_power(cartesian<R> z, int n) {
  if (is_zero(z) || !is_finite(z)) {
    return rare_pow(cartesian<R>{static_cast<R>(n), 0}, complex_log(z));
  }
  int size = exponent_of(z);
  size += nearest_exponent(complex_abs(scaled(z, -size)));
  return scaled(inverted_if(n < 0, repeated_product(scaled(z, -size), n < 0 ? -n : n)), size * n);
}

/// For |n| <= largest_multiplied_exponent.
template <class R> ARGAND_INLINE cartesian<R> whole_power(cartesian<R> z, int n) {
  if (n == 0) {
    return {1, 0};
  }
  const auto power = repeated_product(z, n < 0 ? -n : n);
  if (!is_ordinary(magnitude(power.re) + magnitude(power.im))) {
    return rare_whole_power(z, n);
  }
  return inverted_if(n < 0, power);
}

template <class R, class W> ARGAND_INLINE cartesian<R> complex_pow(cartesian<R> z, W w) {
  const auto exponent = complex_cast<cartesian<R>>(w);
  if (exponent.im == 0 && magnitude(exponent.re) <= largest_multiplied_exponent &&
      exponent.re == nearest_whole(exponent.re)) {
    return whole_power(z, static_cast<int>(exponent.re));
  }
  return power_by_logarithm(z, w);
}

} // namespace argand::detail::math
