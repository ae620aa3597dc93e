// Applying a function to each element.
#pragma once

#include <argand/algorithm/broadcast.hpp>

#include <tuple>

namespace argand {
namespace detail {

struct transform_algorithm {
  ARGAND_USAGE("transform([policy,] first, last, [first2,] out, f), or transform(policy, inputs..., out, f) on "
               "mdspans; a number goes inside f")

  template <class Backend, class Input, class Output, class Function, if_iterators<Input, Output> = 0,
            enable_if_t<!is_iterator_v<Function>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, Function function) const {
    const index_t n = length_of(first, last);
    backend.map(n, mapped(backend.bind(function), source_of(first)), sink_of(out));
    return advanced(out, n);
  }

  template <class Backend, class Input, class Second, class Output, class Function,
            if_iterators<Input, Second, Output> = 0>
  Output operator()(Backend& backend, Input first, Input last, Second second, Output out, Function function) const {
    const index_t n = length_of(first, last);
    backend.map(n, mapped(backend.bind(function), source_of(first), source_of(second)), sink_of(out));
    return advanced(out, n);
  }

  template <class Backend, class First, class... Rest,
            enable_if_t<is_mdspan_v<First> && sizeof...(Rest) >= 2 && (0 + ... + int{!is_mdspan_v<Rest>}) == 1 &&
                            !is_mdspan_v<std::tuple_element_t<sizeof...(Rest), std::tuple<First, Rest...>>>,
                        int> = 0>
  void operator()(Backend & backend, First first, Rest... rest) const {
    broadcast_all(backend, std::tie(first, rest...), std::make_index_sequence<sizeof...(Rest) - 1>{});
  }

private:
  template <class Backend, class Arguments, std::size_t... I>
  static void broadcast_all(Backend& backend, const Arguments& arguments, std::index_sequence<I...> /*inputs*/) {
    constexpr std::size_t out = sizeof...(I);
    broadcast(backend, backend.bind(std::get<out + 1>(arguments)), view_of(std::get<out>(arguments)),
              view_of(std::get<I>(arguments))...);
  }
};

} // namespace detail

/// transform([policy,] first, last, [first2,] out, f) returns the end of the output, which may be an input itself.
/// transform(policy, inputs..., out, f) on mdspans broadcasts the inputs to the output's shape, as NumPy does.
inline constexpr detail::algorithm<detail::transform_algorithm> transform{};

} // namespace argand
