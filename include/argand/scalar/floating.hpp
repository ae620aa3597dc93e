// Signs and classes of reals, under one name for both precisions and every compiler.
#pragma once

#include <argand/scalar/config.hpp>

#include <cuda/std/limits>

#ifndef __CUDACC_RTC__
#include <cmath>
#endif

namespace argand::detail {

template <class R> using limits = cuda::std::numeric_limits<R>;

template <class R> constexpr ARGAND_INLINE R infinity() { return limits<R>::infinity(); }

/// A constant that differs between the precisions.
template <class R>
constexpr ARGAND_INLINE R by_precision([[maybe_unused]] float for_float, [[maybe_unused]] double for_double) {
  if constexpr (sizeof(R) == sizeof(float)) {
    return for_float;
  } else {
    return for_double;
  }
}

ARGAND_INLINE float magnitude(float x) { return ::fabsf(x); }
ARGAND_INLINE double magnitude(double x) { return ::fabs(x); }
ARGAND_INLINE float copy_sign(float x, float sign) { return ::copysignf(x, sign); }
ARGAND_INLINE double copy_sign(double x, double sign) { return ::copysign(x, sign); }

template <class R> ARGAND_INLINE bool is_nan(R x) { return !(magnitude(x) <= infinity<R>()); }
template <class R> ARGAND_INLINE bool is_infinite(R x) { return magnitude(x) == infinity<R>(); }
template <class R> ARGAND_INLINE bool is_finite(R x) { return magnitude(x) < infinity<R>(); }

} // namespace argand::detail
