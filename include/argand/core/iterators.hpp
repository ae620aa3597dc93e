// Looking inside the iterators of Thrust, libcu++ and the standard library.
#pragma once

#include <argand/core/index.hpp>
#include <argand/core/iterator_traits.hpp>
#include <argand/scalar/pointer_cast.hpp>

#include <cuda/std/tuple>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/memory.h>
#include <thrust/tuple.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

namespace argand::detail {

struct permutation_access;

} // namespace argand::detail

// A permutation_iterator shows its indices but not its elements. Every permutation_iterator is its friend.
THRUST_NAMESPACE_BEGIN
template <> class permutation_iterator<::argand::detail::permutation_access, void> {
public:
  template <class Elements, class Indices>
  static Elements elements_of(const permutation_iterator<Elements, Indices>& iterator) {
    return iterator.m_element_iterator;
  }
};
THRUST_NAMESPACE_END

namespace argand::detail {

template <template <class> class Expression, class T, class = void> inline constexpr bool has_v = false;
template <template <class> class Expression, class T>
inline constexpr bool has_v<Expression, T, void_t<Expression<T>>> = true;

template <class Iterator> Iterator advanced(const Iterator& iterator, index_t n) {
  return iterator + static_cast<difference_t<Iterator>>(n);
}

template <class Iterator> using base_t = std::decay_t<decltype(declval<const Iterator&>().base())>;
template <class Iterator> using wrapped_pointer_t = enable_if_t<std::is_pointer_v<decltype(declval<Iterator>().get())>>;

template <class Iterator> inline constexpr bool is_contiguous_v = thrust::is_contiguous_iterator<Iterator>::value;

/// Whether the iterator is a pointer in all but name, to elements that can be moved as bytes.
template <class Iterator> constexpr bool is_array() {
  if constexpr (is_contiguous_v<Iterator>) {
    return is_complex_v<element_t<Iterator>> || std::is_trivially_copyable_v<element_t<Iterator>>;
  } else {
    return false;
  }
}

/// The address behind a contiguous iterator, which may be null or point at nothing.
template <class Iterator> auto* raw_address(const Iterator& iterator) {
  if constexpr (std::is_pointer_v<Iterator>) {
    return iterator;
  } else if constexpr (has_v<wrapped_pointer_t, Iterator>) {
    return iterator.get(); // device_ptr has a base() too, which is not accessible in CUDA 12.2.
  } else if constexpr (has_v<base_t, Iterator>) {
    return detail::raw_address(iterator.base());
  } else {
    return thrust::raw_pointer_cast(&*iterator);
  }
}

/// The address of a count of indices that are out of range, or null.
template <class Counter> std::uint64_t* counter_at(const Counter& rejected) {
  if constexpr (std::is_null_pointer_v<Counter>) {
    return nullptr;
  } else {
    static_assert(std::is_unsigned_v<element_t<Counter>> && sizeof(element_t<Counter>) == 8,
                  "argand: `rejected` points to a uint64_t");
    return reinterpret<std::uint64_t*>(detail::raw_address(rejected));
  }
}

// libcu++'s iterators are known by their members, since older toolkits do not have their names.

template <class Iterators, std::size_t... I>
auto as_cuda_tuple(const Iterators& iterators, std::index_sequence<I...> /*order*/) {
  return cuda::std::make_tuple(thrust::get<I>(iterators)...);
}
template <class Iterators> auto zipped_in(const thrust::zip_iterator<Iterators>& zip) {
  return detail::as_cuda_tuple(zip.get_iterator_tuple(),
                               std::make_index_sequence<thrust::tuple_size<Iterators>::value>{});
}
template <class Zip> auto zipped_in(const Zip& zip) -> std::decay_t<decltype(zip.__iterators())> {
  return zip.__iterators();
}
template <class Zip> using zipped_t = decltype(detail::zipped_in(declval<const Zip&>()));
template <class T> inline constexpr bool is_zip_v = has_v<zipped_t, T>;

/// Calls `make` with the iterators inside a zip.
template <class Make, class Zip> auto unzip(Make make, const Zip& zip) {
  return cuda::std::apply(make, detail::zipped_in(zip));
}

template <class Elements, class Indices> struct permutation {
  Elements elements;
  Indices indices;
};
template <class Elements, class Indices>
permutation<Elements, Indices> permutation_in(const thrust::permutation_iterator<Elements, Indices>& iterator) {
  return {thrust::permutation_iterator<permutation_access, void>::elements_of(iterator), iterator.base()};
}
template <class Iterator, class Indices = std::decay_t<decltype(declval<const Iterator&>().__index())>>
permutation<base_t<Iterator>, Indices> permutation_in(const Iterator& iterator) {
  return {iterator.base(), iterator.__index()};
}
template <class Iterator> using permutation_t = decltype(detail::permutation_in(declval<const Iterator&>()));

template <class T, template <class> class Template> inline constexpr bool is_instance_v = false;
template <class T, template <class> class Template> inline constexpr bool is_instance_v<Template<T>, Template> = true;

template <class Iterator>
inline constexpr bool is_reverse_v =
    is_instance_v<Iterator, std::reverse_iterator> || is_instance_v<Iterator, cuda::std::reverse_iterator> ||
    is_instance_v<Iterator, thrust::reverse_iterator>;

template <class Iterator> using stride_t = decltype(declval<const Iterator&>().stride());
template <class Iterator> using offset_t = decltype(declval<const Iterator&>().offset() * 1);
template <class Iterator> using functor_t = std::decay_t<decltype(declval<const Iterator&>().functor())>;
template <class Iterator> using zip_transform_t = decltype(declval<Iterator>().__base());

} // namespace argand::detail
