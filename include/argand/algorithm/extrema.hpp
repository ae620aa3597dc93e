// Finding the least and the greatest element.
#pragma once

#include <argand/algorithm/reduction.hpp>
#include <argand/reducer/both.hpp>
#include <argand/reducer/extremum.hpp>

#include <thrust/pair.h>

namespace argand {
namespace detail {

template <extreme Which, class T, class Backend> auto extremum_for(Backend& /*backend*/) {
  if constexpr (is_number_v<T>) {
    return extremum_accumulator<T, by_size<Which>>{};
  } else {
    return extremum_accumulator<T, by_comparator<Which, bound_function<typename Backend::side, cuda::std::less<T>>>>{};
  }
}

template <extreme Which, class T, class Backend, class Less> auto extremum_for(Backend& backend, Less less) {
  return extremum_accumulator<T, by_comparator<Which, decltype(detail::bind(backend, less))>>{
      {detail::bind(backend, less)}};
}

template <extreme Which> struct extremum_recipe {
  ARGAND_USAGE("max_element([policy,] first, last [, less]), and likewise min_element; argmax_axis takes a view")
  static constexpr int inputs = 1;

  template <class Backend, class Output, class Input, class... Less, enable_if_t<Input::is_range, int> = 0,
            if_optional<Less...> = 0>
  auto operator()(Backend& backend, Output /*output*/, const Input& in, Less... less) const {
    using value = value_t<decltype(in.tree)>;
    return reduction_of(in.shape, accumulation_of<index_t>(in.tree, extremum_for<Which, value>(backend, less...)));
  }
};

template <extreme Which> struct extreme_element : extremum_recipe<Which> {
  template <class Backend, class Input, class... Less, if_iterators<Input> = 0>
  Input operator()(Backend& backend, Input first, Input last, Less... less) const {
    const index_t index = returning<extremum_recipe<Which>>{}(backend, first, last, less...);
    return index < 0 ? last : advanced(first, index);
  }
};

struct extreme_elements {
  ARGAND_USAGE("minmax_element([policy,] first, last [, less])")

  template <class Backend, class Input, class... Less, if_iterators<Input> = 0, if_optional<Less...> = 0>
  thrust::pair<Input, Input> operator()(Backend& backend, Input first, Input last, Less... less) const {
    using value = value_t<decltype(tree_of(first))>;
    const auto both = both_of(extremum_for<extreme::least, value>(backend, less...),
                              extremum_for<extreme::greatest, value>(backend, less...));
    const auto found = backend.reduce(length_of(first, last), tree_of(first), both);
    return {found.first < 0 ? last : advanced(first, found.first),
            found.second < 0 ? last : advanced(first, found.second)};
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
    storing<extremum_recipe<Which>>{}(backend, first, last, index, less...);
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

/// minmax_element([policy,] first, last [, less]) returns the pair of both, from one pass.
inline constexpr detail::algorithm<detail::extreme_elements> minmax_element{};

} // namespace argand
