// + - * / and ==, written once for every pair of number types.
#pragma once

#include <argand/scalar/complex_cast.hpp>
#include <argand/scalar/math/divide.hpp>
#include <argand/scalar/multiply.hpp>

namespace argand::detail {

// Each rule takes two operands of one precision, in working form.
namespace rule {

struct add {
  template <class R> static constexpr ARGAND_INLINE auto apply(R a, R b) { return a + b; }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, R b) { return {a.re + b, a.im}; }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(R a, cartesian<R> b) { return apply(b, a); }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, cartesian<R> b) {
    return {a.re + b.re, a.im + b.im};
  }
};

struct subtract {
  template <class R> static constexpr ARGAND_INLINE auto apply(R a, R b) { return a - b; }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, R b) { return {a.re - b, a.im}; }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(R a, cartesian<R> b) {
    return {a - b.re, -b.im};
  }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, cartesian<R> b) {
    return {a.re - b.re, a.im - b.im};
  }
};

struct multiply {
  template <class R> static constexpr ARGAND_INLINE auto apply(R a, R b) {
    // Two uint16_t would otherwise multiply as ints, and overflow.
    return static_cast<conditional_t<cuda::std::is_unsigned_v<R> && sizeof(R) < sizeof(unsigned), unsigned, R>>(a) * b;
  }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, R b) {
    return {a.re * b, a.im * b};
  }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(R a, cartesian<R> b) { return apply(b, a); }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, cartesian<R> b) {
    return complex_product(a, b);
  }
};

struct divide {
  template <class R> static constexpr ARGAND_INLINE auto apply(R a, R b) { return a / b; }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, R b) {
    return {a.re / b, a.im / b};
  }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(R a, cartesian<R> b) {
    return complex_quotient(a, b);
  }
  template <class R> static constexpr ARGAND_INLINE cartesian<R> apply(cartesian<R> a, cartesian<R> b) {
    return complex_quotient(a, b);
  }
};

} // namespace rule

/// Applies a rule at the precision of `Result`.
template <class Rule, class Result, class A, class B>
constexpr ARGAND_INLINE Result compute_as(const A& a, const B& b) {
  return complex_cast<Result>(Rule::apply(operand<Result>(a), operand<Result>(b)));
}

/// Applies a rule in the promotion of the operands.
template <class Rule, class A, class B> constexpr ARGAND_INLINE auto compute(const A& a, const B& b) {
  return compute_as<Rule, common_t<A, B>>(a, b);
}

template <class T> constexpr ARGAND_INLINE T negated(const T& value) {
  const auto z = operand<T>(value);
  if constexpr (is_complex_v<T>) {
    return complex_traits<T>::make(-z.re, -z.im);
  } else {
    return static_cast<T>(-z);
  }
}

template <class Common, class A, class B> constexpr ARGAND_INLINE bool equal_as(const A& a, const B& b) {
  const auto x = complex_cast<working_t<Common>>(a);
  const auto y = complex_cast<working_t<Common>>(b);
  if constexpr (is_complex_v<Common>) {
    return x.re == y.re && x.im == y.im;
  } else {
    return x == y;
  }
}

} // namespace argand::detail
