// Reduce along an axis on the host.
#pragma once

#include <argand/backend/host/axis_slices.hpp>
#include <argand/backend/host/sums.hpp>

#include <algorithm>

namespace argand::detail::host {

/// Up to this extent, a loop along the axis would cost more than its elements do. A bare sum's cost the least.
template <class Source, class Accumulator> inline constexpr int longest_unrolled_axis = 7;
template <class T, class Sum>
inline constexpr int longest_unrolled_axis<after_columns<1, array_leaf<T>>, sum_accumulator<Sum>> = largest_batch;

template <int Columns, class Results, class Sink>
void reduce_in_groups(tile<Columns> places, index_t width, Results results, Sink sink) {
  decltype(results.accumulator.initial()) states[widest_group];
  for (index_t row = 0; row < places.across.extent; ++row, places.start.add(1, places.across.strides)) {
    for (index_t first = 0; first < places.along.extent; first += width) {
      const index_t group = smaller(width, places.along.extent - first);
      const auto start_of = [&](index_t i) {
        auto start = places.start;
        start.add(first + i, places.along.strides);
        return start;
      };
      std::fill_n(states, group, results.accumulator.initial());
      results.advance(states, group, start_of, 0, results.axis.extent);
      host::store_results(results.accumulator, states, group, start_of, sink);
    }
  }
}

/// Takes the loop that suits the axis. An extent up to `Unrolled` has one of its own.
template <int Unrolled, int Columns, class Source, class Accumulator, class Sink>
void reduce_tile(const tile<Columns>& places, const dimension<Columns>& axis, index_t width, const Source& source,
                 const Accumulator& accumulator, const Sink& sink) {
  if constexpr (Unrolled > 0) {
    if (axis.extent != Unrolled) {
      return host::reduce_tile<Unrolled - 1>(places, axis, width, source, accumulator, sink);
    }
  }
  // The shortest gain nothing from vector loads.
  if constexpr (Unrolled == 0 || Unrolled >= 8) {
    if (is_adjacent<Sink>(axis)) {
      using adjacent = axis_results<Unrolled, true, Columns, Source, Accumulator>;
      return host::map_tile(places, adjacent{axis, source, accumulator}, sink);
    }
  }
  const axis_results<Unrolled, false, Columns, Source, Accumulator> strided{axis, source, accumulator};
  if constexpr (Unrolled > 0) {
    host::map_tile(places, strided, sink);
  } else {
    host::reduce_in_groups(places, width, strided, sink);
  }
}

template <class Policy, int Columns, class Source, class Accumulator, class Sink>
void reduce_axis(Policy& policy, const axis_domain<Columns>& shape, const Source& source,
                 const Accumulator& accumulator, const Sink& sink) {
  const dimension<Columns> axis = shape.axis;
  const index_t elements = checked_product(shape.kept.size(), axis.extent);
  if ((shape.kept.size() <= widest_group && elements > most_for_one_thread) || axis.extent > longest_chain) {
    for (index_t first = 0; first < shape.kept.size(); first += widest_group) {
      host::reduce_in_slices(policy, shape, first, source, host::fastest_form(accumulator), sink);
    }
    return;
  }
  // A sum along an axis starts from zero, as `longest_plain_sum` assumes.
  const bool is_short = axis.extent <= longest_plain_sum;
  const index_t width = smaller(shape.interleaved(), widest_group);
  index_t least_part = 1;
  if constexpr (!is_sequential_v<Policy>) {
    // Groups narrow where they would leave threads idle.
    const index_t group = smaller(width, divide_up(shape.kept.size(), host_threads()));
    least_part = larger(group, divide_up(least_map_part, larger(axis.extent, index_t{1})));
  }
  host::for_each_tile(policy, shape.kept, least_part, elements, is_short, [=](const tile<Columns>& places) {
    if (is_short) {
      host::reduce_tile<longest_unrolled_axis<Source, Accumulator>>(
          places, axis, width, source, host::plain_form(host::fastest_form(accumulator)), sink);
    } else {
      host::reduce_tile<0>(places, axis, width, source, host::fastest_form(accumulator), sink);
    }
  });
}

} // namespace argand::detail::host
