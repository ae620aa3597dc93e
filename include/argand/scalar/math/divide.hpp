// Division by a complex value: a conj(b) / |b|^2, with numerators that survive cancellation.
#pragma once

#include <argand/scalar/math/evaluate.hpp>
#include <argand/scalar/math/real/double_word.hpp>

namespace argand::detail::math {

/// numerator / norm, given the reciprocal of norm. The correction is subtracted, which keeps the sign of a zero.
template <class R> ARGAND_INLINE R part_of_quotient(double_word<R> numerator, R norm, R inverse) {
  const R guess = rounded(numerator) * inverse;
  return exact_fma(-(exact_fma(guess, norm, -numerator.high) - numerator.low), inverse, guess);
}

/// (a * c + b * d) / |divisor|^2 for any finite operands, with the exponents kept apart as integers.
template <class R> ARGAND_RARE R rescaled_part_of_quotient(R a, R b, cartesian<R> divisor) {
  const int c_exponent = exponent_of(divisor.re);
  const int d_exponent = exponent_of(divisor.im);
  const int top = larger(exponent_of(a) + c_exponent, exponent_of(b) + d_exponent);
  const auto numerator = sum_of_products(scaled(a, c_exponent - top), scaled(divisor.re, -c_exponent),
                                         scaled(b, d_exponent - top), scaled(divisor.im, -d_exponent));
  const int size = larger(c_exponent, d_exponent);
  const R norm = squared_modulus(scaled(divisor, -size));
  return scaled(part_of_quotient(numerator, norm, reciprocal(norm)), top - 2 * size);
}

/// An infinite z, shrunk to parts that are 0 or 1 with z's signs.
template <class R> ARGAND_INLINE cartesian<R> direction_of_infinity(cartesian<R> z) {
  return {copy_sign(is_infinite(z.re) ? R{1} : R{0}, z.re), copy_sign(is_infinite(z.im) ? R{1} : R{0}, z.im)};
}

template <class R> ARGAND_RARE cartesian<R> rare_quotient(cartesian<R> a, cartesian<R> b) {
  if (is_zero(b)) {
    const R factor = copy_sign(infinity<R>(), b.re);
    return {a.re * factor, a.im * factor};
  }
  if (is_finite(a) && is_finite(b)) {
    return {rescaled_part_of_quotient(a.re, a.im, b), rescaled_part_of_quotient(a.im, -a.re, b)};
  }
  // Only the direction of a conj(b) is left to find.
  R size = not_a_number<R>();
  if (is_infinite(a) && is_finite(b)) {
    a = direction_of_infinity(a);
    size = infinity<R>();
  } else if (is_finite(a) && is_infinite(b)) {
    b = direction_of_infinity(b);
    a = {a.re / 2, a.im / 2}; // An infinite sum times 0 would be NaN.
    size = 0;
  }
  return {size * (a.re * b.re + a.im * b.im), size * (a.im * b.re - a.re * b.im)};
}

/// Whether a * b and its rounding error escape underflow.
template <class R> ARGAND_INLINE bool is_intact(R a, R b) {
  return !all_hold(a != 0, b != 0, magnitude(a * b) < ordinary_min<R>);
}

template <class R> ARGAND_INLINE cartesian<R> run_time_quotient(cartesian<R> a, cartesian<R> b) {
  const auto re = sum_of_products(a.re, b.re, a.im, b.im);
  const auto im = sum_of_products(a.im, b.re, -a.re, b.im);
  const R norm = squared_modulus(b);
  const R inverse = reciprocal(norm);
  cartesian<R> result{part_of_quotient(re, norm, inverse), part_of_quotient(im, norm, inverse)};
  // An overflow anywhere leaves a NaN in the result, so one comparison finds that and too large a divisor.
  const auto least = size_key(ordinary_min<R>);
  const auto witness = exact_fma(size_key(result.re), size_key(result.im), size_key(norm));
  const bool is_in_range = all_hold(size_key(norm) >= least, witness < size_key(ordinary_max<R>));
  if (!all_hold(is_in_range, size_key(re.high) >= least, size_key(im.high) >= least)) {
    // A small numerator may be a true zero, which is common: z / z, or a quotient of reals.
    if (!all_hold(is_in_range, is_intact(a.re, b.re), is_intact(a.im, b.im), is_intact(a.im, b.re),
                  is_intact(a.re, b.im))) {
      result = rare_quotient(a, b);
    }
  }
  return result;
}

/// a * b and its rounding error without a fused multiply-add, which a constant expression lacks (Veltkamp, Dekker).
template <class R> constexpr ARGAND_INLINE double_word<R> constant_product(R a, R b) {
  constexpr R splitter = by_precision<R>(0x1p12F, 0x1p27) + 1;
  const R a_head = a * splitter - (a * splitter - a);
  const R b_head = b * splitter - (b * splitter - b);
  const R a_tail = a - a_head;
  const R b_tail = b - b_head;
  return {a * b, (((a_head * b_head - a * b) + a_head * b_tail) + a_tail * b_head) + a_tail * b_tail};
}

template <class R> constexpr ARGAND_INLINE R constant_sum_of_products(R a, R b, R c, R d) {
  const auto first = constant_product(a, b);
  const auto second = constant_product(c, d);
  const R sum = first.high + second.high;
  const R from_second = sum - first.high;
  const R lost = (first.high - (sum - from_second)) + (second.high - from_second);
  return (sum + first.low) + (second.low + lost);
}

/// Whether x is 0, or so near 1 that no product of two such values leaves the ordinary range.
template <class R> constexpr ARGAND_INLINE bool is_moderate(R x) {
  constexpr R limit = by_precision<R>(0x1p50F, 0x1p480);
  const R size = x < 0 ? -x : x;
  return size == 0 || (size >= 1 / limit && size <= limit);
}

} // namespace argand::detail::math

namespace argand::detail {

/// a / b. It is a constant expression if every part is moderate and b is not 0.
template <class R> constexpr ARGAND_INLINE cartesian<R> complex_quotient(cartesian<R> a, cartesian<R> b) {
  if (__builtin_is_constant_evaluated() && math::is_moderate(a.re) && math::is_moderate(a.im) &&
      math::is_moderate(b.re) && math::is_moderate(b.im)) {
    const R norm = math::constant_sum_of_products(b.re, b.re, b.im, b.im);
    return {math::constant_sum_of_products(a.re, b.re, a.im, b.im) / norm,
            math::constant_sum_of_products(a.im, b.re, -a.re, b.im) / norm};
  }
  return math::evaluate<math::run_time_quotient<R>>(a, b);
}

template <class R> constexpr ARGAND_INLINE cartesian<R> complex_quotient(R a, cartesian<R> b) {
  return complex_quotient(cartesian<R>{a, 0}, b);
}

} // namespace argand::detail
