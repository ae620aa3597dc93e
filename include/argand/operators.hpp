// The global operators on cuComplex and cuDoubleComplex, which are float2 and double2.
//
// They are plain functions that take their operands by value, for two reasons. Thrust's proxy references convert
// to them. And beside a foreign component-wise operator on float2 they make `a * b` ambiguous, where a template
// would silently lose.
//
// A compiler lists all of them whenever it finds no operator for some unrelated type. To keep that list short, no
// macro makes them, each has a short line, and `#line` leaves GCC and Clang no source text to quote.
#pragma once

#include <argand/scalar/complex.hpp>
#include <argand/scalar/functors.hpp>

namespace argand::detail {

template <class Z, class T> constexpr ARGAND_INLINE Z& assign(Z& target, const T& value) {
  return target = complex_cast<Z>(value);
}

} // namespace argand::detail

// A real or an integer converts to the complex operand's precision, so that `z = z * 0.5` compiles for cuComplex.
inline namespace argand_global {
// clang-format off
#line 1 "<argand operators>"
constexpr ARGAND_INLINE
float2 operator+(float2 a, float2 b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
float2 operator+(float2 a, float b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
float2 operator+(float a, float2 b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator+(float2 a, double2 b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator+(double2 a, float2 b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator+(double2 a, double2 b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator+(double2 a, double b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator+(double a, double2 b) { return argand::op::plus{}(a, b); }
constexpr ARGAND_INLINE
float2& operator+=(float2& a, float2 b) { return argand::detail::assign(a, a + b); }
constexpr ARGAND_INLINE
float2& operator+=(float2& a, float b) { return argand::detail::assign(a, a + b); }
constexpr ARGAND_INLINE
float2& operator+=(float2& a, double2 b) { return argand::detail::assign(a, a + b); }
constexpr ARGAND_INLINE
double2& operator+=(double2& a, float2 b) { return argand::detail::assign(a, a + b); }
constexpr ARGAND_INLINE
double2& operator+=(double2& a, double2 b) { return argand::detail::assign(a, a + b); }
constexpr ARGAND_INLINE
double2& operator+=(double2& a, double b) { return argand::detail::assign(a, a + b); }

constexpr ARGAND_INLINE
float2 operator-(float2 a, float2 b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
float2 operator-(float2 a, float b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
float2 operator-(float a, float2 b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator-(float2 a, double2 b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator-(double2 a, float2 b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator-(double2 a, double2 b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator-(double2 a, double b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
double2 operator-(double a, double2 b) { return argand::op::minus{}(a, b); }
constexpr ARGAND_INLINE
float2& operator-=(float2& a, float2 b) { return argand::detail::assign(a, a - b); }
constexpr ARGAND_INLINE
float2& operator-=(float2& a, float b) { return argand::detail::assign(a, a - b); }
constexpr ARGAND_INLINE
float2& operator-=(float2& a, double2 b) { return argand::detail::assign(a, a - b); }
constexpr ARGAND_INLINE
double2& operator-=(double2& a, float2 b) { return argand::detail::assign(a, a - b); }
constexpr ARGAND_INLINE
double2& operator-=(double2& a, double2 b) { return argand::detail::assign(a, a - b); }
constexpr ARGAND_INLINE
double2& operator-=(double2& a, double b) { return argand::detail::assign(a, a - b); }

constexpr ARGAND_INLINE
float2 operator*(float2 a, float2 b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
float2 operator*(float2 a, float b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
float2 operator*(float a, float2 b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
double2 operator*(float2 a, double2 b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
double2 operator*(double2 a, float2 b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
double2 operator*(double2 a, double2 b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
double2 operator*(double2 a, double b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
double2 operator*(double a, double2 b) { return argand::op::multiplies{}(a, b); }
constexpr ARGAND_INLINE
float2& operator*=(float2& a, float2 b) { return argand::detail::assign(a, a * b); }
constexpr ARGAND_INLINE
float2& operator*=(float2& a, float b) { return argand::detail::assign(a, a * b); }
constexpr ARGAND_INLINE
float2& operator*=(float2& a, double2 b) { return argand::detail::assign(a, a * b); }
constexpr ARGAND_INLINE
double2& operator*=(double2& a, float2 b) { return argand::detail::assign(a, a * b); }
constexpr ARGAND_INLINE
double2& operator*=(double2& a, double2 b) { return argand::detail::assign(a, a * b); }
constexpr ARGAND_INLINE
double2& operator*=(double2& a, double b) { return argand::detail::assign(a, a * b); }

constexpr ARGAND_INLINE
float2 operator/(float2 a, float2 b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
float2 operator/(float2 a, float b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
float2 operator/(float a, float2 b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
double2 operator/(float2 a, double2 b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
double2 operator/(double2 a, float2 b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
double2 operator/(double2 a, double2 b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
double2 operator/(double2 a, double b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
double2 operator/(double a, double2 b) { return argand::op::divides{}(a, b); }
constexpr ARGAND_INLINE
float2& operator/=(float2& a, float2 b) { return argand::detail::assign(a, a / b); }
constexpr ARGAND_INLINE
float2& operator/=(float2& a, float b) { return argand::detail::assign(a, a / b); }
constexpr ARGAND_INLINE
float2& operator/=(float2& a, double2 b) { return argand::detail::assign(a, a / b); }
constexpr ARGAND_INLINE
double2& operator/=(double2& a, float2 b) { return argand::detail::assign(a, a / b); }
constexpr ARGAND_INLINE
double2& operator/=(double2& a, double2 b) { return argand::detail::assign(a, a / b); }
constexpr ARGAND_INLINE
double2& operator/=(double2& a, double b) { return argand::detail::assign(a, a / b); }

constexpr ARGAND_INLINE
bool operator==(float2 a, float2 b) { return argand::op::equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator==(float2 a, float b) { return argand::op::equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator==(float a, float2 b) { return argand::op::equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator==(float2 a, double2 b) { return argand::op::equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator==(double2 a, float2 b) { return argand::op::equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator==(double2 a, double2 b) { return argand::op::equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator==(double2 a, double b) { return argand::op::equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator==(double a, double2 b) { return argand::op::equal_to{}(a, b); }

constexpr ARGAND_INLINE
bool operator!=(float2 a, float2 b) { return argand::op::not_equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator!=(float2 a, float b) { return argand::op::not_equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator!=(float a, float2 b) { return argand::op::not_equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator!=(float2 a, double2 b) { return argand::op::not_equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator!=(double2 a, float2 b) { return argand::op::not_equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator!=(double2 a, double2 b) { return argand::op::not_equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator!=(double2 a, double b) { return argand::op::not_equal_to{}(a, b); }
constexpr ARGAND_INLINE
bool operator!=(double a, double2 b) { return argand::op::not_equal_to{}(a, b); }

constexpr ARGAND_INLINE
float2 operator+(float2 z) { return z; }
constexpr ARGAND_INLINE
float2 operator-(float2 z) { return argand::op::negate{}(z); }
constexpr ARGAND_INLINE
double2 operator+(double2 z) { return z; }
constexpr ARGAND_INLINE
double2 operator-(double2 z) { return argand::op::negate{}(z); }

// thrust::complex compares with any other operand as with a real. These make that an error.
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator==(const float2&, const Z<R>&) = delete;
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator==(const Z<R>&, const float2&) = delete;
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator==(const double2&, const Z<R>&) = delete;
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator==(const Z<R>&, const double2&) = delete;
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator!=(const float2&, const Z<R>&) = delete;
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator!=(const Z<R>&, const float2&) = delete;
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator!=(const double2&, const Z<R>&) = delete;
template <template <class> class Z, class R, class = argand::detail::if_other_complex<Z<R>>>
bool operator!=(const Z<R>&, const double2&) = delete;
// clang-format on
} // namespace argand_global
