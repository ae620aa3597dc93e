// Arithmetic that carries its rounding error along, so that a formula of many steps rounds about once.
#pragma once

#include <argand/scalar/math/real/arithmetic.hpp>

namespace argand::detail::math {

template <class R> ARGAND_INLINE R rounded(double_word<R> x) { return x.high + x.low; }

/// a + b and its rounding error, exactly, if |a| >= |b| or a is a multiple of b's last place (Dekker).
template <class R> ARGAND_INLINE double_word<R> ordered_sum(R a, R b) {
  const R sum = unfused_sum(a, b);
  return {sum, unfused_sum(a - sum, b)};
}

/// The same value, with a low word within the last place of the high one.
template <class R> ARGAND_INLINE double_word<R> normalised(double_word<R> x) { return ordered_sum(x.high, x.low); }

template <class R> ARGAND_INLINE double_word<R> wide_product(R a, R b) {
  const R product = lone_product(a, b);
  return {product, exact_fma(a, b, -product)};
}

template <class R> ARGAND_INLINE double_word<R> wide_product(double_word<R> a, double_word<R> b) {
  const auto product = wide_product(a.high, b.high);
  return {product.high, exact_fma(a.high, b.low, exact_fma(a.low, b.high, product.low))};
}

/// a * b + c * d to u, however much cancels (Kahan). A zero has the sign that the plain formula gives it.
template <class R> ARGAND_INLINE double_word<R> sum_of_products(R a, R b, R c, R d) {
  const R second = lone_product(c, d);
  return {exact_fma(a, b, second), -exact_fma(-c, d, second)};
}

/// a / b, given b's reciprocal. The remainder of a first quotient corrects it.
template <class R> ARGAND_INLINE R quotient(R a, R b, R inverse) {
  const R guess = a * inverse;
  return exact_fma(exact_fma(-guess, b, a), inverse, guess);
}

/// 1 / x, for a normalised and ordinary x.
template <class R> ARGAND_INLINE double_word<R> wide_reciprocal(double_word<R> x) {
  const R guess = reciprocal(x.high);
  return {guess, exact_fma(-x.low, guess, exact_fma(-x.high, guess, R{1})) * guess};
}

/// a * b, rounded about once.
template <class R> ARGAND_INLINE R product_of(double_word<R> a, double_word<R> b) {
  return exact_fma(a.high, b.high, exact_fma(a.high, b.low, a.low * b.high));
}

/// |z|^2 to 2 u.
template <class R> ARGAND_INLINE R squared_modulus(cartesian<R> z) {
  return exact_fma(z.re, z.re, lone_product(z.im, z.im));
}

} // namespace argand::detail::math
