// Converts the arguments of a stock Thrust call where thrust::complex would convert implicitly. cuComplex is a plain
// struct, so nothing converts to it or from it by itself.
//
// A *form* describes one overload of an algorithm, with a letter for each argument after the policy. One argument
// names the type W that the call works in:
//   w  a value of type W, or an iterator to such values; it is left alone
//   c  a value or an input iterator, which is converted to W
//   e  the same, but it is only compared with a W, so it keeps its precision
//   f  a functor, whose result is converted to W
//   o  an output iterator, which is given values of type W, or of any type if the form has no w
//   .  anything else
#pragma once

#include <argand/core/iterator_traits.hpp>
#include <argand/scalar/complex_cast.hpp>

#include <thrust/execution_policy.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/pair.h>
#include <thrust/system/cuda/detail/execution_policy.h>

#if __has_include(<cuda/__functional/address_stability.h>)
#include <cuda/functional>
#endif

#include <algorithm>
#include <string_view>
#include <tuple>
#include <utility>

namespace argand::detail::stock {

/// The element type of an iterator, and the type itself of anything else.
template <class T, bool = is_iterator_v<T>> struct number_in : identity<T> {};
template <class Iterator> struct number_in<Iterator, true> : identity<element_t<Iterator>> {};
template <class T> using number_t = typename number_in<T>::type;

template <class To, class From> ARGAND_INLINE To as(const From& value) {
  if constexpr (is_number_v<From>) {
    return complex_cast<To>(value);
  } else {
    return value;
  }
}

template <class To, class From> struct cast {
  template <class Number, if_numbers<Number> = 0> ARGAND_INLINE To operator()(const Number& value) const {
    return complex_cast<To>(value);
  }
  // For a proxy such as device_reference.
  ARGAND_INLINE To operator()(const From& value) const { return complex_cast<To>(value); }
};

template <class To, class Function, bool OnDevice> struct casting {
  mutable Function function;
  ARGAND_CALLS_EITHER_SIDE
  template <class... Arguments> ARGAND_INLINE To operator()(Arguments&&... arguments) const {
    return stock::as<To>(function(static_cast<Arguments&&>(arguments)...));
  }
};
#ifdef __CUDACC__
// Device code alone, so that nvcc still reports a functor that is for the host.
template <class To, class Function> struct casting<To, Function, true> {
  mutable Function function;
  template <class... Arguments> __device__ __forceinline__ To operator()(Arguments&&... arguments) const {
    return stock::as<To>(function(static_cast<Arguments&&>(arguments)...));
  }
};
#endif

template <class T> inline constexpr bool is_converted_v = false;
template <class To, class Function, bool OnDevice>
inline constexpr bool is_converted_v<casting<To, Function, OnDevice>> = true;
template <class To, class From, class Iterator>
inline constexpr bool is_converted_v<thrust::transform_iterator<cast<To, From>, Iterator, To, To>> = true;
template <class To, class From, class Iterator>
inline constexpr bool is_converted_v<thrust::transform_output_iterator<cast<To, From>, Iterator>> = true;

template <class From, class To>
inline constexpr bool needs_cast_v = is_number_v<From> && is_complex_v<To> && !std::is_convertible_v<From, To>;

/// The type that an argument in this role is converted to, or void if it is left alone.
template <char Role, class W, class Argument> ARGAND_HOST_DEVICE auto target_of() {
  using given = number_t<Argument>;
  if constexpr (Role == 'c' && needs_cast_v<given, W>) {
    return identity<W>{};
  } else if constexpr (Role == 'e' && is_complex_v<given> && is_complex_v<W>) {
    using alike = with_precision_t<W, part_t<given>>;
    return identity<conditional_t<is_same_v<alike, given>, void, alike>>{};
  } else if constexpr (Role == 'f' && is_complex_v<W> && !is_converted_v<Argument>) {
    return identity<W>{};
  } else if constexpr (Role == 'o' && !is_converted_v<Argument>) {
    return identity<conditional_t<needs_cast_v<conditional_t<std::is_void_v<W>, float, W>, given>, given, void>>{};
  } else {
    return identity<void>{};
  }
}
template <char Role, class W, class Argument> using target_t = typename decltype(target_of<Role, W, Argument>())::type;

ARGAND_CALLS_EITHER_SIDE
template <char Role, class W, bool OnDevice, class Argument> ARGAND_HOST_DEVICE auto converted(Argument argument) {
  using target = target_t<Role, W, Argument>;
  if constexpr (std::is_void_v<target>) {
    return argument;
  } else if constexpr (Role == 'f') {
    return casting<target, Argument, OnDevice>{argument};
  } else if constexpr (Role == 'o') {
    return thrust::transform_output_iterator<cast<target, conditional_t<std::is_void_v<W>, target, W>>, Argument>(
        argument, {});
  } else if constexpr (is_iterator_v<Argument>) {
    return thrust::transform_iterator<cast<target, element_t<Argument>>, Argument, target, target>(argument, {});
  } else {
    return complex_cast<target>(argument);
  }
}

/// A call's result, with the caller's own iterator in place of one that the call converted.
ARGAND_CALLS_EITHER_SIDE
template <class... Given, class T> ARGAND_HOST_DEVICE auto restored(const T& result) {
  if constexpr (is_converted_v<T> && !(is_same_v<T, Given> || ...)) {
    return result.base();
  } else {
    return result;
  }
}
ARGAND_CALLS_EITHER_SIDE
template <class... Given, class A, class B> ARGAND_HOST_DEVICE auto restored(const thrust::pair<A, B>& result) {
  return thrust::make_pair(stock::restored<Given...>(result.first), stock::restored<Given...>(result.second));
}

/// Of forms with spaces between them, the one for `count` arguments. It is empty if there is none.
constexpr std::string_view form_among(std::string_view forms, std::size_t count) {
  while (!forms.empty() && forms.substr(0, forms.find(' ')).size() != count) {
    forms = forms.find(' ') == std::string_view::npos ? "" : forms.substr(forms.find(' ') + 1);
  }
  return forms.substr(0, count);
}

template <class Forms, class Order, class... Arguments> struct call;
template <class Forms, std::size_t... I, class... Arguments>
struct call<Forms, std::index_sequence<I...>, Arguments...> {
  static constexpr std::string_view form = form_among(Forms::letters, sizeof...(I));
  static constexpr std::size_t leader = std::min(form.find('w'), sizeof...(I));
  template <std::size_t At> static constexpr char role = At < form.size() ? form[At] : '.';
  using working = number_t<std::tuple_element_t<leader, std::tuple<Arguments..., void>>>;

