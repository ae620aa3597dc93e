// Finding the least and the greatest element.
#pragma once

#include <argand/algorithm/reduction.hpp>

#include <thrust/pair.h>

namespace argand {
namespace detail {

template <extreme Which> struct extremum_recipe {
  ARGAND_USAGE(
      "max_element([policy,] first, last [, less]), and likewise min_element; reduce takes a view and reducer::argmax")
  static constexpr int inputs = 1;

  template <class Backend, class Output, class Input, class... Less, enable_if_t<Input::is_range, int> = 0,
            if_optional<Less...> = 0>
  auto operator()(Backend& backend, into<Output> /*output*/, const Input& in, Less... less) const {
    using value = value_t<decltype(in.tree)>;
    return reduction_of(
        in.shape, accumulation_by(in.tree, typed_extremum<Which, giving::index, value, Output>(backend, less...)));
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
    const auto both =
        each_of<false>(typed_extremum<extreme::least, giving::index, value, void>(backend, less...).accumulator,
                       typed_extremum<extreme::greatest, giving::index, value, void>(backend, less...).accumulator);
    const auto found = backend.reduce(length_of(first, last), tree_of(first), both);
    const auto at = [&](index_t index) { return index < 0 ? last : advanced(first, index); };
    return {at(field<0>(found)), at(field<1>(found))};
  }
};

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
