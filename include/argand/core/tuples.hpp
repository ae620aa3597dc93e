// The tuples and pairs of Thrust, libcu++ and the standard library, behind one set of names.
#pragma once

#include <argand/scalar/traits.hpp>

#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <thrust/pair.h>
#include <thrust/tuple.h>

#include <tuple>
#include <utility>

namespace argand::detail {

/// How many arguments T has, if it is an instance of the template. Otherwise 0.
template <class T, template <class...> class Template> inline constexpr std::size_t arguments_v = 0;
template <template <class...> class Template, class... Arguments>
inline constexpr std::size_t arguments_v<Template<Arguments...>, Template> = sizeof...(Arguments);

template <class T> inline constexpr bool is_std_tuple_v = arguments_v<T, std::tuple> + arguments_v<T, std::pair> > 0;

/// 0 for anything but a tuple or a pair.
template <class T> constexpr ARGAND_HOST_DEVICE std::size_t count_fields() {
  if constexpr (arguments_v<T, thrust::tuple> + arguments_v<T, thrust::pair> > 0) {
    return thrust::tuple_size<T>::value; // Before CCCL 2.3, its arguments are padded to ten.
  } else {
    return arguments_v<T, cuda::std::tuple> + arguments_v<T, cuda::std::pair> + arguments_v<T, std::tuple> +
           arguments_v<T, std::pair>;
  }
}
template <class T> inline constexpr std::size_t fields_v = count_fields<T>();
template <class T> inline constexpr bool is_tuple_v = fields_v<T> > 0;

ARGAND_CALLS_EITHER_SIDE
template <std::size_t I, class Tuple> ARGAND_INLINE auto field(const Tuple& tuple) {
  using thrust::get; // Argument-dependent lookup finds the others.
  return get<I>(tuple);
}
template <std::size_t I, class Tuple> struct field_type {
  using type = decltype(detail::field<I>(declval<const Tuple&>()));
};

ARGAND_CALLS_EITHER_SIDE
template <class Tuple, class First, class Second>
ARGAND_INLINE Tuple assigned_pair(const First& first, const Second& second) {
  using thrust::get;
  Tuple made{};
  get<0>(made) = first;
  get<1>(made) = second;
  return made;
}

/// CCCL 3.0 fails to compile the constructor of a tuple of two whose second is a cuda::std::complex.
ARGAND_CALLS_EITHER_SIDE
template <class Tuple, class... Fields> ARGAND_INLINE Tuple tuple_of(const Fields&... fields) {
  if constexpr (sizeof...(Fields) == 2 && ((arguments_v<Fields, cuda::std::complex> > 0) || ...) &&
                std::is_default_constructible_v<Tuple>) {
    return detail::assigned_pair<Tuple>(fields...);
  } else {
    return Tuple(fields...);
  }
}

/// The same kind of tuple, with other fields.
template <class Tuple, class... Fields> struct with_fields;
template <template <class...> class Template, class... Earlier, class... Fields>
struct with_fields<Template<Earlier...>, Fields...> {
  using type = Template<Fields...>;
};

/// A type for each field of a tuple. Unlike a tuple's, they may be void.
template <class... T> struct by_field {};

template <std::size_t I, class T> struct member {
  T value;
};
template <class Order, class... T> struct members_in;
// NOLINTNEXTLINE(misc-multiple-inheritance): a base for each member.
template <std::size_t... I, class... T> struct members_in<std::index_sequence<I...>, T...> : member<I, T>... {};

/// A tuple that is a plain aggregate, so that it can be moved as bytes and left uninitialised.
template <class... T> using members = members_in<std::index_sequence_for<T...>, T...>;

template <std::size_t I, class T> constexpr ARGAND_INLINE T& member_at(member<I, T>& one) { return one.value; }
template <std::size_t I, class T> constexpr ARGAND_INLINE const T& member_at(const member<I, T>& one) {
  return one.value;
}

} // namespace argand::detail
