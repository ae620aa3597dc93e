// Errors, measured against the C library's long double functions.
#pragma once

#include "samples.hpp"

#include <complex>
#include <string>

namespace math_test {

using wide = std::complex<long double>;

inline constexpr double ulp_bound = 4;

/// f(z, w) with at least 11 bits more than a double has.
template <class R> wide reference(function f, const arguments<R>& at);

/// The error of the worse part in ulp, or for a power that of the whole in units of (1 + |w log z|) ulp of the
/// modulus. Where over a bit of expm1's real part cancels, its unit is the modulus's ulp too. The error is infinite for
/// a wrong NaN. Errors up to `forgiven` do not count.
template <class R> double error_of(function f, const arguments<R>& at, point<R> result, wide expected, R forgiven = 0);

/// Whether each zero has the sign that is due. None is due for a quotient, a power, or the real part of log1p and
/// expm1.
template <class R> bool has_right_signs(function f, point<R> result, wide expected);

/// Whether `result` is one that Annex G of the C standard allows. Not for powers, where it leaves nearly all open.
template <class R> bool follows_annex_g(function f, const arguments<R>& at, point<R> result);

/// The call and both results, in hexadecimal.
template <class R> std::string describe(function f, const arguments<R>& at, point<R> result);

} // namespace math_test
