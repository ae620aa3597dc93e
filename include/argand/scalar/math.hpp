// The elementary functions. Each part of a result is within 4 ulp, and special values follow Annex G of the C standard.
#pragma once

#include <argand/scalar/complex.hpp>
#include <argand/scalar/functors.hpp>
#include <argand/scalar/math/circular.hpp>
#include <argand/scalar/math/evaluate.hpp>
#include <argand/scalar/math/near_one.hpp>
#include <argand/scalar/math/pow.hpp>
#include <argand/scalar/math/sign.hpp>
#include <argand/scalar/math/sqrt.hpp>

namespace argand {

/// Defines argand::name and op::name. A complex argument gives its own type, a real gives what <cmath> gives, and
/// an integer counts as a double.
#define ARGAND_ELEMENTARY_FUNCTION(name)                                                                  \
  template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE detail::inexact_t<T> name(const T& z) {     \
    const auto x = detail::operand<detail::inexact_t<T>>(z);                                              \
    if constexpr (is_complex_v<T>) {                                                                      \
      return complex_cast<T>(detail::math::evaluate<detail::math::complex_##name<detail::part_t<T>>>(x)); \
    } else if constexpr (detail::is_same_v<T, float>) {                                                   \
      return ::name##f(x);                                                                                \
    } else {                                                                                              \
      return ::name(x);                                                                                   \
    }                                                                                                     \
  }                                                                                                       \
  namespace op {                                                                                          \
  ARGAND_FUNCTOR_OF(name);                                                                                \
  }
ARGAND_ELEMENTARY_FUNCTION(exp)
ARGAND_ELEMENTARY_FUNCTION(expm1)
ARGAND_ELEMENTARY_FUNCTION(log)
ARGAND_ELEMENTARY_FUNCTION(log1p)
ARGAND_ELEMENTARY_FUNCTION(log10)
ARGAND_ELEMENTARY_FUNCTION(sqrt)
ARGAND_ELEMENTARY_FUNCTION(sin)
ARGAND_ELEMENTARY_FUNCTION(cos)
ARGAND_ELEMENTARY_FUNCTION(tan)
ARGAND_ELEMENTARY_FUNCTION(sinh)
ARGAND_ELEMENTARY_FUNCTION(cosh)
ARGAND_ELEMENTARY_FUNCTION(tanh)
ARGAND_ELEMENTARY_FUNCTION(asin)
ARGAND_ELEMENTARY_FUNCTION(acos)
ARGAND_ELEMENTARY_FUNCTION(atan)
ARGAND_ELEMENTARY_FUNCTION(asinh)
ARGAND_ELEMENTARY_FUNCTION(acosh)
ARGAND_ELEMENTARY_FUNCTION(atanh)
#undef ARGAND_ELEMENTARY_FUNCTION

/// The modulus, which is infinite if either part is, even beside a NaN.
template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE auto abs(const T& z) {
  const auto x = detail::operand<detail::inexact_t<T>>(z);
  if constexpr (is_complex_v<T>) {
    return detail::math::evaluate<detail::math::complex_abs<detail::part_t<T>>>(x);
  } else {
    return detail::magnitude(x);
  }
}

/// The angle in [-pi, pi]. For a real it is pi if the sign is minus, and 0 if not.
template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE auto arg(const T& z) {
  using part = detail::part_t<detail::inexact_t<T>>;
  const auto x = detail::operand<part>(z);
  if constexpr (is_complex_v<T>) {
    return detail::math::evaluate<detail::math::complex_arg<part>>(x);
  } else {
    const part angle = detail::math::has_minus_sign(x) ? 2 * detail::math::half_pi<part> : 0;
    return detail::is_nan(x) ? x : angle;
  }
}

/// z / |z| in the argument's type, so -1, 0 or 1 for a real or an integer. A zero and a NaN stay what they are, and an
/// infinity gives its direction.
template <class T, detail::if_numbers<T> = 0> ARGAND_INLINE T sign(const T& z) {
  if constexpr (is_complex_v<T>) {
    return complex_cast<T>(
        detail::math::evaluate<detail::math::complex_sign<detail::part_t<T>>>(detail::operand<T>(z)));
  } else if constexpr (cuda::std::is_signed_v<T>) {
    const T unless_positive = z < 0 ? T{-1} : z;
    return z > 0 ? T{1} : unless_positive;
  } else {
    return static_cast<T>(z != T{0});
  }
}

namespace detail {

template <class... T> using if_reals = enable_if_t<(cuda::std::is_arithmetic_v<T> && ...), int>;

/// Z, or argand::complex at the precision of T if Z is void.
template <class Z, class T> struct chosen_complex {
  static_assert(is_complex_v<Z>, "argand: the template argument of polar and cis is the complex type to return");
  using type = remove_cv_t<Z>;
};
template <class T> struct chosen_complex<void, T> {
  using type = complex<inexact_t<T>>;
};

ARGAND_INLINE float real_pow(float x, float y) { return ::powf(x, y); }
ARGAND_INLINE double real_pow(double x, double y) { return ::pow(x, y); }

} // namespace detail

/// radius * (cos angle + i sin angle), as a Z or else as an argand::complex. It is computed in the higher of the
/// arguments' precision and Z's, so a double angle keeps its digits.
template <class Z = void, class A, class B, detail::if_reals<A, B> = 0>
ARGAND_INLINE auto polar(const A& radius, const B& angle) {
  using result = typename detail::chosen_complex<Z, detail::common_t<A, B>>::type;
  using part = detail::part_t<detail::common_t<result, detail::common_t<A, B>>>;
  return complex_cast<result>(
      detail::math::evaluate<detail::math::complex_polar<part>>(static_cast<part>(radius), static_cast<part>(angle)));
}

/// cos angle + i sin angle. The type and the precision are as for polar.
template <class Z = void, class T, detail::if_reals<T> = 0> ARGAND_INLINE auto cis(const T& angle) {
  using result = typename detail::chosen_complex<Z, T>::type;
  using part = detail::part_t<detail::common_t<result, T>>;
  return complex_cast<result>(detail::math::evaluate<detail::math::complex_cis<part>>(static_cast<part>(angle)));
}

/// The principal value of base^exponent in the promotion of the two, within 4 (1 + |exponent log base|) ulp of its
/// modulus. Whole exponents up to 64 in size go by multiplication, and anything to the power 0 is 1.
template <class A, class B, detail::if_numbers<A, B> = 0> ARGAND_INLINE auto pow(const A& base, const B& exponent) {
  using result = detail::inexact_t<detail::common_t<A, B>>;
  using part = detail::part_t<result>;
  auto z = detail::operand<result>(base);
  auto w = detail::operand<result>(exponent);
  if constexpr (is_complex_v<result>) {
    return complex_cast<result>(
        detail::math::evaluate<detail::math::complex_pow<part, decltype(z), decltype(w)>>(z, w));
  } else if constexpr (cuda::std::is_integral_v<B>) { // Rounding a large exponent would lose its parity.
    return detail::copy_sign(detail::real_pow(detail::magnitude(z), w), exponent % 2 == 0 ? part{1} : z);
  } else {
    return detail::real_pow(z, w);
  }
}

namespace op {

ARGAND_FUNCTOR_OF(abs);
ARGAND_FUNCTOR_OF(arg);
ARGAND_FUNCTOR_OF(sign);
ARGAND_FUNCTOR_OF(polar);
ARGAND_FUNCTOR_OF(cis);
ARGAND_FUNCTOR_OF(pow);

} // namespace op
} // namespace argand
