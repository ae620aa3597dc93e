#include "reference.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>
#include <sstream>

namespace math_test {

template <> struct polar_form<wide> {
  static wide make(long double radius, long double angle) {
    return {radius * std::cos(angle), (angle == 0 ? std::copysign(1.0L, radius) : radius) * std::sin(angle)};
  }
};

static_assert(LDBL_MANT_DIG >= 64, "the reference needs a long double that is wider than double");
#if LDBL_MANT_DIG >= 113
using quad = long double;
#else
using quad = __float128;
#endif

template <> struct extras<wide> {
  static wide sign(wide z) {
    if (std::isinf(std::abs(z)) && !std::isnan(z.real()) && !std::isnan(z.imag())) {
      z = {std::copysign(std::isinf(z.real()) ? 1.0L : 0.0L, z.real()),
           std::copysign(std::isinf(z.imag()) ? 1.0L : 0.0L, z.imag())};
    }
    return z == wide{} ? z : z / std::sqrt(std::norm(z));
  }

  /// The terms of the real part of expm1.
  static std::pair<long double, long double> terms(wide z) {
    const long double sine = std::sin(z.imag() / 2);
    return {std::expm1(z.real()) * std::cos(z.imag()), -2 * sine * sine};
  }

  static wide expm1(wide z) {
    const wide whole = std::exp(z);
    const auto [first, second] = terms(z);
    return {std::isfinite(first + second) ? first + second : whole.real() - 1, whole.imag()};
  }

  // The three terms of |1 + z|^2 - 1 are exact in quadruple precision, and the first sum's error is carried on.
  static wide log1p(wide z) {
    const wide whole = std::log(wide(1 + z.real(), z.imag()));
    if (!(std::abs(whole.real()) < 1)) {
      return whole;
    }
    const quad x = z.real();
    const quad y = z.imag();
    const quad sum = 2 * x + x * x;
    const quad lost = (2 * x - sum) + x * x;
    return {std::log1p(static_cast<long double>((sum + y * y) + lost)) / 2, whole.imag()};
  }
};

namespace {

constexpr double wrong = std::numeric_limits<double>::infinity();

bool is_finite(wide z) { return std::isfinite(z.real()) && std::isfinite(z.imag()); }
bool is_infinite(wide z) { return std::isinf(z.real()) || std::isinf(z.imag()); }

/// The products of doubles are exact in quadruple precision, so the plain formula loses nothing.
wide exact_quotient(wide z, wide w) {
  const quad a = z.real();
  const quad b = z.imag();
  const quad c = w.real();
  const quad d = w.imag();
  const quad norm = c * c + d * d;
  return {static_cast<long double>((a * c + b * d) / norm), static_cast<long double>((b * c - a * d) / norm)};
}

/// The operands as f reads them.
template <class R> std::pair<wide, wide> operands(function f, const arguments<R>& at) {
  const bool is_z_real = f == function::divide_real || f == function::pow_real_base;
  const bool is_w_real = f == function::pow_real || f == function::pow_int;
  return {{at.z.re, is_z_real ? 0 : at.z.im}, {at.w.re, is_w_real ? 0 : at.w.im}};
}

template <class R> long double ulp_at(long double x) {
  using limits = std::numeric_limits<R>;
  return std::scalbn(1.0L, std::max(std::ilogb(x), limits::min_exponent - 1) - (limits::digits - 1));
}

/// An overflow counts as the value just past the largest.
template <class R> long double saturated(long double x) {
  const long double limit = std::scalbn(1.0L, std::numeric_limits<R>::max_exponent);
  return std::clamp(x, -limit, limit);
}

template <class R> double part_error(R result, long double expected, R forgiven) {
  if (std::isnan(result) || std::isnan(expected)) {
    return std::isnan(result) && std::isnan(expected) ? 0 : wrong;
  }
  const long double target = saturated<R>(expected);
  const long double distance = std::abs(saturated<R>(result) - target);
  const long double unit = ulp_at<R>(std::min<long double>(std::abs(target), std::numeric_limits<R>::max()));
  return static_cast<double>(std::max(distance - forgiven, 0.0L) / unit);
}

template <class R> double power_error(wide z, wide w, point<R> result, wide expected, R forgiven) {
  if (!is_finite(expected)) {
    return is_infinite({result.re, result.im}) ? 0 : wrong;
  }
  const long double distance = std::hypot(saturated<R>(result.re) - saturated<R>(expected.real()),
                                          saturated<R>(result.im) - saturated<R>(expected.imag()));
  if (std::isnan(distance)) {
    return wrong;
  }
  const long double unit = ulp_at<R>(std::abs(expected)) * (1 + std::abs(w * std::log(z)));
  return static_cast<double>(std::max(distance - 2 * forgiven, 0.0L) / unit);
}

/// G.5.1 fixes only whether the quotient is an infinity or a zero.
bool is_allowed_quotient(wide z, wide w, wide result) {
  if (is_finite(z) && is_infinite(w)) {
    return result == wide{};
  }
  if ((is_infinite(z) && is_finite(w)) || (w == wide{} && is_finite(z) && z != wide{})) {
    return is_infinite(result);
  }
  return std::isnan(result.real()) || std::isnan(result.imag());
}

/// Where G.6 gives a part of the result but leaves its sign open.
bool has_open_sign(function f, wide z, wide expected) {
  const bool has_nan = std::isnan(expected.real()) || std::isnan(expected.imag());
  switch (f) {
  case function::exp:
  case function::expm1:
  case function::tanh:
    return std::isinf(z.real()) && !std::isfinite(z.imag());
  case function::tan:
    return std::isinf(z.imag()) && !std::isfinite(z.real());
  case function::sinh:
  case function::cosh:
  case function::sin:
  case function::cos:
    return has_nan;
  case function::acosh:
    return std::isnan(z.imag()) && z.real() == 0;
  case function::sqrt:
  case function::acos:
  case function::asin:
  case function::atan:
    return std::isinf(z.real()) && std::isnan(z.imag());
  case function::asinh:
  case function::atanh:
    return std::isnan(z.real()) && std::isinf(z.imag());
  default:
    return false;
  }
}

} // namespace

template <class R> wide reference(function f, const arguments<R>& at) {
  const auto [z, w] = operands(f, at);
  if (is_division(f)) {
    return exact_quotient(z, w);
  }
  return is_power(f) ? std::exp(w * std::log(z)) : apply(f, z, w);
}

template <class R> double error_of(function f, const arguments<R>& at, point<R> result, wide expected, R forgiven) {
  if (is_power(f)) {
    const auto [z, w] = operands(f, at);
    return power_error(z, w, result, expected, forgiven);
  }
  if (f == function::expm1) {
    const auto [first, second] = extras<wide>::terms(operands(f, at).first);
    if (std::abs(first + second) < std::abs(second) / 2) {
      const long double distance = std::max(std::abs(result.re - expected.real()) - forgiven, 0.0L);
      return std::max(static_cast<double>(distance / ulp_at<R>(std::abs(expected))),
                      part_error(result.im, expected.imag(), forgiven));
    }
  }
  return std::max(part_error(result.re, expected.real(), forgiven), part_error(result.im, expected.imag(), forgiven));
}

template <class R> bool has_right_signs(function f, point<R> result, wide expected) {
  const auto agrees = [](R part, long double target) {
    return part != 0 || std::signbit(part) == std::signbit(target);
  };
  const bool is_difference = f == function::expm1 || f == function::log1p;
  return is_division(f) || is_power(f) ||
         ((is_difference || agrees(result.re, expected.real())) && agrees(result.im, expected.imag()));
}

template <class R> bool follows_annex_g(function f, const arguments<R>& at, point<R> result) {
  const auto [z, w] = operands(f, at);
  if (is_division(f) && (!is_finite(z) || !is_finite(w) || w == wide{})) {
    return is_allowed_quotient(z, w, {result.re, result.im});
  }
  wide expected = reference(f, at);
  if (has_open_sign(f, z, expected)) {
    expected = {std::copysign(expected.real(), result.re), std::copysign(expected.imag(), result.im)};
  }
  const auto is_exact_where_due = [&](R part, long double target) {
    return (target != 0 && !std::isinf(target)) || part == target;
  };
  return error_of(f, at, result, expected) <= ulp_bound && has_right_signs(f, result, expected) &&
         is_exact_where_due(result.re, expected.real()) && is_exact_where_due(result.im, expected.imag());
}

template <class R> std::string describe(function f, const arguments<R>& at, point<R> result) {
  const wide expected = reference(f, at);
  std::ostringstream text;
  text << std::hexfloat << name_of(f) << " of (" << at.z.re << ", " << at.z.im << ")";
  if (is_division(f) || is_power(f)) {
    text << " and (" << at.w.re << ", " << at.w.im << ")";
  }
  text << " is (" << result.re << ", " << result.im << "), not (" << static_cast<R>(expected.real()) << ", "
       << static_cast<R>(expected.imag()) << ")";
  return text.str();
}

#define MATH_INSTANTIATE(R)                                                   \
  template wide reference(function, const arguments<R>&);                     \
  template double error_of(function, const arguments<R>&, point<R>, wide, R); \
  template bool has_right_signs(function, point<R>, wide);                    \
  template bool follows_annex_g(function, const arguments<R>&, point<R>);     \
  template std::string describe(function, const arguments<R>&, point<R>);
MATH_INSTANTIATE(float)
MATH_INSTANTIATE(double)

} // namespace math_test
