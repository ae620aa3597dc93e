// A caller's function as a source whose result type the host knows, even where nvcc hides it.
#pragma once

#include <argand/algorithm/standard_functors.hpp>
#include <argand/algorithm/sum_type.hpp>
#include <argand/source/sources.hpp>

#include <tuple>

namespace argand::detail {

/// Whether values keep all that they have when they are taken for `Assumed`s.
template <class Assumed, class Actual> constexpr ARGAND_HOST_DEVICE bool may_assume() {
  using actual = number_for_t<Actual>;
  if constexpr (std::is_void_v<Assumed> || !is_number_v<Assumed> || is_misuse_v<Actual>) {
    return !std::is_void_v<Assumed>;
  } else if constexpr (!is_number_v<actual>) {
    return !std::is_integral_v<Assumed>;
  } else {
    constexpr bool loses_top_bit = is_unsigned_integer_v<actual> && std::is_integral_v<Assumed> &&
                                   std::is_signed_v<Assumed> && sizeof(actual) == sizeof(Assumed);
    return promote_ranks(rank_of<Assumed>(), rank_of<actual>()) == rank_of<Assumed>() && !loses_top_bit;
  }
}

/// Stands in for a result type that the host cannot know, and checks in the kernel that assuming it loses nothing.
template <class Assumed, class Function> struct assuming_result {
  Function function;
  ARGAND_CALLS_EITHER_SIDE
  template <class... Arguments> ARGAND_INLINE auto operator()(const Arguments&... arguments) const {
    static_assert(may_assume<Assumed, decltype(function(arguments...))>(),
                  "argand: host code cannot see what this __device__ lambda returns; give it a trailing return type"
                  " (CUDA 12.3 or later), or make it __host__ __device__");
    return function(arguments...);
  }
};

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

// Outside any function, because clang does not let a host function so much as name a __device__ call.
template <class Function, class Arguments, class = void> struct result_of : identity<misuse> {
  static_assert(never<Function>, "argand: " ARGAND_NOT_CALLABLE);
};
template <class Function, class... Arguments>
struct result_of<Function, std::tuple<Arguments...>,
                 void_t<decltype(declval<Function&>()(declval<const Arguments&>()...))>> {
  using type = std::decay_t<decltype(declval<Function&>()(declval<const Arguments&>()...))>;
};

/// The caller's function of some sources, with its result type. That is `Assumed` for a __device__ lambda that does
/// not declare one.
template <class Assumed, class Backend, class Function, class... Sources>
auto transformed(Backend& backend, Function function, const Sources&... sources) {
  if constexpr (hides_its_result<Function>()) {
    using bound = decltype(backend.bind(function));
    return mapped<Assumed>(assuming_result<Assumed, bound>{backend.bind(function)}, sources...);
  } else {
    using result = typename result_of<Function, std::tuple<typename Sources::value_type...>>::type;
    return mapped<result>(backend.bind(function), sources...);
  }
}

} // namespace argand::detail