  static constexpr bool converts = (!std::is_void_v<target_t<role<I>, working, Arguments>> || ...);

  ARGAND_CALLS_EITHER_SIDE
  template <class Policy> static ARGAND_HOST_DEVICE auto run(Policy& policy, Arguments... arguments) {
    constexpr bool on_device = std::is_base_of_v<thrust::system::cuda::execution_policy<Policy>, Policy>;
    const thrust::execution_policy<Policy>& base = policy;
    if constexpr (std::is_void_v<decltype(Forms::call(base, converted<role<I>, working, on_device>(arguments)...))>) {
      Forms::call(base, converted<role<I>, working, on_device>(arguments)...);
    } else {
      return stock::restored<Arguments...>(Forms::call(base, converted<role<I>, working, on_device>(arguments)...));
    }
  }
};

/// Thrust's dispatch passes the policy as its own type, and not as const. Calls with no cuComplex are left alone.
template <class Policy, class... Arguments>
using if_dispatched = enable_if_t<(is_cu_complex_v<number_t<Arguments>> || ...) && !std::is_const_v<Policy> &&
                                      std::is_base_of_v<thrust::execution_policy<Policy>, Policy>,
                                  int>;

template <class Call> using if_converts = enable_if_t<Call::converts, Call>;

/// The call, if it comes from Thrust's dispatch and has something to convert.
template <class Forms, class Policy, class... Arguments>
using converting_call = if_converts<call<enable_if_t<sizeof(if_dispatched<Policy, Arguments...>) != 0, Forms>,
                                         std::index_sequence_for<Arguments...>, Arguments...>>;

} // namespace argand::detail::stock

#if __has_include(<cuda/__functional/address_stability.h>)
// Thrust takes a faster kernel for a functor that says this.
template <class To, class Function, bool OnDevice>
struct cuda::proclaims_copyable_arguments<argand::detail::stock::casting<To, Function, OnDevice>>
    : cuda::proclaims_copyable_arguments<Function> {};
#endif
