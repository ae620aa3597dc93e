// Reductions along one axis of an mdspan, with the accumulators of the whole-array forms.
#pragma once

#include <argand/algorithm/broadcast.hpp>
#include <argand/algorithm/extrema.hpp>

namespace argand {
namespace detail {

/// The shape that the inputs broadcast to together.
template <class... Inputs> auto common_shape(const Inputs&... inputs) {
  constexpr int rank = std::max({static_cast<int>(std::tuple_size_v<decltype(inputs.extents)>)...});
  layout<rank> shape;
  for (int from_last = rank; from_last > 0; --from_last) {
    index_t extent = 1;
    ((extent = extent == 1 && from_last <= inputs.rank ? inputs.extent(inputs.rank - from_last) : extent), ...);
    shape.append(extent, 0);
  }
  return shape;
}

/// `out` with the reduced axis put back, at a stride of 0.
template <int Rank, class Output> layout<Rank> with_axis(const Output& out, const layout<Rank>& shape, index_t axis) {
  static_assert(std::tuple_size_v<decltype(out.extents)> + 1 == Rank,
                "argand: the output has one dimension fewer than the input");
  if (axis < 0 || axis >= Rank) {
    refuse("axis ", axis, " is not an axis of the shape ", shape.shape());
  }
  layout<Rank> result;
  for (int i = 0, from = 0; i < Rank; ++i) {
    result.append(i == axis ? shape.extent(i) : out.extent(from), i == axis ? 0 : out.stride(from));
    from += i == axis ? 0 : 1;
  }
  if (result.extents != shape.extents) {
    refuse("the output has the shape ", out.shape(), ", which is not ", shape.shape(), " without axis ", axis);
  }
  return result;
}

/// `reduction(sources...)` gives the accumulation.
template <class Backend, class Reduction, class Output, class... Inputs>
void reduce_along(Backend& backend, index_t axis, Reduction reduction, const Output& out, const Inputs&... inputs) {
  const auto shape = common_shape(inputs...);
  auto outputs = with_axis(out, shape, axis);
  const int along = static_cast<int>(axis);
  const dimension<1 + sizeof...(Inputs)> reduced{shape.extent(along),
                                                 {{0, inputs.broadcast_to(shape).stride(along)...}}};
  if (out.is_empty()) {
    return;
  }
  static_cast<void>(outputs.checked_span());
  require_distinct_elements(out);
  require_apart(out, inputs...);
  outputs.extents.data()[along] = 1;
  const auto kept = dimensions_of(outputs, inputs.broadcast_to(shape)...);
  const index_t spans[] = {inputs.span...};
  const int leading = 1 + static_cast<int>(std::max_element(std::begin(spans), std::end(spans)) - spans);
  const auto work = with_sources(reduction, std::index_sequence_for<Inputs...>{}, inputs...);
  if constexpr (!is_misuse_v<decltype(work)>) {
    backend.reduce_segments(segments_of(kept.ordered_by(leading), reduced, leading), work.source, work.accumulator,
                            out.sink());
  }
}

struct reduce_axis_algorithm {
  ARGAND_USAGE("reduce_axis(policy, in, axis, out), on mdspans")

  template <class Backend, class Input, class Output, if_mdspans<Input, Output> = 0>
  void operator()(Backend& backend, Input in, index_t axis, Output out) const {
    using output = typename Output::value_type;
    const auto sum = [&](const auto& source) {
      return accumulate<kernel_t<typename Input::value_type>>(backend, into<output>{}, source, op::plus{},
                                                              zero<output>());
    };
    reduce_along(backend, axis, sum, view_of(out), view_of(in));
  }
};

struct transform_reduce_axis_algorithm {
  ARGAND_USAGE("transform_reduce_axis(policy, a, [b,] axis, out, f), on mdspans")

  template <class Backend, class A, class Output, class Function, if_mdspans<A, Output> = 0>
  void operator()(Backend& backend, A a, index_t axis, Output out, Function function) const {
    run(backend, axis, out, function, view_of(a));
  }
  template <class Backend, class A, class B, class Output, class Function, if_mdspans<A, B, Output> = 0>
  void operator()(Backend& backend, A a, B b, index_t axis, Output out, Function function) const {
    run(backend, axis, out, function, view_of(a), view_of(b));
  }

private:
  template <class Backend, class Output, class Function, class... Inputs>
  static void run(Backend& backend, index_t axis, Output out, Function function, const Inputs&... inputs) {
    using output = typename Output::value_type;
    const auto sum = [&](const auto&... sources) {
      return accumulate_terms<void>(backend, into<output>{}, function, std::make_tuple(sources...), op::plus{},
                                    zero<output>());
    };
    reduce_along(backend, axis, sum, view_of(out), inputs...);
  }
};

struct argmax_axis_algorithm {
  ARGAND_USAGE("argmax_axis(policy, in, axis, out [, less]), on mdspans")

  template <class Backend, class Input, class Output, class... Less, if_mdspans<Input, Output> = 0,
            if_optional<Less...> = 0>
  void operator()(Backend& backend, Input in, index_t axis, Output out, Less... less) const {
    require_index_type<typename Output::value_type>();
    const auto accumulator = extremum_for<extreme::greatest, kernel_t<typename Input::value_type>>(backend, less...);
    reduce_along(
        backend, axis, [&](const auto& source) { return accumulation_of<index_t>(source, accumulator); }, view_of(out),
        view_of(in));
  }
};

} // namespace detail

/// reduce_axis(policy, in, axis, out) sums along an axis. `out` has the shape of `in` without that axis.
inline constexpr detail::algorithm<detail::reduce_axis_algorithm> reduce_axis{};

/// transform_reduce_axis(policy, a, [b,] axis, out, f) sums f(a) or f(a, b). Two inputs broadcast together.
inline constexpr detail::algorithm<detail::transform_reduce_axis_algorithm> transform_reduce_axis{};

/// argmax_axis(policy, in, axis, out [, less]) writes the index that max_element would find along the axis, or -1.
inline constexpr detail::algorithm<detail::argmax_axis_algorithm> argmax_axis{};

} // namespace argand
