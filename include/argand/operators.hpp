// The global operators on cuComplex and cuDoubleComplex.
//
// They are plain functions that take their operands by value, for two reasons. Thrust's proxy references convert
// to them. And beside a foreign component-wise operator on float2 they make `a * b` ambiguous, where a template
// would silently lose.
#pragma once

#include <argand/scalar/complex.hpp>

#define ARGAND_ARITHMETIC(symbol, Rule, Result, A, B)                                \
  constexpr ARGAND_INLINE Result operator symbol(A a, B b) {                         \
    return ::argand::detail::compute_as<::argand::detail::rule::Rule, Result>(a, b); \
  }

#define ARGAND_OPERATORS(Result, A, B)                                                                   \
  ARGAND_ARITHMETIC(+, add, Result, A, B)                                                                \
  ARGAND_ARITHMETIC(-, subtract, Result, A, B)                                                           \
  ARGAND_ARITHMETIC(*, multiply, Result, A, B)                                                           \
  ARGAND_ARITHMETIC(/, divide, Result, A, B)                                                             \
  constexpr ARGAND_INLINE bool operator==(A a, B b) { return ::argand::detail::equal_as<Result>(a, b); } \
  constexpr ARGAND_INLINE bool operator!=(A a, B b) { return !::argand::detail::equal_as<Result>(a, b); }

#define ARGAND_ASSIGNMENT(symbol, Rule, A, B)                                                            \
  constexpr ARGAND_INLINE A& operator symbol(A& a, B b) {                                                \
    return a = ::argand::complex_cast<A>(::argand::detail::compute<::argand::detail::rule::Rule>(a, b)); \
  }

#define ARGAND_OPERATORS_AND_ASSIGNMENTS(Result, A, B) \
  ARGAND_OPERATORS(Result, A, B)                       \
  ARGAND_ASSIGNMENT(+=, add, A, B)                     \
  ARGAND_ASSIGNMENT(-=, subtract, A, B)                \
  ARGAND_ASSIGNMENT(*=, multiply, A, B)                \
  ARGAND_ASSIGNMENT(/=, divide, A, B)

// thrust::complex compares with any other operand as with a real. This makes that an error.
#define ARGAND_NO_COMPARISON(symbol, Z)                                                                \
  template <template <class> class Family, class R, ::argand::detail::if_other_complex<Family<R>> = 0> \
  bool operator symbol(const Z&, const Family<R>&) = delete;                                           \
  template <template <class> class Family, class R, ::argand::detail::if_other_complex<Family<R>> = 0> \
  bool operator symbol(const Family<R>&, const Z&) = delete;

// A real or an integer converts to Z's precision, so that `z = z * 0.5` compiles for cuComplex.
#define ARGAND_OPERATORS_OF(Z, Real, Other)                   \
  ARGAND_OPERATORS_AND_ASSIGNMENTS(Z, Z, Z)                   \
  ARGAND_OPERATORS_AND_ASSIGNMENTS(Z, Z, Real)                \
  ARGAND_OPERATORS_AND_ASSIGNMENTS(cuDoubleComplex, Z, Other) \
  ARGAND_OPERATORS(Z, Real, Z)                                \
  ARGAND_NO_COMPARISON(==, Z)                                 \
  ARGAND_NO_COMPARISON(!=, Z)                                 \
  constexpr ARGAND_INLINE Z operator+(Z z) { return z; }      \
  constexpr ARGAND_INLINE Z operator-(Z z) { return ::argand::detail::negated(z); }

inline namespace argand_global {
ARGAND_OPERATORS_OF(cuComplex, float, cuDoubleComplex)
ARGAND_OPERATORS_OF(cuDoubleComplex, double, cuComplex)
} // namespace argand_global

#undef ARGAND_OPERATORS_OF
#undef ARGAND_NO_COMPARISON
#undef ARGAND_OPERATORS_AND_ASSIGNMENTS
#undef ARGAND_ASSIGNMENT
#undef ARGAND_OPERATORS
#undef ARGAND_ARITHMETIC
