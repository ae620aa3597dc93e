// Applying a function to each element.
#pragma once

#include <argand/algorithm/broadcast.hpp>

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

  template <class Backend, class A, class Output, class Function, enable_if_t<is_mdspan_v<A>, int> = 0>
  void operator()(Backend& backend, A a, Output out, Function function) const {
    broadcast(backend, backend.bind(function), view_of(out), view_of(a));
  }

  template <class Backend, class A, class B, class Output, class Function, enable_if_t<is_mdspan_v<A>, int> = 0>
  void operator()(Backend& backend, A a, B b, Output out, Function function) const {
    broadcast(backend, backend.bind(function), view_of(out), view_of(a), view_of(b));
  }

  template <class Backend, class A, class B, class C, class Output, class Function,
            enable_if_t<is_mdspan_v<A>, int> = 0>
  void operator()(Backend& backend, A a, B b, C c, Output out, Function function) const {
    broadcast(backend, backend.bind(function), view_of(out), view_of(a), view_of(b), view_of(c));
  }
};

} // namespace detail

/// transform([policy,] first, last, [first2,] out, f) returns the end of the output, which may be an input itself.
/// transform(policy, a, [b, [c,]] out, f) on mdspans broadcasts the inputs to the output's shape, as NumPy does.
inline constexpr detail::algorithm<detail::transform_algorithm> transform{};

} // namespace argand
