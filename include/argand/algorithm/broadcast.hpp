// Elementwise work on mdspans.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/tensor/overlap.hpp>

namespace argand::detail {

/// Whether an input, broadcast to the output's shape, is the output itself.
template <class Output, class Input> bool is_in_place(const Output& out, const Input& in) {
  const auto both = dimensions_of(out, in.broadcast_to(out));
  return static_cast<const void*>(out.data) == in.data && sizeof *out.data == sizeof *in.data &&
         std::all_of(both.begin(), both.end(),
                     [](const auto& each) { return each.strides.of[0] == each.strides.of[1]; });
}

/// Calls `combine` with the views' sources, as the operands 1, 2 and so on.
template <class Combine, std::size_t... I, class... Views>
auto with_sources(Combine combine, std::index_sequence<I...> /*order*/, const Views&... views) {
  return combine(views.template source<I + 1>()...);
}

template <class Backend, class Function, class Output, class... Inputs>
void broadcast(Backend& backend, Function function, const Output& out, const Inputs&... inputs) {
  const auto shape = dimensions_of(out, inputs.broadcast_to(out)...);
  if (out.is_empty()) {
    return;
  }
  require_distinct_elements(out);
  ((is_in_place(out, inputs) ? void() : require_apart(out, inputs)), ...);
  const auto apply = [&](const auto&... sources) { return mapped(function, sources...); };
  backend.map_strided(shape.ordered_by(0), with_sources(apply, std::index_sequence_for<Inputs...>{}, inputs...),
                      out.sink());
}

} // namespace argand::detail
