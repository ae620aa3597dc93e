// Division by a complex value.
#pragma once

#include <argand/scalar/rounding.hpp>

namespace argand::detail {

/// Smith's method: scaling by the ratio of the divisor's parts keeps their squares from overflowing.
template <class R> constexpr ARGAND_INLINE cartesian<R> complex_quotient(cartesian<R> a, cartesian<R> b) {
  if ((b.re < 0 ? -b.re : b.re) < (b.im < 0 ? -b.im : b.im)) {
    a = {a.im, -a.re};
    b = {b.im, -b.re};
  }
  const R ratio = b.im / b.re;
  const R scale = b.re + b.im * ratio;
  return {(a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale};
}

template <class R> constexpr ARGAND_INLINE cartesian<R> complex_quotient(R a, cartesian<R> b) {
  return complex_quotient(cartesian<R>{a, 0}, b);
}

} // namespace argand::detail
