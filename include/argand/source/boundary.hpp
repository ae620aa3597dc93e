// The boundary: the one place where the caller's iterators become sources and sinks of kernel types.
#pragma once

#include <argand/scalar/parts.hpp>
#include <argand/source/footprints.hpp>
#include <argand/source/sinks.hpp>

#include <thrust/device_reference.h>

namespace argand::detail {

template <class T, class = void> inline constexpr bool is_mdspan_v = false;
template <class T>
inline constexpr bool is_mdspan_v<T, void_t<typename T::extents_type, decltype(declval<T>().data_handle())>> = true;

template <class Iterator> index_t length_of(const Iterator& first, const Iterator& last) {
  const auto n = static_cast<index_t>(last - first);
  if (n < 0) {
    refuse("the range is reversed: its end is ", -n, " elements before its beginning");
  }
  return n;
}

struct make_tuple {
  ARGAND_CALLS_EITHER_SIDE
  template <class... T> ARGAND_INLINE thrust::tuple<T...> operator()(const T&... members) const {
    return thrust::tuple<T...>(members...);
  }
};

template <class Iterator> auto source_of(const Iterator& first) {
  using value = kernel_t<element_t<Iterator>>;
  if constexpr (is_zip_v<Iterator>) {
    return detail::unzip([](const auto&... each) { return computed(make_tuple{}, detail::source_of(each)...); }, first);
  } else if constexpr (is_array<Iterator>()) {
    return array_source<value>{reinterpret<const char*>(detail::raw_address(first))};
  } else {
    return iterator_source<value, Iterator, has_footprints_v<Iterator>>{{}, first};
  }
}

/// The type that values convert to on their way out. It is void for a proxy that takes them as they are, such as
/// that of a transform_output_iterator.
template <class Iterator, class Reference = decltype(*declval<Iterator&>()), class T = element_t<Iterator>>
using stored_t = conditional_t<is_array<Iterator>() || std::is_reference_v<Reference> ||
                                   is_same_v<Reference, thrust::device_reference<T>>,
                               T, void>;

template <class Iterator> auto sink_of(const Iterator& first) {
  if constexpr (is_zip_v<Iterator>) {
    return detail::unzip([](const auto&... each) { return zipped(detail::sink_of(each)...); }, first);
  } else if constexpr (is_array<Iterator>()) {
    auto* address = detail::raw_address(first);
    static_assert(!std::is_const_v<std::remove_pointer_t<decltype(address)>>, "argand: the output is const");
    return array_sink<kernel_t<element_t<Iterator>>>{const_cast<char*>(reinterpret<const char*>(address))};
  } else {
    return iterator_sink<stored_t<Iterator>, Iterator>{{}, first};
  }
}

/// A coefficient of an array of `Element`, at the precision of `Working`. It is a value, or a pointer to one.
template <class Element, class Working = Element, class Given> auto coefficient_for(const Given& given) {
  if constexpr (is_iterator_v<Given>) {
    using converted = typename decltype(coefficient_for<Element, Working>(declval<element_t<Given>>()))::value_type;
    auto source = computed(convert_to<converted>{}, detail::source_of(given));
    return first_value_source<decltype(source)>{source};
  } else {
    static_assert(is_complex_v<Element> || !is_complex_v<Given>, "argand: a complex coefficient needs a complex array");
    static_assert(!std::is_integral_v<Element> || std::is_integral_v<Given> || is_complex_v<Given>,
                  "argand: an array of integers needs an integer coefficient");
    if constexpr (is_complex_v<Element>) {
      return constant(operand<Working>(given));
    } else {
      return constant(operand<Working>(argand::real(given)));
    }
  }
}

/// A number, or a pointer to one.
template <class T> constexpr bool is_coefficient() {
  if constexpr (is_iterator_v<T>) {
    return is_number_v<element_t<T>>;
  } else {
    return is_number_v<T>;
  }
}

} // namespace argand::detail
