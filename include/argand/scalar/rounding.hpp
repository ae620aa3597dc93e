// Real operations whose rounding does not depend on where the compiler chooses to fuse.
#pragma once

#include <argand/scalar/floating.hpp>
#include <argand/scalar/traits.hpp>

#if defined(__CUDA_ARCH__) || defined(__FMA__) || defined(__aarch64__)
#define ARGAND_HAS_FMA 1
#else
#define ARGAND_HAS_FMA 0
#endif

namespace argand::detail {

/// a * b + c with one rounding. On a CPU build without the instruction this is a slow library call.
ARGAND_INLINE float exact_fma(float a, float b, float c) { return ::fmaf(a, b, c); }
ARGAND_INLINE double exact_fma(double a, double b, double c) { return ::fma(a, b, c); }

#ifdef __CUDA_ARCH__
ARGAND_INLINE float unfused_product(float a, float b) { return __fmul_rn(a, b); }
ARGAND_INLINE double unfused_product(double a, double b) { return __dmul_rn(a, b); }
ARGAND_INLINE float unfused_sum(float a, float b) { return __fadd_rn(a, b); }
ARGAND_INLINE double unfused_sum(double a, double b) { return __dadd_rn(a, b); }
#else
template <class R> ARGAND_INLINE R unfused_product(R a, R b) {
  R product = a * b;
  // GCC fuses across statements, but not across an empty asm.
#ifdef __aarch64__
  __asm__("" : "+w"(product));
#elif defined(__FMA__)
  __asm__("" : "+x"(product));
#endif
  return product;
}
template <class R> ARGAND_INLINE R unfused_sum(R a, R b) { return a + b; }
#endif

/// a * b, rounded before any addition that follows.
template <class R> constexpr ARGAND_INLINE R rounded_product(R a, R b) {
  return __builtin_is_constant_evaluated() ? a * b : unfused_product(a, b);
}

/// a * b + c: always fused where the processor can, and never where it cannot.
template <class R> constexpr ARGAND_INLINE R fused(R a, R b, R c) {
#if ARGAND_HAS_FMA
  return __builtin_is_constant_evaluated() ? a * b + c : exact_fma(a, b, c);
#else
  return a * b + c;
#endif
}

/// The unevaluated sum high + low, which has about twice R's precision.
template <class R> struct double_word {
  R high;
  R low;
};

/// a + b and its rounding error, exactly (Knuth). The error is NaN if the sum is not finite.
template <class R> ARGAND_INLINE double_word<R> two_sum(R a, R b) {
  const R sum = unfused_sum(a, b);
  const R from_b = sum - a;
  return {sum, unfused_sum(a, from_b - sum) + unfused_sum(b, -from_b)};
}

/// a * b and its rounding error, exactly, unless the product overflows or the error underflows.
template <class R> ARGAND_INLINE double_word<R> two_product(R a, R b) {
  const R product = unfused_product(a, b);
  return {product, exact_fma(a, b, -product)};
}

} // namespace argand::detail
