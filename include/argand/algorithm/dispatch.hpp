// From a public call to a back end. Every algorithm is an `algorithm<...>` object, which argument-dependent lookup
// does not find, so that it never competes with Thrust's or the standard library's function of the same name.
#pragma once

#include <argand/backend/host/backend.hpp>

#include <thrust/device_reference.h>
#include <thrust/system/cuda/detail/execution_policy.h>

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

template <class Policy>
inline constexpr bool is_cuda_policy_v = std::is_base_of_v<thrust::system::cuda::execution_policy<Policy>, Policy>;

template <class Policy> auto backend_for(const Policy& policy) {
  if constexpr (!is_cuda_policy_v<Policy>) {
    return host::backend<Policy>(policy);
  } else {
#ifdef __CUDACC__
    return gpu::backend_of<Policy>(policy);
#else
    static_assert(never<Policy>, "argand: a file that runs an algorithm on the GPU must be compiled by nvcc");
#endif
  }
}

/// The system that an argument names. Anything but an iterator, and a counting or constant iterator, names none.
template <class Argument> auto system_of() {
  if constexpr (is_iterator_v<Argument>) {
    return identity<typename thrust::iterator_system<Argument>::type>{};
  } else {
    return identity<thrust::any_system_tag>{};
  }
}
template <class Argument> using system_t = typename decltype(system_of<Argument>())::type;

template <class Argument> inline constexpr bool names_system_v = !is_same_v<system_t<Argument>, thrust::any_system_tag>;
template <class Argument> inline constexpr bool names_cuda_v = is_cuda_policy_v<system_t<Argument>>;

/// Whether the argument is, or holds, a plain pointer.
template <class T>
inline constexpr bool is_raw_pointer_v =
    (std::is_pointer_v<T> && is_iterator_v<T>) || is_mdspan_v<T> || is_same_v<T, tensor_ref>;
template <class... Iterators>
inline constexpr bool is_raw_pointer_v<thrust::zip_iterator<thrust::tuple<Iterators...>>> =
    (is_raw_pointer_v<Iterators> || ...);

template <class First = void, class... Rest> auto first_named_system() {
  if constexpr (std::is_void_v<First>) {
    return thrust::device_system_tag{};
  } else if constexpr (names_system_v<First>) {
    return system_t<First>{};
  } else {
    return first_named_system<Rest...>();
  }
}

template <class... Arguments> constexpr void require_no_raw_pointer() {
  static_assert(!(is_raw_pointer_v<Arguments> || ...),
                "argand: a raw pointer does not say where its memory is; pass a policy such as thrust::device first");
}

template <class... Arguments> auto implied_policy() {
  require_no_raw_pointer<Arguments...>();
  constexpr bool on_device = (names_cuda_v<Arguments> || ...);
  constexpr bool on_host = ((names_system_v<Arguments> && !names_cuda_v<Arguments>) || ...);
  static_assert((is_raw_pointer_v<Arguments> || ...) || !(on_device && on_host),
                "argand: the iterators are partly on the host and partly on the device; only argand::copy crosses");
  return first_named_system<Arguments...>();
}

/// Whether reading through the iterator on the host would be a copy from the device.
template <class Argument> constexpr bool is_device_only() {
  if constexpr (is_zip_v<Argument>) {
    const auto any = [](const auto&... each) {
      return std::bool_constant<(is_device_only<std::decay_t<decltype(each)>>() || ...)>{};
    };
    return decltype(detail::unzip(any, declval<Argument>()))::value;
  } else if constexpr (names_cuda_v<Argument>) {
    return is_array<Argument>() && !std::is_reference_v<typename std::iterator_traits<Argument>::reference>;
  } else {
    return false;
  }
}

/// An argument such as `v[0]` of a device_vector stands for its value.
template <class T> T plain(T argument) { return argument; }
template <class T> std::remove_cv_t<T> plain(thrust::device_reference<T> argument) { return argument; }

/// Calls `Implementation` with a back end and the arguments. The policy comes first, or from the iterators.
template <class Implementation> struct algorithm {
  template <class First, class... Rest> auto operator()(First&& first, Rest&&... rest) const {
    if constexpr (is_policy_v<std::decay_t<First>>) {
      auto backend = detail::backend_for(detail::as_policy(first));
      static_assert(decltype(backend)::is_device || !(is_device_only<std::decay_t<Rest>>() || ...),
                    "argand: a host policy cannot reach a device_ptr or a device_vector");
      return Implementation{}(backend, detail::plain(rest)...);
    } else {
      return (*this)(implied_policy<std::decay_t<First>, std::decay_t<Rest>...>(), first, rest...);
    }
  }
};

} // namespace argand::detail
