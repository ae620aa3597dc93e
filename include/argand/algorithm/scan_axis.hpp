// Running sums along one axis of a view.
#pragma once

#include <argand/algorithm/accumulation.hpp>
#include <argand/algorithm/assign.hpp>

namespace argand {
namespace detail {

template <scan_kind Kind, class Backend, class In, class Out, class Operator, class... Init>
void scan_along(Backend& backend, const In& in, index_t axis, const Out& out, Operator function, const Init&... init) {
  detail::require_writable(out);
  const auto work = accumulate<value_t<decltype(in.tree)>>(backend, into<stored_by<Out>>{}, in.tree, function, init...);
  if constexpr (!is_misuse_v<decltype(work)> && (Out::origin & read_only) == 0) {
    if (!out.shape.has_shape_of(in.shape)) {
      refuse("the output has the shape ", out.shape.shape(), ", and the input ", in.shape.shape());
    }
    const int position = in.shape.checked_axis(axis);
    auto all = joint_shape<1>(out, in);
    if (all.is_empty()) {
      return;
    }
    const after_columns<columns_v<Out>, decltype(work.source)> source{{}, work.source};
    const auto ready = prepared(backend, all, source, out.tree);
    const int leading = heaviest(all, uses_in(all, source), columns_v<Out>);
    const auto along = all.remove(position);
    axis_domain<columns_v<Out> + columns_v<In>> shape{domain_of(all, leading), {}, leading};
    shape.reduced.append(along); // As it is: a scan cannot reverse it.
    backend.template scan_axis<Kind>(shape, ready.source, work.accumulator, out.tree);
  }
}

struct inclusive_scan_axis_algorithm {
  ARGAND_USAGE("inclusive_scan_axis(policy, in, axis, out [, op]), on views")

  template <class Backend, class In, class Out, class Operator = op::plus, if_shaped<In, Out> = 0,
            enable_if_t<!is_number_v<Operator>, int> = 0>
  void operator()(Backend& backend, const In& in, index_t axis, const Out& out, Operator function = {}) const {
    scan_along<scan_kind::inclusive>(backend, as_shaped(in), axis, as_shaped(out), function);
  }
};

struct exclusive_scan_axis_algorithm {
  ARGAND_USAGE("exclusive_scan_axis(policy, in, axis, out [, init [, op]]), on views")

  template <class Backend, class In, class Out, if_shaped<In, Out> = 0, class Init = element_of<shaped_t<In>>,
            class Operator = op::plus>
  void operator()(Backend& backend, const In& in, index_t axis, const Out& out, const Init& init = zero<Init>(),
                  Operator function = {}) const {
    scan_along<scan_kind::exclusive>(backend, as_shaped(in), axis, as_shaped(out), function, init);
  }
};

} // namespace detail

/// inclusive_scan_axis(policy, in, axis, out [, op]) scans each line along the axis. `out` has the shape of `in`, and
/// may be `in` itself. Two calls make a summed-area table:
///
///   inclusive_scan_axis(policy, image, 0, table);
///   inclusive_scan_axis(policy, table, 1, table);
inline constexpr detail::algorithm<detail::inclusive_scan_axis_algorithm> inclusive_scan_axis{};

/// exclusive_scan_axis(policy, in, axis, out [, init [, op]]) starts each line from `init`.
inline constexpr detail::algorithm<detail::exclusive_scan_axis_algorithm> exclusive_scan_axis{};

} // namespace argand
