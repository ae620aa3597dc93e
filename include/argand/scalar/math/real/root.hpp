// Square roots, as a first value and its correction.
#pragma once

#include <argand/scalar/math/real/double_word.hpp>

namespace argand::detail::math {

ARGAND_INLINE float real_sqrt(float x) { return ::sqrtf(x); }
ARGAND_INLINE double real_sqrt(double x) { return ::sqrt(x); }

/// Both are good to about two thirds of R's digits or better.
template <class R> struct root_estimate {
  R root;
  R half_inverse; ///< 1 / (2 root).
};

#ifdef __CUDA_ARCH__
ARGAND_INLINE root_estimate<float> estimate_root(float x) {
  float inverse = 0;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  return {lone_product(x, inverse), inverse / 2};
}
// The double instruction gives about 20 bits, and one coupled step doubles them in both (Goldschmidt).
ARGAND_INLINE root_estimate<double> estimate_root(double x) {
  double inverse = 0;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(x));
  const double root = x * inverse;
  const double half_inverse = with_leading_word(inverse, leading_word(inverse) - (1U << exponent_shift<double>));
  const double error = exact_fma(-root, half_inverse, 0.5);
  return {exact_fma(root, error, root), exact_fma(half_inverse, error, half_inverse)};
}
#else
template <class R> ARGAND_INLINE root_estimate<R> estimate_root(R x) {
  const R root = real_sqrt(x);
  return {root, R{0.5} / root};
}
#endif

/// The square root of an ordinary x, to a little over half an ulp.
template <class R> ARGAND_INLINE R root_of(R x) {
  const auto estimate = estimate_root(x);
  return exact_fma(exact_fma(-estimate.root, estimate.root, x), estimate.half_inverse, estimate.root);
}

} // namespace argand::detail::math
