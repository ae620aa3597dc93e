// Applying a function to each element.
#pragma once

#include <argand/algorithm/dispatch.hpp>

namespace argand {
namespace detail {

struct transform_algorithm {
  template <class Backend, class Input, class Output, class Function, enable_if_t<is_iterator_v<Input>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, Function function) const {
    const index_t n = length_of(first, last);
    backend.map(n, mapped(backend.bind(function), source_of(first)), sink_of(out));
    return advanced(out, n);
  }

  template <class Backend, class Input, class Second, class Output, class Function,
            enable_if_t<is_iterator_v<Input>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Second second, Output out, Function function) const {
    const index_t n = length_of(first, last);
    backend.map(n, mapped(backend.bind(function), source_of(first), source_of(second)), sink_of(out));
    return advanced(out, n);
  }
};

} // namespace detail

/// transform([policy,] first, last, [first2,] out, f) returns the end of the output, which may be an input itself.
inline constexpr detail::algorithm<detail::transform_algorithm> transform{};

} // namespace argand
