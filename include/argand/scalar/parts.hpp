// Taking complex values apart. Each function takes reals and integers too, where that has a meaning.
#pragma once

#include <argand/scalar/arithmetic.hpp>

namespace argand {

template <class T, detail::if_numbers<T> = 0> constexpr ARGAND_INLINE auto real(const T& z) {
  if constexpr (is_complex_v<T>) {
    return detail::operand<T>(z).re;
  } else {
    return detail::operand<T>(z);
  }
}

template <class T, detail::if_numbers<T> = 0> constexpr ARGAND_INLINE auto imag([[maybe_unused]] const T& z) {
  if constexpr (is_complex_v<T>) {
    return detail::operand<T>(z).im;
  } else {
    return detail::part_t<T>{0};
  }
}

/// The conjugate, in the argument's type: a real stays real.
template <class T, detail::if_numbers<T> = 0> constexpr ARGAND_INLINE T conj(const T& z) {
  if constexpr (is_complex_v<T>) {
    return complex_traits<T>::make(argand::real(z), -argand::imag(z));
  } else {
    return argand::real(z);
  }
}

/// The squared modulus, with the bits of the real part of z * conj(z). An integer gives a double.
template <class T, detail::if_numbers<T> = 0> constexpr ARGAND_INLINE auto norm(const T& z) {
  const auto x = detail::operand<detail::inexact_t<T>>(z);
  if constexpr (is_complex_v<T>) {
    return detail::fused(x.re, x.re, detail::rounded_product(x.im, x.im));
  } else {
    return x * x;
  }
}

/// (im, re).
template <class Z, detail::enable_if_t<is_complex_v<Z>, int> = 0> constexpr ARGAND_INLINE Z swap_parts(const Z& z) {
  return complex_traits<Z>::make(argand::imag(z), argand::real(z));
}

/// a * b + c in the promotion of all three, as real fused multiply-adds.
template <class A, class B, class C, detail::if_numbers<A, B, C> = 0>
ARGAND_INLINE auto fma(const A& a, const B& b, const C& c) {
  using result = detail::inexact_t<detail::common_t<detail::common_t<A, B>, C>>;
  const auto x = detail::operand<result>(a);
  const auto y = detail::operand<result>(b);
  const auto z = detail::operand<result>(c);
  if constexpr (is_complex_v<result>) {
    auto re = argand::real(z);
    auto im = argand::imag(z);
    if constexpr (is_complex_v<A> && is_complex_v<B>) {
      re = detail::fused(-x.im, y.im, re);
    }
    if constexpr (is_complex_v<A>) {
      im = detail::fused(x.im, argand::real(y), im);
    }
    if constexpr (is_complex_v<B>) {
      im = detail::fused(argand::real(x), y.im, im);
    }
    return complex_traits<result>::make(detail::fused(argand::real(x), argand::real(y), re), im);
  } else {
    return detail::exact_fma(x, y, z);
  }
}

/// Whether either part is NaN.
template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE bool isnan(const T& z) {
  const auto x = detail::operand<detail::inexact_t<T>>(z);
  return detail::is_nan(argand::real(x)) || detail::is_nan(argand::imag(x));
}

/// Whether either part is infinite, even if the other is NaN.
template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE bool isinf(const T& z) {
  const auto x = detail::operand<detail::inexact_t<T>>(z);
  return detail::is_infinite(argand::real(x)) || detail::is_infinite(argand::imag(x));
}

/// Whether both parts are finite.
template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE bool isfinite(const T& z) {
  const auto x = detail::operand<detail::inexact_t<T>>(z);
  return detail::is_finite(argand::real(x)) && detail::is_finite(argand::imag(x));
}

/// The projection onto the Riemann sphere: every infinity becomes (+inf, ±0).
template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE T proj(const T& z) {
  using part = detail::inexact_t<detail::part_t<T>>;
  if (!argand::isinf(z)) {
    return z;
  }
  if constexpr (is_complex_v<T>) {
    return complex_traits<T>::make(detail::infinity<part>(), detail::copy_sign(part{0}, argand::imag(z)));
  } else if constexpr (detail::is_precision_v<T>) {
    return detail::infinity<part>();
  } else {
    return z;
  }
}

} // namespace argand
