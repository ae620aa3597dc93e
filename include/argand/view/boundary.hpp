// The boundary: the one place where the caller's iterators, mdspans and numbers become trees of kernel types.
#pragma once

#include <argand/scalar/parts.hpp>
#include <argand/view/applied.hpp>
#include <argand/view/footprints.hpp>

#include <cuda/std/array>
#include <cuda/std/mdspan>
#include <thrust/system/cuda/detail/execution_policy.h>

namespace argand::detail {

/// What a view's tree no longer says of the caller's types.
enum origin : unsigned {
  from_std_complex = 1U, ///< So a result is a std::complex too.
  read_only = 2U,
  device_only = 4U
};

/// The shape of a number, which is the same for every element of any other.
struct any_shape {};

/// An operand of a call. `Shape` is the length of a range, a `layout`, or `any_shape`.
template <class Tree, class Shape, unsigned Origin = read_only> struct shaped {
  using tree_type = Tree;
  static constexpr unsigned origin = Origin;
  static constexpr bool is_range = is_same_v<Shape, index_t>;
  Tree tree;
  Shape shape;
  bool reindexed_may_repeat = false; ///< Whether two elements beneath a roll or a take may be one place in memory.
};

template <class T, bool AsStd> struct callers_type : identity<T> {};
template <class R> struct callers_type<cuda::std::complex<R>, true> : identity<std::complex<R>> {};

/// The type of an operand's elements as the caller knows it.
template <class Shaped>
using element_of =
    typename callers_type<value_t<typename Shaped::tree_type>, (Shaped::origin & from_std_complex) != 0>::type;

/// The type that a tree converts values to as it stores them, or void if it has none.
template <class Tree> struct stored_in : identity<void> {};
template <class T> struct stored_in<array_leaf<T>> : identity<T> {};
template <class Iterator, bool HasFootprints>
struct stored_in<iterator_leaf<Iterator, HasFootprints>> : identity<stored_t<Iterator>> {};
template <class... Children>
struct stored_in<applied_node<make_tuple, Children...>> : identity<by_field<typename stored_in<Children>::type...>> {};
template <class Shaped> using stored_by = typename stored_in<std::remove_const_t<typename Shaped::tree_type>>::type;

/// Whether `Holds<T>::value` for the argument or, if it is a zip, for any iterator in it.
template <template <class> class Holds, class T> constexpr bool for_any_in() {
  if constexpr (is_zip_v<T>) {
    const auto any = [](const auto&... each) {
      return std::bool_constant<(for_any_in<Holds, std::decay_t<decltype(each)>>() || ...)>{};
    };
    return decltype(detail::unzip(any, declval<T>()))::value;
  } else {
    return Holds<T>::value;
  }
}

template <class Policy>
inline constexpr bool is_cuda_policy_v = std::is_base_of_v<thrust::system::cuda::execution_policy<Policy>, Policy>;

template <class Iterator> using thrust_system_t = typename thrust::iterator_system<Iterator>::type;

/// The system that an argument names. Anything but an iterator, and a counting or constant iterator, names none.
template <class Argument> auto system_of() {
  if constexpr (!is_iterator_v<Argument>) {
    return identity<thrust::any_system_tag>{};
  } else if constexpr (has_v<thrust_system_t, Argument>) {
    return identity<thrust_system_t<Argument>>{};
  } else {
    return identity<thrust::host_system_tag>{};
  }
}
template <class Argument> using system_t = typename decltype(system_of<Argument>())::type;

/// Whether reading through the argument on the host would be a copy from the device.
template <class T> constexpr bool reads_by_copying() {
  if constexpr (is_cuda_policy_v<system_t<T>>) {
    return is_array<T>() && !std::is_reference_v<decltype(*declval<T&>())>;
  } else {
    return false;
  }
}
template <class T> struct is_device_only : std::bool_constant<reads_by_copying<T>()> {};

template <class Iterator> constexpr bool points_to_const() {
  if constexpr (is_array<Iterator>()) {
    return std::is_const_v<std::remove_pointer_t<decltype(detail::raw_address(declval<Iterator>()))>>;
  } else {
    return false;
  }
}
template <class Iterator> struct is_const_array : std::bool_constant<points_to_const<Iterator>()> {};

template <class Iterator>
inline constexpr unsigned origin_v = (is_instance_v<element_t<Iterator>, std::complex> ? from_std_complex : 0U) |
                                     (for_any_in<is_const_array, Iterator>() ? read_only : 0U) |
                                     (for_any_in<is_device_only, Iterator>() ? device_only : 0U);

template <class Iterator> auto tree_of(const Iterator& first) {
  if constexpr (is_zip_v<Iterator>) {
    return detail::unzip([](const auto&... each) { return applied(make_tuple{}, detail::tree_of(each)...); }, first);
  } else if constexpr (is_array<Iterator>()) {
    return array_leaf<kernel_t<element_t<Iterator>>>(reinterpret<const char*>(detail::raw_address(first)));
  } else {
    return iterator_leaf<Iterator, has_footprints_v<Iterator>>{{}, first};
  }
}

template <class Iterator> auto sink_of(const Iterator& first) {
  static_assert((origin_v<Iterator> & read_only) == 0, "argand: the output is const");
  return detail::tree_of(first);
}

template <class Iterator> index_t length_of(const Iterator& first, const Iterator& last) {
  const auto n = static_cast<index_t>(last - first);
  if (n < 0) {
    refuse("the range is reversed: its end is ", -n, " elements before its beginning");
  }
  return n;
}

/// The n of fill_n and copy_n. As in the standard library, a negative one does nothing.
template <class Size> index_t count_from(Size n) {
  if (std::is_unsigned_v<Size> && static_cast<index_t>(n) < 0) {
    refuse("the count ", n, " overflows 64 bits");
  }
  return larger(static_cast<index_t>(n), index_t{0});
}

template <class Iterator> auto range_of(const Iterator& first, index_t n) {
  return shaped<decltype(detail::tree_of(first)), index_t, origin_v<Iterator>>{detail::tree_of(first), n};
}

template <class T, class = void> inline constexpr bool is_mdspan_v = false;
template <class T>
inline constexpr bool is_mdspan_v<T, void_t<typename T::extents_type, decltype(declval<T>().data_handle())>> = true;

template <class Mdspan> auto shaped_mdspan(const Mdspan& array) {
  using element = typename Mdspan::element_type;
  static_assert(Mdspan::is_always_strided() &&
                    is_same_v<typename Mdspan::accessor_type, cuda::std::default_accessor<element>>,
                "argand: an mdspan must have a strided layout and the default accessor");
  shaped<array_leaf<kernel_t<element>>, layout<1>, origin_v<element*>> result{detail::tree_of(array.data_handle()), {}};
  if constexpr (Mdspan::rank() > 0) {
    for (std::size_t axis = 0; axis < Mdspan::rank(); ++axis) {
      result.shape.append({static_cast<index_t>(array.extent(axis)), {{static_cast<index_t>(array.stride(axis))}}});
    }
  }
  result.shape.require_valid();
  if (result.shape.reach(0).count > 0) {
    // A layout of the caller's own may put its first element anywhere.
    result.tree.advance(static_cast<index_t>(
        cuda::std::apply(array.mapping(), cuda::std::array<typename Mdspan::index_type, Mdspan::rank()>{})));
  }
  return result;
}

template <class Tree> shaped<Tree, any_shape> everywhere(const Tree& tree) { return {tree, {}}; }

/// A coefficient of an array of `Element`, at the precision of `Working`. It is a value, or a pointer to one.
template <class Element, class Working = Element, class Given> auto coefficient_for(const Given& given) {
  if constexpr (is_iterator_v<Given>) {
    using converted = value_t<decltype(coefficient_for<Element, Working>(declval<element_t<Given>>()))>;
    auto source = applied(convert_to<converted>{}, detail::tree_of(given));
    return first_value<decltype(source)>{{}, source};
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
