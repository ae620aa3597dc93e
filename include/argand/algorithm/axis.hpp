// Reductions along some axes of a view, with the accumulators of the whole-array forms.
#pragma once

#include <argand/algorithm/reduction.hpp>
#include <argand/view/axes.hpp>

namespace argand {
namespace detail {

/// A bit for each axis.
template <int Columns> std::uint64_t bits_of(index_t axis, const layout<Columns>& in) {
  return std::uint64_t{1} << in.checked_axis(axis);
}
template <int Columns> std::uint64_t bits_of(const axes& list, const layout<Columns>& in) {
  std::uint64_t bits = 0;
  for (const index_t axis : list) {
    bits |= bits_of(axis, in);
  }
  return bits;
}

inline std::string names_of_axes(std::uint64_t bits) {
  std::string names;
  for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1) {
    names += (rest == bits ? "" : ", ") + std::to_string(__builtin_ctzll(rest));
  }
  return __builtin_popcountll(bits) == 1 ? "axis " + names : "the axes {" + names + "}";
}

/// The output's layout with the reduced axes put back, at extent 1. It may have them already.
template <int Columns, int Others>
layout<Columns> with_axes(const layout<Columns>& out, const layout<Others>& in, std::uint64_t reduced) {
  layout<Others> expected = in;
  layout<Columns> result = out;
  for (int axis = 0; axis < in.rank; ++axis) {
    if ((reduced >> axis & 1U) != 0) {
      expected.items[axis].extent = 1;
      if (out.rank + __builtin_popcountll(reduced) == in.rank) {
        result.insert(axis, {1, {}});
      }
    }
  }
  if (!result.has_shape_of(expected)) {
    refuse("the output has the shape ", out.shape(), ", which is not ", in.shape(), " without ",
           names_of_axes(reduced));
  }
  return result;
}

/// `Axes` is `axes`, or an integer, for which fewer kernels are compiled.
template <class Backend, int Columns, class Axes, class Accumulation, class Out>
void reduce_along(Backend& backend, const layout<Columns>& in, const Axes& along, const Accumulation& work,
                  const Out& out) {
  detail::require_writable(out);
  if constexpr (!is_misuse_v<Accumulation> && (Out::origin & read_only) == 0) {
    constexpr int outputs = columns_v<Out>;
    constexpr bool has_index = uses_indices_v<decltype(work.accumulator)>;
    const after_columns<outputs, decltype(work.source)> source{{}, work.source};
    const std::uint64_t reduced = bits_of(along, in);
    layout<outputs + Columns + (has_index ? 1 : 0)> all;
    all.cover(in);
    all.place(0, with_axes(out.shape, in, reduced));
    if constexpr (has_index) {
      all.place(outputs, with_index_column(in, reduced));
    } else {
      all.place(outputs, in);
    }
    if (!out.shape.is_empty()) {
      backend.template reduce_axis<is_same_v<Axes, axes>>(
          axis_domain_of(all, reduced, heaviest(all, uses_in(all, source), outputs)), source, work.accumulator,
          out.tree);
    }
  }
}

template <class Axes>
using if_axes = enable_if_t<std::is_convertible_v<Axes, index_t> || std::is_convertible_v<Axes, axes>, int>;
template <class Axes> using axes_t = conditional_t<std::is_convertible_v<Axes, index_t>, index_t, axes>;

struct reduce_axis_algorithm {
  ARGAND_USAGE("reduce_axis(policy, in, axes, out [, reducer]), on views")

  template <class Backend, class In, class Axes, class Out, class Reducer = reducer::sum, if_shaped<In, Out> = 0,
            if_axes<Axes> = 0, if_reducer<Reducer> = 0>
  void operator()(Backend& backend, const In& given, const Axes& along, const Out& out, const Reducer& how = {}) const {
    const auto& in = as_shaped(given);
    const auto work =
        accumulation_by(in.tree, typed<value_t<decltype(in.tree)>, stored_by<shaped_t<Out>>>(backend, how));
    reduce_along(backend, in.shape, axes_t<Axes>(along), work, as_shaped(out));
  }
};

struct transform_reduce_axis_algorithm {
  ARGAND_USAGE("transform_reduce_axis(policy, a, [b,] axes, out, f), on views")

  template <class Backend, class A, class Axes, class Out, class Function, if_shaped<A, Out> = 0, if_axes<Axes> = 0>
  void operator()(Backend& backend, const A& a, const Axes& along, const Out& out, Function function) const {
    run(backend, axes_t<Axes>(along), as_shaped(out), function, as_shaped(a));
  }
  template <class Backend, class A, class B, class Axes, class Out, class Function, if_shaped<A, B, Out> = 0,
            if_axes<Axes> = 0>
  void operator()(Backend& backend, const A& a, const B& b, const Axes& along, const Out& out,
                  Function function) const {
    run(backend, axes_t<Axes>(along), as_shaped(out), function, as_shaped(a), as_shaped(b));
  }

private:
  template <class Backend, class Axes, class Out, class Function, class... Inputs>
  static void run(Backend& backend, const Axes& along, const Out& out, Function function, const Inputs&... inputs) {
    using output = stored_by<Out>;
    using start = conditional_t<std::is_void_v<output>, bool, output>;
    using assumed = typename decltype(assumed_term<Function, start, start, op::plus>())::type;
    const auto terms =
        terms_of_function<conditional_t<(arguments_v<output, by_field> > 0), void, assumed>>(function, inputs.tree...);
    reduce_along(backend, joint_shape<sizeof...(Inputs)>(inputs...), along,
                 accumulation_by(terms, typed<value_t<decltype(terms)>, output>(backend, reducer::sum{})), out);
  }
};

struct argmax_axis_algorithm {
  ARGAND_USAGE("argmax_axis(policy, in, axes, out [, less]), on views")

  template <class Backend, class In, class Axes, class Out, class... Less, if_shaped<In, Out> = 0, if_axes<Axes> = 0,
            if_optional<Less...> = 0>
  void operator()(Backend& backend, const In& given, const Axes& along, const Out& out, Less... less) const {
    const auto& in = as_shaped(given);
    const auto how =
        typed_extremum<extreme::greatest, giving::index, value_t<decltype(in.tree)>, stored_by<shaped_t<Out>>>(backend,
                                                                                                               less...);
    reduce_along(backend, in.shape, axes_t<Axes>(along), accumulation_by(in.tree, how), as_shaped(out));
  }
};

} // namespace detail

/// reduce_axis(policy, in, axes, out [, reducer]) reduces over an axis or an `argand::axes`, by default to sums. `out`
/// has the shape of `in` without those axes, or with extents of 1 there. It throws for any other shape, and for an axis
/// that is repeated or out of range.
///
///   reduce_axis(policy, image.reshape(rows / 8, 8, columns / 4, 4), axes{1, 3}, looks, reducer::mean{});
inline constexpr detail::algorithm<detail::reduce_axis_algorithm> reduce_axis{};

/// transform_reduce_axis(policy, a, [b,] axes, out, f) sums f(a) or f(a, b). Two inputs broadcast together.
inline constexpr detail::algorithm<detail::transform_reduce_axis_algorithm> transform_reduce_axis{};

/// argmax_axis(policy, in, axes, out [, less]) is reduce_axis with reducer::argmax, or with that order in its place.
inline constexpr detail::algorithm<detail::argmax_axis_algorithm> argmax_axis{};

} // namespace argand
