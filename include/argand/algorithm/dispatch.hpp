// From a public call to a back end. Every algorithm is an `algorithm<...>` object, which argument-dependent lookup
// does not find, so that it never competes with Thrust's or the standard library's function of the same name.
#pragma once

#include <argand/backend/host/backend.hpp>
#include <argand/view/expression.hpp>

#include <thrust/device_reference.h>

#ifdef __CUDACC__
#include <argand/backend/cuda/backend.hpp>
#endif

namespace argand {
struct tensor_ref;
} // namespace argand

namespace argand::detail {

template <class Derived> const Derived& as_policy(const thrust::execution_policy<Derived>& policy) {
  return static_cast<const Derived&>(policy);
}

template <class T, class = void> inline constexpr bool is_policy_v = false;
template <class T>
inline constexpr bool is_policy_v<T, void_t<decltype(detail::as_policy(declval<const T&>()))>> = true;

#ifdef __CUDACC__
inline constexpr bool compiles_kernels = true;
#else
inline constexpr bool compiles_kernels = false;
#endif

template <class Policy> auto backend_for(const Policy& policy) {
#ifdef __CUDACC__
  if constexpr (is_cuda_policy_v<Policy>) {
    return gpu::backend_of<Policy>(policy);
  } else
#endif
  {
    return host::backend<Policy>(policy);
  }
}

/// The caller's function, for an accumulator on a back end.
template <class Backend, class Function> auto bind(const Backend& /*backend*/, const Function& function) {
  return bound_function<typename Backend::side, Function>{function};
}

template <class Argument> inline constexpr bool names_system_v = !is_same_v<system_t<Argument>, thrust::any_system_tag>;
template <class Argument> inline constexpr bool names_cuda_v = is_cuda_policy_v<system_t<Argument>>;

template <class T>
using is_raw_pointer = std::bool_constant<(std::is_pointer_v<T> && is_iterator_v<T>) || is_mdspan_v<T> ||
                                          is_view_v<T> || is_same_v<T, tensor_ref>>;

template <class First = void, class... Rest> auto first_named_system() {
  if constexpr (std::is_void_v<First>) {
    return thrust::device_system_tag{};
  } else if constexpr (names_system_v<First>) {
    return system_t<First>{};
  } else {
    return first_named_system<Rest...>();
  }
}

/// An argument such as `v[0]` of a device_vector stands for its value.
template <class T, enable_if_t<!is_view_v<T>, int> = 0> T plain(T argument) { return argument; }
template <class Tree, unsigned Origin> const auto& plain(const expression<Tree, Origin>& view) { return view; }
template <class T> std::remove_cv_t<T> plain(thrust::device_reference<T> argument) { return argument; }

template <class T> using begin_t = decltype(declval<T&>().begin());

#define ARGAND_NO_POLICY \
  "a raw pointer or a view does not say where its memory is; pass a policy such as thrust::device first"

/// Calls `Implementation` with a back end and the arguments. The policy comes first, or from the iterators.
template <class Implementation, bool TakesAnyIterator = false> struct algorithm {
  template <class First, class... Rest> auto operator()(First&& first, Rest&&... rest) const {
    ARGAND_REQUIRE((!has_v<begin_t, First>), "pass a container as v.begin(), v.end()")
    if constexpr (is_policy_v<std::decay_t<First>>) {
      return run(detail::as_policy(first), detail::plain(rest)...);
    } else {
      return run_implied(detail::plain(first), detail::plain(rest)...);
    }
  }

private:
  template <class... Arguments> static auto run_implied(const Arguments&... arguments) {
    constexpr bool on_device = (names_cuda_v<Arguments> || ...);
    constexpr bool on_host = ((names_system_v<Arguments> && !names_cuda_v<Arguments>) || ...);
    ARGAND_REQUIRE(!(is_policy_v<Arguments> || ...), "the policy must be the first argument")
    ARGAND_REQUIRE(!(for_any_in<is_raw_pointer, Arguments>() || ...), ARGAND_NO_POLICY)
    ARGAND_REQUIRE(!(on_device && on_host),
                   "the iterators are partly on the host and partly on the device; only argand::copy crosses")
    {
      return run(first_named_system<Arguments...>(), arguments...);
    }
  }

  template <class Policy, class... Arguments> static auto run(const Policy& policy, const Arguments&... arguments) {
    constexpr bool on_device = is_cuda_policy_v<Policy>;
    ARGAND_REQUIRE(compiles_kernels || !on_device, "a file that runs an algorithm on the GPU must be compiled by nvcc")
    ARGAND_REQUIRE(on_device || !(for_any_in<is_device_only, Arguments>() || ...),
                   "a host policy cannot reach a device_ptr or a device_vector")
    ARGAND_REQUIRE(
        ((TakesAnyIterator && !on_device) || ((!is_iterator_v<Arguments> || is_random_access<Arguments>()) && ...)),
        "this call needs random-access iterators")
    if constexpr (std::is_invocable_v<Implementation, decltype(detail::backend_for(policy))&, const Arguments&...>) {
      auto backend = detail::backend_for(policy);
      return Implementation{}(backend, arguments...);
    } else {
      Implementation::template explain<Arguments...>();
      return misuse{};
    }
  }
};

} // namespace argand::detail
