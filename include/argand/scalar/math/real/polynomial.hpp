// Polynomials, by Horner's rule.
#pragma once

#include <argand/scalar/rounding.hpp>

namespace argand::detail::math {

/// first + x * (second + x * (...)).
template <class R, class... Rest> ARGAND_INLINE R polynomial([[maybe_unused]] R x, R first, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return first;
  } else {
    return exact_fma(polynomial(x, rest...), x, first);
  }
}

template <class R, int Count, int... I>
ARGAND_INLINE R polynomial(R x, const R (&table)[Count], cuda::std::integer_sequence<int, I...> /*all*/) {
  return polynomial(x, table[I]...);
}

template <class R, int Count> ARGAND_INLINE R polynomial(R x, const R (&table)[Count]) {
  return polynomial(x, table, cuda::std::make_integer_sequence<int, Count>{});
}

} // namespace argand::detail::math

// A GPU takes two instructions to make a double from a literal, and at most one to read it from constant memory.
// The table is a template so that only a file that uses it has it.
#ifdef __CUDA_ARCH__
#define ARGAND_COEFFICIENTS(table, ...) table
#else
#define ARGAND_COEFFICIENTS(table, ...) __VA_ARGS__
#endif
#ifdef __CUDACC__
#define ARGAND_CONSTANT_TABLE(name, ...) template <class R> __constant__ R name[] = {__VA_ARGS__};
#else
#define ARGAND_CONSTANT_TABLE(name, ...)
#endif

/// Defines name(x) for a double x.
#define ARGAND_DOUBLE_POLYNOMIAL(name, ...)                                  \
  ARGAND_CONSTANT_TABLE(name##_table, __VA_ARGS__)                           \
  template <class R> ARGAND_INLINE R name(R x) {                             \
    return polynomial(x, ARGAND_COEFFICIENTS(name##_table<R>, __VA_ARGS__)); \
  }
