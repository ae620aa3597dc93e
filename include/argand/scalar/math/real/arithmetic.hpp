// The steps that the elementary functions are built from. u is the unit roundoff: 2^-24 or 2^-53.
#pragma once

#include <argand/scalar/math/real/bits.hpp>

namespace argand::detail::math {

// Between these, a value has a normal reciprocal and the rounding error of a product that gives it is normal too.
template <class R> inline constexpr R ordinary_min = by_precision<R>(0x1p-100F, 0x1p-960);
template <class R> inline constexpr R ordinary_max = 1 / ordinary_min<R>;

/// Compares with a power of two as |x| does. The GPU reads a double's leading word as a float, which leaves the
/// double unit free; from 2^1017 on that is a NaN.
template <class R> ARGAND_INLINE auto size_key(R x) {
#ifdef __CUDA_ARCH__
  return magnitude(__uint_as_float(leading_word(x)));
#else
  return magnitude(x);
#endif
}

/// && without its branches, which cost a GPU more than the comparisons that they skip.
template <class... Bool> ARGAND_INLINE bool all_hold(Bool... condition) {
  return (static_cast<unsigned>(condition) & ...) != 0;
}

/// Whether ordinary_min <= |x| < ordinary_max.
template <class R> ARGAND_INLINE bool is_ordinary(R x) {
  return all_hold(size_key(x) >= size_key(ordinary_min<R>), size_key(x) < size_key(ordinary_max<R>));
}

using detail::is_finite;
using detail::is_infinite;
template <class R> ARGAND_INLINE bool is_finite(cartesian<R> z) { return is_finite(z.re) && is_finite(z.im); }
template <class R> ARGAND_INLINE bool is_infinite(cartesian<R> z) { return is_infinite(z.re) || is_infinite(z.im); }
template <class R> ARGAND_INLINE bool is_zero(cartesian<R> z) { return z.re == 0 && z.im == 0; }

// Neither takes a NaN.
template <class R> ARGAND_INLINE R smaller(R a, R b) { return a < b ? a : b; }
template <class R> ARGAND_INLINE R larger(R a, R b) { return a > b ? a : b; }
#ifdef __CUDA_ARCH__
ARGAND_INLINE float smaller(float a, float b) { return ::fminf(a, b); }
ARGAND_INLINE float larger(float a, float b) { return ::fmaxf(a, b); }
#endif

ARGAND_INLINE float nearest_whole(float x) { return ::rintf(x); }
ARGAND_INLINE double nearest_whole(double x) { return ::rint(x); }

/// a * b, never fused with what follows: not even in the FMA copy that evaluate() makes of a function.
template <class R> ARGAND_INLINE R lone_product(R a, R b) {
  R product = unfused_product(a, b); // NOLINT(misc-const-correctness): the asm writes it.
#if defined(__x86_64__) && !ARGAND_HAS_FMA
  __asm__("" : "+x"(product));
#endif
  return product;
}

/// 1 / x to 2 u, for a normal x with a normal result. The GPU's exact division would cost a branch.
#ifdef __CUDA_ARCH__
ARGAND_INLINE float reciprocal(float x) {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}
// The double instruction gives about 20 bits, and one step of third order triples that.
ARGAND_INLINE double reciprocal(double x) {
  double guess = 0;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
  const double error = exact_fma(-x, guess, 1.0);
  return exact_fma(exact_fma(error, error, error), guess, guess);
}
#else
template <class R> ARGAND_INLINE R reciprocal(R x) { return 1 / x; }
#endif

/// A product rounded to the nearest integer.
template <class R> struct nearest_integer {
  R real;
  unsigned last_bits; ///< The last 22 are the integer's.

  /// For an integer that an int can hold.
  ARGAND_INLINE int whole() const { return static_cast<int>(last_bits - trailing_word(offset)); }

  static constexpr R offset = by_precision<R>(0x1.8p23F, 0x1.8p52);
};

/// Adding 1.5 * 2^(digits - 1) leaves the integer in the last bits. Needs |a * b| < 2^(digits - 2).
template <class R> ARGAND_INLINE nearest_integer<R> round_product(R a, R b) {
  constexpr R offset = nearest_integer<R>::offset;
  const R sum = exact_fma(a, b, offset);
  return {sum - offset, trailing_word(sum)};
}

} // namespace argand::detail::math
