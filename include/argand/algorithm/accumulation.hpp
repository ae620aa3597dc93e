// From the caller's operator and initial value to the type of a result, and its accumulator.
#pragma once

#include <argand/accumulator/fold.hpp>
#include <argand/accumulator/sum.hpp>

#include <cuda/std/functional>
#include <thrust/functional.h>
#include <thrust/version.h>

#include <functional>

namespace argand::detail {

template <class T> T zero() {
  if constexpr (is_number_v<T>) {
    return complex_cast<T>(0);
  } else {
    return T{};
  }
}

/// The type that `Value`s accumulate in from an `Init`: their promotion, or as in Thrust if there is none.
template <class Value, class Init> auto accumulated() {
  if constexpr (is_number_v<Value> && is_number_v<Init>) {
    return identity<common_t<Value, Init>>{};
  } else {
    return identity<Init>{};
  }
}
template <class Value, class Init> using accumulated_t = typename decltype(accumulated<Value, Init>())::type;

/// Whether a standard functor on operands of type T means the same as argand's own on values of type `Value`.
template <class T, class Value> constexpr bool keeps_all_of() {
  if constexpr (is_number_v<T> && is_number_v<Value>) {
    return promote_ranks(rank_of<T>(), rank_of<Value>()) == rank_of<T>();
  } else {
    return std::is_void_v<T>;
  }
}

template <class Function> struct operand_of {
  using type = void;
};
template <template <class> class Standard, class T> struct operand_of<Standard<T>> {
  using type = T;
};

template <class Function, class T, template <class> class... Standard>
inline constexpr bool is_any_of_v = (is_same_v<Function, Standard<T>> || ...);

// From CCCL 3 on, Thrust's functors are libcu++'s, and then deprecated under Thrust's name.
#if THRUST_VERSION < 300000
namespace thrust_functors = thrust;
#else
namespace thrust_functors = cuda::std;
#endif

/// The standard functors become argand's own, which need no global operator and accept std::complex on the device.
template <class Value, class Function> auto own_form_of(const Function& function) {
  using T = typename operand_of<Function>::type;
  constexpr bool replaces = is_number_v<Value> && keeps_all_of<T, Value>();
  if constexpr (!is_number_v<Value> && is_same_v<Function, op::plus>) {
    return cuda::std::plus<Value>{};
  } else if constexpr (replaces && is_any_of_v<Function, T, thrust_functors::plus, cuda::std::plus, std::plus>) {
    return op::plus{};
  } else if constexpr (replaces &&
                       is_any_of_v<Function, T, thrust_functors::multiplies, cuda::std::multiplies, std::multiplies>) {
    return op::multiplies{};
  } else {
    return function;
  }
}

/// The accumulator in T for an operator and, if given, an initial value. A sum of numbers is compensated.
template <class T, class Backend, class Operator, class... Init>
auto accumulator_for(Backend& backend, const Operator& function, const Init&... init) {
  // plus<float> from an initial value of 0 is a sum too, and plus<int> over floats truncates, as in Thrust.
  auto own = own_form_of<T>(function);
  if constexpr (is_same_v<decltype(own), op::plus>) {
    return sum_accumulator<kernel_t<T>>{convert<working_t<T>>(init)...};
  } else {
    using fold = fold_accumulator<kernel_t<T>, decltype(backend.bind(own))>;
    return fold{backend.bind(own), {fold::of(convert<kernel_t<T>>(init))...}};
  }
}

} // namespace argand::detail
