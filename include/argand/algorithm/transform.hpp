// Applying a function to each element.
#pragma once

#include <argand/algorithm/assign.hpp>

#include <tuple>

namespace argand {
namespace detail {

template <class... Arguments> constexpr bool are_inputs_output_and_function() {
  constexpr std::size_t count = sizeof...(Arguments);
  using from_third = std::tuple<int, int, Arguments...>;
  return count >= 3 && (0U + ... + std::size_t{has_v<shaped_t, Arguments>}) + 1 == count &&
         has_shape_v<std::tuple_element_t<count, from_third>> &&
         !has_v<shaped_t, std::tuple_element_t<count + 1, from_third>>;
}

struct transform_algorithm {
  ARGAND_USAGE("transform([policy,] first, last, [first2,] out, f), or transform(policy, inputs..., out, f) on views")

  template <class Backend, class Input, class Output, class Function, if_iterators<Input, Output> = 0,
            enable_if_t<!is_iterator_v<Function>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, Function function) const {
    const index_t n = length_of(first, last);
    assign(backend, applied_to(callers(function), range_of(first, n)), range_of(out, n));
    return advanced(out, n);
  }

  template <class Backend, class Input, class Second, class Output, class Function,
            if_iterators<Input, Second, Output> = 0>
  Output operator()(Backend& backend, Input first, Input last, Second second, Output out, Function function) const {
    const index_t n = length_of(first, last);
    assign(backend, applied_to(callers(function), range_of(first, n), range_of(second, n)), range_of(out, n));
    return advanced(out, n);
  }

  template <class Backend, class... Arguments, enable_if_t<are_inputs_output_and_function<Arguments...>(), int> = 0>
  void operator()(Backend& backend, const Arguments&... arguments) const {
    on_views(backend, std::tie(arguments...), std::make_index_sequence<sizeof...(Arguments) - 2>{});
  }

private:
  template <class Backend, class Arguments, std::size_t... I>
  static void on_views(Backend& backend, const Arguments& arguments, std::index_sequence<I...> /*inputs*/) {
    constexpr std::size_t out = sizeof...(I);
    assign(backend, applied_to(callers(std::get<out + 1>(arguments)), as_shaped(std::get<I>(arguments))...),
           as_shaped(std::get<out>(arguments)));
  }
};

} // namespace detail

/// transform([policy,] first, last, [first2,] out, f) returns the end of the output, which may be an input itself.
/// transform(policy, inputs..., out, f) broadcasts views and numbers to the output's shape, as NumPy does.
inline constexpr detail::algorithm<detail::transform_algorithm> transform{};

} // namespace argand
