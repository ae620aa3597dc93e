// A function of the caller's inside a tree, and its result type, even where nvcc hides that from the host.
#pragma once

#include <argand/core/batch.hpp>
#include <argand/core/sum_type.hpp>

#include <tuple>

namespace argand::detail {

template <class Function> constexpr bool hides_its_result() {
#if !defined(__NVCC__) || !defined(__CUDACC_EXTENDED_LAMBDA__)
  return false;
#elif __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ < 3
  return __nv_is_extended_device_lambda_closure_type(Function); // These cannot tell which lambdas declare a result.
#else
  return __nv_is_extended_device_lambda_closure_type(Function) &&
         !__nv_is_extended_device_lambda_with_preserved_return_type(Function);
#endif
}

#define ARGAND_HIDDEN_RESULT                                                                                        \
  "argand: host code cannot see what this __device__ lambda returns; give it a trailing return type (CUDA 12.3 or " \
  "later), or make it __host__ __device__"

/// Whether values keep all that they have when they are taken for `Assumed`s.
template <class Assumed, class Actual> constexpr ARGAND_HOST_DEVICE bool may_assume() {
  using actual = number_for_t<Actual>;
  if constexpr (!is_number_v<Assumed> || is_misuse_v<Actual>) {
    return true;
  } else if constexpr (!is_number_v<actual>) {
    return !std::is_integral_v<Assumed>;
  } else {
    constexpr bool loses_top_bit = is_unsigned_integer_v<actual> && std::is_integral_v<Assumed> &&
                                   std::is_signed_v<Assumed> && sizeof(actual) == sizeof(Assumed);
    return promote_rows(row_of<Assumed>(), row_of<actual>()) == row_of<Assumed>() && !loses_top_bit;
  }
}

/// It is called through a back end's `Side`, which makes a function for the wrong side a compile error. The host takes
/// a hidden result to be an `Assumed`, and the kernel checks that this loses nothing.
template <class Function, class Assumed> struct callers_function {
  mutable Function call; // Thrust allows an operator() that is not const.

  ARGAND_CALLS_EITHER_SIDE
  template <class Side, class... Arguments> ARGAND_INLINE auto on(const Arguments&... arguments) const {
    static_assert(may_assume<Assumed, decltype(Side::call(call, arguments...))>(), ARGAND_HIDDEN_RESULT);
    return Side::call(call, arguments...);
  }
};

template <class Assumed = void, class Function> auto callers(const Function& function) {
  return callers_function<Function, conditional_t<hides_its_result<Function>(), Assumed, void>>{function};
}

/// Asks for something that calls the caller's functions on another `Side`.
template <class Side> struct for_side {};

/// The same as a plain function object, for an accumulator.
template <class Side, class Function, class Assumed = void> struct bound_function {
  mutable Function call;

  ARGAND_CALLS_EITHER_SIDE
  template <class... Arguments> ARGAND_INLINE auto operator()(const Arguments&... arguments) const {
    static_assert(may_assume<Assumed, decltype(Side::call(call, arguments...))>(), ARGAND_HIDDEN_RESULT);
    return Side::call(call, arguments...);
  }

  template <class Other> [[nodiscard]] bound_function<Other, Function> in_form(for_side<Other> /*form*/) const {
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
    static_assert(!__nv_is_extended_device_lambda_closure_type(Function),
                  "argand: ranks are merged on the host, so this operator must be __host__ __device__");
#endif
    return {call};
  }
};

// Outside any function, because clang does not let a host function so much as name a __device__ call.
template <class Function, class Arguments, class = void> struct visible_result : identity<misuse> {
  static_assert(never<Function>, "argand: " ARGAND_NOT_CALLABLE);
};
template <class Function, class... Arguments>
struct visible_result<Function, std::tuple<Arguments...>,
                      void_t<decltype(declval<Function&>()(declval<const Arguments&>()...))>> {
  using type = std::decay_t<decltype(declval<Function&>()(declval<const Arguments&>()...))>;
};

template <class Assumed> struct assumed_result : identity<conditional_t<std::is_void_v<Assumed>, misuse, Assumed>> {
  static_assert(!std::is_void_v<Assumed>, ARGAND_HIDDEN_RESULT);
};

template <class Function, class... Arguments>
struct result_of
    : conditional_t<is_misuse_v<Arguments...>, identity<misuse>, visible_result<Function, std::tuple<Arguments...>>> {};
template <class Function, class Assumed, class... Arguments>
struct result_of<callers_function<Function, Assumed>, Arguments...>
    : conditional_t<hides_its_result<Function>(), assumed_result<Assumed>, result_of<Function, Arguments...>> {};

} // namespace argand::detail
