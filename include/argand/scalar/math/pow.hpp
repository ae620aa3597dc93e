// pow: multiplication for a small whole exponent, and exp(w log z) for the rest. A real z or w stays real.
#pragma once

#include <argand/scalar/complex_cast.hpp>
#include <argand/scalar/math/exp.hpp>
#include <argand/scalar/math/log.hpp>
#include <argand/scalar/math/whole_power.hpp>
#include <argand/scalar/multiply.hpp>

namespace argand::detail::math {

template <class R> ARGAND_RARE cartesian<R> rare_log_of_base(cartesian<R> z) { return complex_log(z); }

template <class R> ARGAND_INLINE cartesian<R> log_of_base(cartesian<R> z) { return complex_log(z); }
template <class R> ARGAND_INLINE cartesian<R> log_of_base(R x) {
  if (!is_ordinary(x)) {
    return rare_log_of_base(cartesian<R>{x, 0});
  }
  return {rounded(real_log(magnitude(x))), x < 0 ? 2 * half_pi<R> : 0};
}

template <class R> ARGAND_INLINE cartesian<R> exponent_times(R w, cartesian<R> log) { return {w * log.re, w * log.im}; }
template <class R> ARGAND_INLINE cartesian<R> exponent_times(cartesian<R> w, cartesian<R> log) {
  return {exact_fma(w.re, log.re, -w.im * log.im), exact_fma(w.re, log.im, w.im * log.re)};
}

/// a * b, but 0 for 0 times an infinity.
template <class R> ARGAND_INLINE R contribution(R a, R b) {
  return (a == 0 && is_infinite(b)) || (b == 0 && is_infinite(a)) ? 0 : a * b;
}

/// For a w log z that is not finite.
template <class R> ARGAND_RARE cartesian<R> rare_pow(cartesian<R> w, cartesian<R> log) {
  if (is_finite(w) && is_finite(log)) { // The angle has no digit left, and the real part needs only its size.
    constexpr R shrink = 0x1p-16;
    return rare_exp(cartesian<R>{exponent_times(cartesian<R>{w.re * shrink, w.im * shrink}, log).re / shrink, 0});
  }
  return rare_exp(cartesian<R>{contribution(w.re, log.re) - contribution(w.im, log.im),
                               contribution(w.re, log.im) + contribution(w.im, log.re)});
}

template <class R, class W> ARGAND_INLINE cartesian<R> power_by_logarithm(cartesian<R> log, W w) {
  auto product = exponent_times(w, log);
  if (!is_ordinary_exponent(product)) {
    if (!is_finite(product)) {
      return rare_pow(complex_cast<cartesian<R>>(w), log);
    }
    // The angle is already off by u times its size, so whole turns can be dropped as roughly as that.
    while (magnitude(product.im) >= ordinary_angle<R>) {
      const R turns = nearest_whole(product.im * (two_over_pi<R> / 4));
      product.im = exact_fma(-turns, 4 * half_pi_low<R>, exact_fma(-turns, 4 * half_pi<R>, product.im));
    }
  }
  return exp_times(product.re, rough_unit_vector(product.im));
}

template <class R> ARGAND_RARE cartesian<R> rare_whole_power(cartesian<R> z, int n) {
  if (is_zero(z) || !is_finite(z)) {
    return rare_pow(cartesian<R>{static_cast<R>(n), 0}, rare_log_of_base(z));
  }
  const int size = exponent_of(z);
  return whole_power(scaled(z, -size), size, n);
}

/// Z and W are each R or cartesian<R>.
template <class R, class Z, class W> ARGAND_INLINE cartesian<R> complex_pow(Z z, W w) {
  const auto exponent = complex_cast<cartesian<R>>(w);
  if (exponent.im != 0 || exponent.re != nearest_whole(exponent.re) ||
      magnitude(exponent.re) > largest_multiplied_exponent) {
    return power_by_logarithm(log_of_base(z), w);
  }
  const auto base = complex_cast<cartesian<R>>(z);
  const auto n = static_cast<int>(exponent.re);
  if (n == 0) {
    return {1, 0};
  }
  if (!is_ordinary(squared_modulus(base))) {
    return rare_whole_power(base, n);
  }
  return n == 2 ? complex_product(base, base) : whole_power(base, 0, n);
}

} // namespace argand::detail::math
