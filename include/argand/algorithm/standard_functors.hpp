// The arithmetic functors of Thrust, libcu++ and the standard library, as argand's own. Those need no global operator,
// accept std::complex on the device, and tell an algorithm what they compute.
#pragma once

#include <argand/core/iterators.hpp>
#include <argand/scalar/functors.hpp>

#include <cuda/std/functional>
#include <thrust/functional.h>
#include <thrust/version.h>

#include <functional>

namespace argand::detail {

// From CCCL 3 on, Thrust's functors are libcu++'s, and then deprecated under Thrust's name.
#if THRUST_VERSION < 300000
namespace thrust_functors = thrust;
#else
namespace thrust_functors = cuda::std;
#endif

template <class Function, template <class> class... Standard>
inline constexpr bool is_any_of_v = (is_instance_v<Function, Standard> || ...);

template <class Function> struct operand_of : identity<void> {};
template <template <class> class Standard, class T> struct operand_of<Standard<T>> : identity<T> {};

/// Whether converting a `Value` to T keeps it, as far as the promotion table does.
template <class T, class Value> constexpr bool keeps_all_of() {
  if constexpr (is_number_v<T> && is_number_v<Value>) {
    return promote_rows(row_of<T>(), row_of<Value>()) == row_of<T>();
  } else {
    return false;
  }
}

/// Whether the functor's operand type leaves the values as they are. plus<int> on floats truncates them, as in Thrust.
template <class Function, class... Values> constexpr bool takes_whole() {
  using T = typename operand_of<Function>::type;
  return ((std::is_void_v<T> || is_same_v<T, Values> || keeps_all_of<T, Values>() || !is_number_v<Values>) && ...);
}

template <class Function, class Value> constexpr bool is_plus() {
  return is_same_v<Function, op::plus> ||
         (is_any_of_v<Function, thrust_functors::plus, cuda::std::plus, std::plus> && takes_whole<Function, Value>());
}

struct squared {
  template <class T> ARGAND_INLINE auto operator()(const T& x) const { return op::multiplies{}(x, x); }
};

/// argand's form of a functor on values of these types, or the functor itself.
template <class... Values, class Function> auto own_form_of(const Function& function) {
  constexpr bool replaces = (is_number_v<Values> && ...) && takes_whole<Function, Values...>();
  if constexpr (!replaces && is_same_v<Function, op::plus>) {
    return cuda::std::plus<>{};
  } else if constexpr (replaces &&
                       is_any_of_v<Function, thrust_functors::multiplies, cuda::std::multiplies, std::multiplies>) {
    return op::multiplies{};
  } else if constexpr (replaces && is_any_of_v<Function, thrust_functors::plus, cuda::std::plus, std::plus>) {
    return op::plus{};
  } else if constexpr (replaces && is_any_of_v<Function, thrust::square>) {
    return squared{};
  } else {
    return function;
  }
}

/// Whether a sum forms these terms in its own type: products, and any of argand's arithmetic that integers wrap in.
template <class Function, class... Values> constexpr bool is_formed_in_sum_type() {
  constexpr bool is_binary = sizeof...(Values) == 2;
  constexpr bool is_product = is_binary
                                  ? is_same_v<Function, op::multiplies> || is_same_v<Function, op::conj_multiplies>
                                  : is_same_v<Function, squared>;
  constexpr bool wraps =
      is_binary ? is_same_v<Function, op::plus> || is_same_v<Function, op::minus> : is_same_v<Function, op::negate>;
  return (is_number_v<Values> && ...) && (is_product || (wraps && (std::is_integral_v<Values> && ...)));
}

} // namespace argand::detail
