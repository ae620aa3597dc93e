// The binary layout of float and double: signs, exponents and exact scaling.
#pragma once

#include <argand/scalar/rounding.hpp>

#include <cuda/std/cstdint>

namespace argand::detail::math {

template <class R> inline constexpr int significand_bits = limits<R>::digits;
template <class R> inline constexpr int exponent_bias = limits<R>::max_exponent - 1;
/// Where the exponent starts in the leading word.
template <class R> inline constexpr int exponent_shift = (significand_bits<R> - 1) % 32;

inline constexpr unsigned sign_mask = 0x80000000U;

// The leading word has the sign and the exponent, and the trailing word the last bits. A float is both. GPUs have
// 32-bit registers, so work on one word of a double costs half.
#ifdef __CUDA_ARCH__
ARGAND_INLINE unsigned leading_word(float x) { return __float_as_uint(x); }
ARGAND_INLINE unsigned leading_word(double x) { return static_cast<unsigned>(__double2hiint(x)); }
ARGAND_INLINE unsigned trailing_word(double x) { return static_cast<unsigned>(__double2loint(x)); }
ARGAND_INLINE float with_leading_word(float /*x*/, unsigned word) { return __uint_as_float(word); }
ARGAND_INLINE double with_leading_word(double x, unsigned word) {
  return __hiloint2double(static_cast<int>(word), __double2loint(x));
}
#else
template <class To, class From> ARGAND_INLINE To same_bits(From from) {
  To to{};
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}
ARGAND_INLINE unsigned leading_word(float x) { return same_bits<unsigned>(x); }
ARGAND_INLINE unsigned leading_word(double x) { return static_cast<unsigned>(same_bits<cuda::std::uint64_t>(x) >> 32); }
ARGAND_INLINE unsigned trailing_word(double x) { return static_cast<unsigned>(same_bits<cuda::std::uint64_t>(x)); }
ARGAND_INLINE float with_leading_word(float /*x*/, unsigned word) { return same_bits<float>(word); }
ARGAND_INLINE double with_leading_word(double x, unsigned word) {
  return same_bits<double>(cuda::std::uint64_t{word} << 32 | trailing_word(x));
}
#endif
ARGAND_INLINE unsigned trailing_word(float x) { return leading_word(x); }

template <class R> ARGAND_INLINE R not_a_number() { return limits<R>::quiet_NaN(); }

/// True for -0 too.
template <class R> ARGAND_INLINE bool has_minus_sign(R x) { return (leading_word(x) & sign_mask) != 0; }

/// -x if the top bit of `word` is set, and x if not.
template <class R> ARGAND_INLINE R flip_sign(R x, unsigned word) {
  return with_leading_word(x, leading_word(x) ^ (word & sign_mask));
}

/// 2^n, which must be a normal number.
template <class R> ARGAND_INLINE R power_of_two(int n) {
  return with_leading_word(R{0}, static_cast<unsigned>(n + exponent_bias<R>) << exponent_shift<R>);
}

/// 2^n as step^2 * rest, which reaches past both ends of the range: |n| may be up to 2.8 times the bias.
template <class R> struct power_in_thirds {
  R step;
  R rest;
};

template <class R> ARGAND_INLINE power_in_thirds<R> in_thirds(int n) {
  const int third = (n * 43 + 64) >> 7;
  return {power_of_two<R>(third), power_of_two<R>(n - 2 * third)};
}

/// x * 2^n for any n, rounded once.
ARGAND_INLINE float scaled(float x, int n) { return ::ldexpf(x, n); }
ARGAND_INLINE double scaled(double x, int n) { return ::ldexp(x, n); }
template <class R> ARGAND_INLINE cartesian<R> scaled(cartesian<R> z, int n) {
  return {scaled(z.re, n), scaled(z.im, n)};
}

/// The exponent of 0: below every other by more than the whole range.
inline constexpr int exponent_of_zero = -10000;

/// floor(log2 x) for a positive normal x.
template <class R> ARGAND_INLINE int normal_exponent_of(R x) {
  return static_cast<int>(leading_word(x) >> exponent_shift<R>) - exponent_bias<R>;
}

/// floor(log2 |x|) for any finite x.
template <class R> ARGAND_INLINE int exponent_of(R x) {
  const int lift = magnitude(x) < 1 ? significand_bits<R> : 0;
  return x == 0 ? exponent_of_zero : normal_exponent_of(magnitude(x) * power_of_two<R>(lift)) - lift;
}

/// The exponent of the larger part.
template <class R> ARGAND_INLINE int exponent_of(cartesian<R> z) {
  return exponent_of(magnitude(z.re) < magnitude(z.im) ? z.im : z.re);
}

} // namespace argand::detail::math
