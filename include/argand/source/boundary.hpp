// The boundary: the one place where the caller's iterators become sources and sinks of kernel types.
#pragma once

#include <argand/source/sinks.hpp>

#include <thrust/device_reference.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/memory.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <iterator>

namespace argand::detail {

template <class T, class = void> inline constexpr bool is_iterator_v = false;
template <class T>
inline constexpr bool
    is_iterator_v<T, void_t<typename std::iterator_traits<T>::iterator_category, decltype(*declval<T&>())>> =
        !std::is_function_v<std::remove_pointer_t<T>>;

template <class T, class = void> inline constexpr bool is_mdspan_v = false;
template <class T>
inline constexpr bool is_mdspan_v<T, void_t<typename T::extents_type, decltype(declval<T>().data_handle())>> = true;

template <class T> inline constexpr bool is_zip_v = false;
template <class Iterators> inline constexpr bool is_zip_v<thrust::zip_iterator<Iterators>> = true;

template <class Iterator> using element_t = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;

/// Whether the iterator is a pointer in all but name, to elements that can be moved as bytes.
template <class Iterator> constexpr bool is_array() {
  if constexpr (thrust::is_contiguous_iterator<Iterator>::value) {
    return is_complex_v<element_t<Iterator>> || std::is_trivially_copyable_v<element_t<Iterator>>;
  } else {
    return false;
  }
}

template <class Iterator, class = void> inline constexpr bool wraps_pointer = false;
template <class Iterator>
inline constexpr bool wraps_pointer<Iterator, enable_if_t<std::is_pointer_v<decltype(declval<Iterator>().get())>>> =
    true;

template <class Iterator, class = void> inline constexpr bool wraps_iterator = false;
template <class Iterator>
inline constexpr bool wraps_iterator<Iterator, void_t<decltype(declval<Iterator>().base())>> = true;

/// The address behind a contiguous iterator, which may be null or point at nothing.
template <class Iterator> auto* raw_address(const Iterator& iterator) {
  if constexpr (std::is_pointer_v<Iterator>) {
    return iterator;
  } else if constexpr (wraps_pointer<Iterator>) {
    return iterator.get(); // device_ptr has a base() too, which is not accessible in CUDA 12.2.
  } else if constexpr (wraps_iterator<Iterator>) {
    return detail::raw_address(iterator.base());
  } else {
    return thrust::raw_pointer_cast(&*iterator);
  }
}

template <class Iterator> constexpr void require_random_access() {
  static_assert(is_iterator_v<Iterator>, "argand: an argument that must be a pointer or an iterator is neither");
  static_assert(
      std::is_convertible_v<typename thrust::iterator_traversal<Iterator>::type, thrust::random_access_traversal_tag>,
      "argand: algorithms need random-access iterators");
}

template <class Iterator> index_t length_of(const Iterator& first, const Iterator& last) {
  require_random_access<Iterator>();
  const auto n = static_cast<index_t>(last - first);
  if (n < 0) {
    refuse("the range is reversed: its end is ", -n, " elements before its beginning");
  }
  return n;
}

template <class Iterator> Iterator advanced(const Iterator& iterator, index_t n) {
  return iterator + static_cast<typename std::iterator_traits<Iterator>::difference_type>(n);
}

template <class Make, class Iterators, std::size_t... I>
auto unzip(Make make, const Iterators& iterators, std::index_sequence<I...> /*order*/) {
  return make(thrust::get<I>(iterators)...);
}
/// Calls `make` with the iterators inside a zip.
template <class Make, class Iterators> auto unzip(Make make, const thrust::zip_iterator<Iterators>& zip) {
  return detail::unzip(make, zip.get_iterator_tuple(),
                       std::make_index_sequence<thrust::tuple_size<Iterators>::value>{});
}

struct make_tuple {
  ARGAND_CALLS_EITHER_SIDE
  template <class... T> ARGAND_INLINE thrust::tuple<T...> operator()(const T&... members) const {
    return thrust::tuple<T...>(members...);
  }
};

template <class Iterator> auto source_of(const Iterator& first) {
  require_random_access<Iterator>();
  using value = kernel_t<element_t<Iterator>>;
  if constexpr (is_zip_v<Iterator>) {
    return detail::unzip([](const auto&... each) { return computed(make_tuple{}, detail::source_of(each)...); }, first);
  } else if constexpr (is_array<Iterator>()) {
    return array_source<value>{reinterpret<const char*>(detail::raw_address(first))};
  } else {
    return iterator_source<value, Iterator>{{}, first};
  }
}

/// The type that values convert to on their way out. It is void for a proxy that takes them as they are, such as
/// that of a transform_output_iterator.
template <class Iterator, class Reference = typename std::iterator_traits<Iterator>::reference,
          class T = element_t<Iterator>>
using stored_t = conditional_t<is_array<Iterator>() || std::is_reference_v<Reference> ||
                                   is_same_v<Reference, thrust::device_reference<T>>,
                               T, void>;

template <class Iterator> auto sink_of(const Iterator& first) {
  require_random_access<Iterator>();
  if constexpr (is_zip_v<Iterator>) {
    return detail::unzip([](const auto&... each) { return zipped(detail::sink_of(each)...); }, first);
  } else if constexpr (is_array<Iterator>()) {
    auto* address = detail::raw_address(first);
    static_assert(!std::is_const_v<std::remove_pointer_t<decltype(address)>>, "argand: the output is const");
    return array_sink<kernel_t<element_t<Iterator>>>{reinterpret<char*>(address)};
  } else {
    return iterator_sink<stored_t<Iterator>, Iterator>{{}, first};
  }
}

/// A coefficient of an array of `Element`, at that array's precision. It is a value, or a pointer to one.
template <class Element, class Given> auto coefficient_for(const Given& given) {
  if constexpr (is_iterator_v<Given>) {
    using converted = typename decltype(coefficient_for<Element>(declval<element_t<Given>>()))::value_type;
    const auto source = computed(convert_to<converted>{}, detail::source_of(given));
    return first_value_source<decltype(source)>{source};
  } else {
    static_assert(is_number_v<Given>, "argand: a coefficient is a number or a pointer to one");
    static_assert(is_complex_v<Element> || !is_complex_v<Given>, "argand: a complex coefficient needs a complex array");
    static_assert(!std::is_integral_v<Element> || std::is_integral_v<Given>,
                  "argand: an array of integers needs an integer coefficient");
    return constant(operand<Element>(given));
  }
}

} // namespace argand::detail
