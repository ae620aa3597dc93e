// What argand needs to know of an iterator's type.
#pragma once

#include <argand/scalar/promotion.hpp>

#include <cuda/std/iterator>
#include <thrust/iterator/iterator_traits.h>

#include <iterator>
#include <type_traits>

namespace argand::detail {

/// The standard library's traits if it has them for T, and else libcu++'s, which are all that Thrust asks for.
template <class T, class = void> struct traits_for : cuda::std::iterator_traits<T> {};
template <class T>
struct traits_for<T, void_t<typename std::iterator_traits<T>::iterator_category>> : std::iterator_traits<T> {};

// The traits come last, because asking for them is a hard error on some types that are no iterators.
template <class T, class = void> inline constexpr bool dereferences_v = false;
template <class T>
inline constexpr bool dereferences_v<T, void_t<decltype(*declval<T&>())>> =
    !std::is_function_v<std::remove_pointer_t<T>>;
template <class T, bool = dereferences_v<T>, class = void> inline constexpr bool is_iterator_v = false;
template <class T>
inline constexpr bool is_iterator_v<T, true, void_t<typename traits_for<T>::iterator_category>> = true;

template <class Iterator> using element_t = std::remove_cv_t<typename traits_for<Iterator>::value_type>;
template <class Iterator> using difference_t = typename traits_for<Iterator>::difference_type;

/// Thrust's iterators declare every operator, so its category counts for them. libcu++ gives its proxy iterators a
/// weaker category than they have, and a concept.
template <class T, class = void> struct tag_of : identity<typename traits_for<T>::iterator_category> {};
template <class T> struct tag_of<T, void_t<typename T::iterator_concept>> : identity<typename T::iterator_concept> {};

template <class T> constexpr bool is_random_access() {
  if constexpr (is_iterator_v<T>) {
    using tag = typename tag_of<T>::type;
    return std::is_convertible_v<tag, std::random_access_iterator_tag> ||
           std::is_convertible_v<tag, cuda::std::random_access_iterator_tag> ||
           std::is_convertible_v<tag, thrust::random_access_traversal_tag>;
  } else {
    return false;
  }
}

template <class Input> using if_of_numbers = enable_if_t<is_iterator_v<Input> && is_number_v<element_t<Input>>, int>;
template <class... T> using if_iterators = enable_if_t<(is_iterator_v<T> && ...), int>;

} // namespace argand::detail
