// The one rule for the type of a sum: the promotion of the values, the initial value and the output, with integers in
// 64 bits.
#pragma once

#include <argand/core/iterators.hpp>
#include <argand/core/misuse.hpp>

#include <cstdint>

// Declared here, so that their headers need not be.
struct __half2;        // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat162; // NOLINT(bugprone-reserved-identifier)

namespace argand::detail {

template <class T> using unary_plus_t = decltype(+declval<const T&>());
template <class T> using imag_t = decltype(declval<const T&>().imag());
template <class T> using explicitly_real_t = decltype(declval<const T&>().operator float());

/// The number that a value stands for, if it is an enum or converts to just one, as a proxy does. Else its own type.
template <class T> ARGAND_HOST_DEVICE auto number_for() {
  if constexpr (!is_number_v<T> && has_v<unary_plus_t, T>) {
    return identity<conditional_t<std::is_arithmetic_v<unary_plus_t<T>>, unary_plus_t<T>, T>>{};
  } else {
    return identity<T>{};
  }
}
template <class T> using number_for_t = typename decltype(number_for<T>())::type;

/// A real or complex number to the user that argand does not know, such as __half. With its own operator+, a sum of
/// them would silently lose the error bound.
template <class T>
inline constexpr bool is_foreign_number_v = !is_number_v<T> && !std::is_integral_v<number_for_t<T>> &&
                                            (std::is_convertible_v<T, float> || has_v<explicitly_real_t, T> ||
                                             has_v<imag_t, T> || is_same_v<T, __half2> || is_same_v<T, __nv_bfloat162>);

template <class T> inline constexpr bool is_unsigned_integer_v = std::is_unsigned_v<T> && !is_same_v<T, bool>;

/// `Working` is the type that the values are combined in, and `Result` the one that a caller is given.
template <class Working, class Result = Working> struct sum_types {
  using working = Working;
  using result = Result;
};

/// `Promoted` is the table's integer for all the types.
template <class Promoted, class Value, class Init, class Output, bool IsSum> auto integer_sum_types() {
  // The table makes unsigned values signed beside a signed type of their own width, such as that of a 0.
  constexpr bool turns_signed =
      is_unsigned_integer_v<Value> && std::is_signed_v<Promoted> && sizeof(Value) == sizeof(Promoted);
  if constexpr (IsSum && std::is_integral_v<Output> && !is_same_v<Output, bool> &&
                sizeof(conditional_t<std::is_void_v<Output>, char, Output>) <= 4) {
    return sum_types<std::uint32_t>{}; // The output keeps no higher bit of the sum.
  } else if constexpr (IsSum || turns_signed) {
    using as_signed = std::make_signed_t<conditional_t<sizeof(Promoted) == 8, Promoted, std::int64_t>>;
    using as_unsigned = std::make_unsigned_t<as_signed>;
    using working =
        conditional_t<is_unsigned_integer_v<Promoted> || (turns_signed && sizeof(Value) == 8), as_unsigned, as_signed>;
    return sum_types<working, conditional_t<is_unsigned_integer_v<Value> && sizeof(Init) < 8, as_unsigned, working>>{};
  } else {
    return sum_types<Promoted>{};
  }
}

/// `Output` is void if the result is returned. An operator of the caller's is not known to be a sum. Its integers
/// keep their width, and only an output of the same kind, integer or real, widens it.
template <class Given, class Init, class Output, bool IsSum> auto sum_types_of() {
  using value = number_for_t<Given>;
  if constexpr (is_misuse_v<Given>) {
    return misuse{};
  } else if constexpr (!is_number_v<Init>) {
    ARGAND_REQUIRE(!IsSum || !is_foreign_number_v<Init>,
                   "argand does not sum in this number type. Give a float or a double as the initial value, or "
                   "specialise argand::complex_traits")
    {
      return sum_types<Init>{};
    }
  } else {
    using inputs = common_t<conditional_t<is_number_v<value>, value, Init>, Init>;
    constexpr bool widens =
        is_number_v<Output> && (IsSum || (std::is_arithmetic_v<inputs> && std::is_arithmetic_v<Output> &&
                                          std::is_integral_v<inputs> == std::is_integral_v<Output>));
    using promoted = common_t<inputs, part_t<conditional_t<widens, Output, inputs>>>;
    if constexpr (std::is_integral_v<promoted>) {
      ARGAND_REQUIRE(is_number_v<value>, "these values would be cut to integers. Give an initial value or an output of "
                                         "a type that holds them")
      {
        return integer_sum_types<promoted, value, Init, Output, IsSum>();
      }
    } else {
      return sum_types<promoted>{};
    }
  }
}

} // namespace argand::detail
