// Finding the least and the greatest element.
#pragma once

#include <argand/accumulator/extremum.hpp>
#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

template <extreme Which, class T, class Backend> auto extremum_for(Backend& backend) {
  if constexpr (is_number_v<T>) {
    return extremum_accumulator<T, by_size<Which>>{};
  } else {
    return extremum_accumulator<T, by_comparator<Which, decltype(backend.bind(cuda::std::less<T>{}))>>{};
  }
}

template <extreme Which, class T, class Backend, class Less> auto extremum_for(Backend& backend, Less less) {
  return extremum_accumulator<T, by_comparator<Which, decltype(backend.bind(less))>>{{backend.bind(less)}};
}

template <extreme Which> struct extremum_plan {
  ARGAND_USAGE("max_element([policy,] first, last [, less]), and likewise min_element; argmax_axis takes an mdspan")

  template <class Backend, class Output, class Input, class... Less, if_iterators<Input> = 0, if_optional<Less...> = 0>
  auto operator()(Backend& backend, Output /*output*/, Input first, Input last, Less... less) const {
    const auto source = source_of(first);
    using value = typename decltype(source)::value_type;
    return reduction_of(length_of(first, last),
                        accumulation_of<index_t>(source, extremum_for<Which, value>(backend, less...)));
  }
};

template <extreme Which> struct extreme_element : extremum_plan<Which> {
  template <class Backend, class Input, class... Less, if_iterators<Input> = 0>
  Input operator()(Backend& backend, Input first, Input last, Less... less) const {
    const index_t index = returning<extremum_plan<Which>>{}(backend, first, last, less...);
    return index < 0 ? last : advanced(first, index);
  }
};

template <class Index> constexpr void require_index_type() {
  static_assert(std::is_integral_v<Index> && std::is_signed_v<Index> && sizeof(Index) == 8,
                "argand: an index is written as an int64_t");
}

template <extreme Which> struct extreme_index {
  ARGAND_USAGE("max_element_into([policy,] first, last, index [, less]), and likewise min_element_into")

  template <class Backend, class Input, class Output, class... Less, if_iterators<Input, Output> = 0>
  void operator()(Backend& backend, Input first, Input last, Output index, Less... less) const {
    require_index_type<element_t<Output>>();
    storing<extremum_plan<Which>, 2>{}(backend, first, last, index, less...);
  }
};

} // namespace detail

/// min_element([policy,] first, last [, less]) returns the first least element, or `last` for an empty range. Without
/// `less`, reals compare by < and complex values by modulus, and the first NaN wins. The _into form writes the
/// index, or -1.
inline constexpr detail::algorithm<detail::extreme_element<detail::extreme::least>> min_element{};
inline constexpr detail::algorithm<detail::extreme_index<detail::extreme::least>> min_element_into{};

/// The same for the first greatest element.
inline constexpr detail::algorithm<detail::extreme_element<detail::extreme::greatest>> max_element{};
inline constexpr detail::algorithm<detail::extreme_index<detail::extreme::greatest>> max_element_into{};

} // namespace argand
