// Reductions along one axis of a view, with the accumulators of the whole-array forms.
#pragma once

#include <argand/algorithm/assign.hpp>
#include <argand/algorithm/extrema.hpp>

namespace argand {
namespace detail {

/// The output's layout with the reduced axis put back, at extent 1. It may have that axis already.
template <int Columns, int Others> layout<Columns> with_axis(layout<Columns> out, layout<Others> in, int axis) {
  const layout<Others> given = in;
  in.items[axis].extent = 1;
  layout<Columns> result = out;
  if (out.rank < in.rank) {
    result.insert(smaller(axis, out.rank), {1, {}});
  }
  if (!result.has_shape_of(in)) {
    refuse("the output has the shape ", out.shape(), ", which is not ", given.shape(), " without axis ", axis);
  }
  return result;
}

template <class Backend, class Accumulation, int Columns, class Out>
void reduce_along(Backend& backend, const layout<Columns>& in, index_t axis, const Accumulation& work, const Out& out) {
  detail::require_writable(out);
  if constexpr (!is_misuse_v<Accumulation> && (Out::origin & read_only) == 0) {
    constexpr int outputs = columns_v<Out>;
    const after_columns<outputs, decltype(work.source)> source{{}, work.source};
    layout<outputs + Columns> all;
    all.cover(in);
    all.place(0, with_axis(out.shape, in, in.checked_axis(axis)));
    all.place(outputs, in);
    const int leading = heaviest(all, uses_in(all, source), outputs);
    const auto along = all.remove(static_cast<int>(axis));
    if (!all.is_empty()) {
      backend.reduce_axis(axis_domain<outputs + Columns>{domain_of(all, leading), along, leading}, source,
                          work.accumulator, out.tree);
    }
  }
}

/// A sum starts from the output's zero, or from the values' if the output does not say its type.
template <class Out, class Otherwise>
using start_for = conditional_t<std::is_void_v<stored_by<Out>>, Otherwise, stored_by<Out>>;

struct reduce_axis_algorithm {
  ARGAND_USAGE("reduce_axis(policy, in, axis, out), on views")

  template <class Backend, class In, class Out, if_shaped<In, Out> = 0>
  void operator()(Backend& backend, const In& given, index_t axis, const Out& out) const {
    const auto& in = as_shaped(given);
    using value = value_t<decltype(in.tree)>;
    using start = start_for<shaped_t<Out>, value>;
    reduce_along(backend, in.shape, axis, accumulate<value>(backend, into<start>{}, in.tree, op::plus{}, zero<start>()),
                 as_shaped(out));
  }
};

struct transform_reduce_axis_algorithm {
  ARGAND_USAGE("transform_reduce_axis(policy, a, [b,] axis, out, f), on views")

  template <class Backend, class A, class Out, class Function, if_shaped<A, Out> = 0>
  void operator()(Backend& backend, const A& a, index_t axis, const Out& out, Function function) const {
    run(backend, axis, as_shaped(out), function, as_shaped(a));
  }
  template <class Backend, class A, class B, class Out, class Function, if_shaped<A, B, Out> = 0>
  void operator()(Backend& backend, const A& a, const B& b, index_t axis, const Out& out, Function function) const {
    run(backend, axis, as_shaped(out), function, as_shaped(a), as_shaped(b));
  }

private:
  template <class Backend, class Out, class Function, class... Inputs>
  static void run(Backend& backend, index_t axis, const Out& out, Function function, const Inputs&... inputs) {
    using start = start_for<Out, bool>;
    const auto work = accumulate_terms<void>(backend, into<start>{}, function, std::make_tuple(inputs.tree...),
                                             op::plus{}, zero<start>());
    reduce_along(backend, joint_shape<sizeof...(Inputs)>(inputs...), axis, work, out);
  }
};

struct argmax_axis_algorithm {
  ARGAND_USAGE("argmax_axis(policy, in, axis, out [, less]), on views")

  template <class Backend, class In, class Out, class... Less, if_shaped<In, Out> = 0, if_optional<Less...> = 0>
  void operator()(Backend& backend, const In& given, index_t axis, const Out& out, Less... less) const {
    require_index_type<start_for<shaped_t<Out>, index_t>>();
    const auto& in = as_shaped(given);
    const auto accumulator = extremum_for<extreme::greatest, value_t<decltype(in.tree)>>(backend, less...);
    reduce_along(backend, in.shape, axis, accumulation_of<index_t>(in.tree, accumulator), as_shaped(out));
  }
};

} // namespace detail

/// reduce_axis(policy, in, axis, out) sums along an axis. `out` has the shape of `in` without that axis, or with
/// an extent of 1 there.
inline constexpr detail::algorithm<detail::reduce_axis_algorithm> reduce_axis{};

/// transform_reduce_axis(policy, a, [b,] axis, out, f) sums f(a) or f(a, b). Two inputs broadcast together.
inline constexpr detail::algorithm<detail::transform_reduce_axis_algorithm> transform_reduce_axis{};

/// argmax_axis(policy, in, axis, out [, less]) writes the index that max_element would find along the axis, or -1.
inline constexpr detail::algorithm<detail::argmax_axis_algorithm> argmax_axis{};

} // namespace argand
