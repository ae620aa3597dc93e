// The one promotion table, for compile-time and run-time types alike.
#pragma once

#include <argand/scalar/traits.hpp>

#include <cuda/std/cstdint>

namespace argand {
namespace detail {

/// The rows of the table, lowest first. Each signed integer follows the unsigned one of its width.
enum class table_row : unsigned char {
  boolean,
  uint8,
  int8,
  uint16,
  int16,
  uint32,
  int32,
  uint64,
  int64,
  float32,
  float64,
  complex64,
  complex128
};

constexpr ARGAND_INLINE bool is_integer_row(table_row r) { return r >= table_row::uint8 && r <= table_row::int64; }
constexpr ARGAND_INLINE bool is_signed_row(table_row r) { return is_integer_row(r) && static_cast<int>(r) % 2 == 0; }

/// The higher row wins, unless that would lose a double's precision or an integer's sign.
constexpr ARGAND_INLINE table_row promote_rows(table_row a, table_row b) {
  const table_row high = a < b ? b : a;
  const table_row low = a < b ? a : b;
  if (high == table_row::complex64 && low == table_row::float64) {
    return table_row::complex128;
  }
  if (is_integer_row(high) && !is_signed_row(high) && is_signed_row(low)) {
    return static_cast<table_row>(static_cast<int>(high) + 1);
  }
  return high;
}

template <class T> constexpr ARGAND_HOST_DEVICE table_row row_of() {
  static_assert(is_number_v<T>, "argand: only complex types, reals and integers promote");
  using part = part_t<T>;
  if constexpr (is_complex_v<T>) {
    return is_same_v<part, float> ? table_row::complex64 : table_row::complex128;
  } else if constexpr (cuda::std::is_floating_point_v<part>) {
    return is_same_v<part, float> ? table_row::float32 : table_row::float64;
  } else if constexpr (is_same_v<part, bool>) {
    return table_row::boolean;
  } else {
    static_assert(sizeof(T) <= 8, "argand: integers wider than 64 bits are not supported");
    int row = static_cast<int>(cuda::std::is_signed_v<part> ? table_row::int8 : table_row::uint8);
    for (auto bytes = sizeof(T); bytes > 1; bytes /= 2) {
      row += 2;
    }
    return static_cast<table_row>(row);
  }
}

// The member of Z's family that has parts of type R. A struct of one precision has none, and gets libcu++'s.
template <class Z, class R> struct other_precision {
  using type = conditional_t<is_same_v<Z, to_cu_t<Z>>, cu_complex_t<R>, cuda::std::complex<R>>;
};
template <template <class> class Family, class Old, class R> struct other_precision<Family<Old>, R> {
  using type = conditional_t<is_complex_v<Family<R>>, Family<R>, cuda::std::complex<R>>;
};
template <class Z, class R>
using with_precision_t = conditional_t<is_same_v<part_t<Z>, R>, Z, typename other_precision<Z, R>::type>;

template <class T> struct identity {
  using type = T;
};

template <class A, class B> ARGAND_HOST_DEVICE auto promoted() {
  constexpr table_row result = promote_rows(row_of<A>(), row_of<B>());
  if constexpr (result >= table_row::complex64) {
    using precision = conditional_t<result == table_row::complex64, float, double>;
    return identity<with_precision_t<conditional_t<is_complex_v<A>, A, B>, precision>>{};
  } else if constexpr (result == row_of<A>()) {
    return identity<A>{};
  } else if constexpr (result == row_of<B>()) {
    return identity<B>{};
  } else {
    return cuda::std::make_signed<conditional_t<(row_of<A>() > row_of<B>()), A, B>>{};
  }
}

template <class A, class B> using common_t = typename decltype(promoted<remove_cv_t<A>, remove_cv_t<B>>())::type;

/// T, or double for an integer: the type of an elementary function's result.
template <class T> using inexact_t = conditional_t<cuda::std::is_integral_v<T>, double, T>;

} // namespace detail

/// The type of `a + b`: the higher row of the table, in the first complex operand's family. Const if both are.
template <class A, class B>
using promote_t = detail::conditional_t<cuda::std::is_const_v<A> && cuda::std::is_const_v<B>,
                                        const detail::common_t<A, B>, detail::common_t<A, B>>;

} // namespace argand
