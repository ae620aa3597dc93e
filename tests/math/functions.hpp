// Every function under one signature, so that one loop can test or time them all, for any library.
#pragma once

#include <argand/scalar/math.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

// X(name, expression in z and w). The calls are unqualified, so they find the library that z's type belongs to.
#define MATH_FUNCTIONS(X)            \
  X(divide, z / w)                   \
  X(divide_real, z.real() / w)       \
  X(abs, abs(z))                     \
  X(arg, arg(z))                     \
  X(polar, polar_like(z))            \
  X(sign, extras<Z>::sign(z))        \
  X(exp, exp(z))                     \
  X(expm1, extras<Z>::expm1(z))      \
  X(log, log(z))                     \
  X(log1p, extras<Z>::log1p(z))      \
  X(log10, log10(z))                 \
  X(sqrt, sqrt(z))                   \
  X(sin, sin(z))                     \
  X(cos, cos(z))                     \
  X(tan, tan(z))                     \
  X(sinh, sinh(z))                   \
  X(cosh, cosh(z))                   \
  X(tanh, tanh(z))                   \
  X(asin, asin(z))                   \
  X(acos, acos(z))                   \
  X(atan, atan(z))                   \
  X(asinh, asinh(z))                 \
  X(acosh, acosh(z))                 \
  X(atanh, atanh(z))                 \
  X(pow, pow(z, w))                  \
  X(pow_real_base, pow(z.real(), w)) \
  X(pow_real, pow(z, w.real()))      \
  X(pow_int, pow(z, static_cast<int>(w.real())))

namespace math_test {

#define MATH_ENUMERATOR(name, expression) name,
enum class function : unsigned char { MATH_FUNCTIONS(MATH_ENUMERATOR) };
#undef MATH_ENUMERATOR

#define MATH_QUALIFIED(name, expression) function::name,
inline constexpr std::array all_functions{MATH_FUNCTIONS(MATH_QUALIFIED)};
#undef MATH_QUALIFIED

inline std::string_view name_of(function f) {
#define MATH_NAME(name, expression) #name,
  constexpr std::array names{MATH_FUNCTIONS(MATH_NAME)};
#undef MATH_NAME
  return names.at(static_cast<std::size_t>(f));
}

constexpr bool is_division(function f) { return f <= function::divide_real; }
constexpr bool is_power(function f) { return f >= function::pow; }

/// How Z's library makes a Z from a radius and an angle. Reals do not lead a call to it.
template <class Z> struct polar_form {
  template <class R> static ARGAND_INLINE Z make(R radius, R angle) { return argand::polar<Z>(radius, angle); }
};

template <class Z> ARGAND_INLINE Z polar_like(const Z& z) {
  return polar_form<Z>::make(z.real() < 0 ? -z.real() : z.real(), z.imag());
}

/// The functions that only argand has. For another library they are what its users would write.
template <class Z> struct extras {
  static ARGAND_INLINE Z sign(const Z& z) { return z / abs(z); }
  static ARGAND_INLINE Z expm1(const Z& z) { return exp(z) - typename Z::value_type{1}; }
  static ARGAND_INLINE Z log1p(const Z& z) { return log(z + typename Z::value_type{1}); }
};
template <class R> struct extras<argand::complex<R>> {
  static ARGAND_INLINE auto sign(argand::complex<R> z) { return argand::op::sign{}(z); }
  static ARGAND_INLINE auto expm1(argand::complex<R> z) { return argand::op::expm1{}(z); }
  static ARGAND_INLINE auto log1p(argand::complex<R> z) { return argand::op::log1p{}(z); }
};

template <function F> using function_constant = std::integral_constant<function, F>;

#define MATH_OVERLOAD(name, expression)                                                                  \
  template <class Z>                                                                                     \
  ARGAND_INLINE auto apply(function_constant<function::name>, const Z& z, [[maybe_unused]] const Z& w) { \
    return expression;                                                                                   \
  }
MATH_FUNCTIONS(MATH_OVERLOAD)
#undef MATH_OVERLOAD

/// f(z, w). A real result becomes the real part.
template <class Z> ARGAND_HOST_DEVICE Z apply(function f, const Z& z, const Z& w) {
#define MATH_CASE(name, expression) \
  case function::name:              \
    return Z(apply(function_constant<function::name>{}, z, w));
  switch (f) { MATH_FUNCTIONS(MATH_CASE) }
#undef MATH_CASE
  return z;
}

} // namespace math_test
