// Conversion of values between number types.
#pragma once

#include <argand/scalar/promotion.hpp>

#include <cuda/std/limits>

namespace argand {
namespace detail {

/// Truncates, and gives the nearest integer of the type to a real beyond its range, and 0 to a NaN. C++ leaves those
/// undefined, and CPUs and GPUs differ on them.
template <class Integer, class R> constexpr ARGAND_INLINE Integer saturated(R x) {
  constexpr Integer least = cuda::std::numeric_limits<Integer>::min();
  constexpr Integer most = cuda::std::numeric_limits<Integer>::max();
  constexpr Integer half_beyond = most / 2 + 1; // A power of two, which R holds exactly.
  if (x >= 2 * static_cast<R>(half_beyond)) {
    return most;
  }
  if (x > static_cast<R>(least)) {
    return static_cast<Integer>(x);
  }
  return x <= static_cast<R>(least) ? least : Integer{0};
}

} // namespace detail

/// Converts between any two complex types, or from a real or an integer. Each part is rounded once. A real becomes an
/// integer by truncation: out of range it saturates, and a NaN gives 0.
template <class To, class From, detail::if_numbers<To, From> = 0>
constexpr ARGAND_INLINE detail::remove_cv_t<To> complex_cast(const From& value) {
  using target = detail::remove_cv_t<To>;
  using source = detail::remove_cv_t<From>;
  using part = detail::part_t<To>;
  static_assert(sizeof(detail::part_t<From>) != 0); // Refuses long double.
  if constexpr (detail::is_same_v<target, source>) {
    return value;
  } else if constexpr (!is_complex_v<From>) {
    if constexpr (is_complex_v<To>) {
      return complex_traits<target>::make(static_cast<part>(value), part{0});
    } else if constexpr (detail::is_precision_v<source> && cuda::std::is_integral_v<target> &&
                         !detail::is_same_v<target, bool>) {
      return detail::saturated<target>(value);
    } else {
      return static_cast<target>(value);
    }
  } else if constexpr (is_complex_v<To>) {
    return complex_traits<target>::make(static_cast<part>(complex_traits<source>::real(value)),
                                        static_cast<part>(complex_traits<source>::imag(value)));
  } else {
    static_assert(detail::never<To>, "argand: a complex value does not convert to a real; take real(z) or abs(z)");
    return {};
  }
}

namespace detail {

/// The form in which a T is computed with: cartesian if it is complex, and itself if not.
template <class T> using working_t = remove_cv_t<in_family_t<T, cartesian>>;

/// `value` in working form, at the precision of `Result`. A real stays real, so it has no zero part to
/// cost a multiplication or to spoil a signed zero.
template <class Result, class T> constexpr ARGAND_INLINE auto operand(const T& value) {
  using part = part_t<Result>;
  return complex_cast<conditional_t<is_complex_v<T>, cartesian<part>, part>>(value);
}

} // namespace detail
} // namespace argand
