// The product of two complex values.
#pragma once

#include <argand/scalar/rounding.hpp>

namespace argand::detail {

/// The plain formula, with no recovery of infinities. Both products of the imaginary part are rounded: fusing
/// one would make a * b differ from b * a, and leave z * conj(z) with an imaginary part.
template <class R> constexpr ARGAND_INLINE cartesian<R> complex_product(cartesian<R> a, cartesian<R> b) {
  return {fused(a.re, b.re, -rounded_product(a.im, b.im)), rounded_product(a.re, b.im) + rounded_product(a.im, b.re)};
}

} // namespace argand::detail
