// The circular functions, which are the hyperbolic ones turned by a quarter.
#pragma once

#include <argand/scalar/math/hyperbolic.hpp>
#include <argand/scalar/math/inverse_sine.hpp>
#include <argand/scalar/math/inverse_tangent.hpp>

namespace argand::detail::math {

/// i conj(z). For an odd f that commutes with conj, f(iz) / i is this mirror on both sides of f.
template <class R> ARGAND_INLINE cartesian<R> mirrored(cartesian<R> z) { return {z.im, z.re}; }

template <class R> ARGAND_INLINE cartesian<R> complex_sin(cartesian<R> z) {
  return mirrored(complex_sinh(mirrored(z)));
}
template <class R> ARGAND_INLINE cartesian<R> complex_tan(cartesian<R> z) {
  return mirrored(complex_tanh(mirrored(z)));
}
template <class R> ARGAND_INLINE cartesian<R> complex_asin(cartesian<R> z) {
  return mirrored(complex_asinh(mirrored(z)));
}
template <class R> ARGAND_INLINE cartesian<R> complex_atan(cartesian<R> z) {
  return mirrored(complex_atanh(mirrored(z)));
}

template <class R> ARGAND_INLINE cartesian<R> complex_cos(cartesian<R> z) {
  return complex_cosh(cartesian<R>{-z.im, z.re});
}

} // namespace argand::detail::math
