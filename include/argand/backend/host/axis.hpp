// Reduce along axes on the host.
#pragma once

#include <argand/backend/host/axis_slices.hpp>
#include <argand/reducer/accumulator.hpp>

#include <algorithm>

namespace argand::detail::host {

/// Two batches need no compensation: their two roundings take the place of the one to take a batch in and the one to
/// finish.
inline constexpr index_t longest_plain_sum = 2 * largest_batch;

/// Up to this extent, a loop along the axis would cost more than its elements do. Those of a bare array cost the least.
template <class Source, class Accumulator> inline constexpr int longest_unrolled_axis = 7;
template <class T, class Accumulator>
inline constexpr int longest_unrolled_axis<after_columns<1, array_leaf<T>>, Accumulator> =
    is_portable_v<Accumulator> && !is_costly_v<Accumulator> ? largest_batch : 7;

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
      results.advance(states, group, start_of, 0, results.length());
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

/// Calls `visit` with tiles of the results, of which groups of `width` advance together.
template <class Policy, int Columns, class Visit>
void for_each_tile_of_results(Policy& policy, const axis_domain<Columns>& shape, index_t width, bool may_turn,
                              const Visit& visit) {
  const index_t length = shape.reduced.size();
  index_t least_part = 1;
  if constexpr (!is_sequential_v<Policy>) {
    // Groups narrow where they would leave threads idle.
    const index_t group = smaller(width, divide_up(shape.kept.size(), host_threads()));
    least_part = larger(group, divide_up(least_map_part, larger(length, index_t{1})));
  }
  host::for_each_tile(policy, shape.kept, least_part, checked_product(shape.kept.size(), length), may_turn, visit);
}

template <class Policy, int Columns, class Source, class Accumulator, class Sink>
void reduce_axis(Policy& policy, const axis_domain<Columns>& shape, const Source& source,
                 const Accumulator& accumulator, const Sink& sink) {
  const dimension<Columns> axis = shape.axis();
  if (needs_slices(shape)) {
    using adjacent = axis_results<0, true, Columns, Source, Accumulator>;
    using strided = axis_results<0, false, Columns, Source, Accumulator>;
    return is_adjacent<Sink>(axis)
               ? host::reduce_in_slices(policy, shape.kept, adjacent{axis, source, accumulator}, sink)
               : host::reduce_in_slices(policy, shape.kept, strided{axis, source, accumulator}, sink);
  }
  const bool is_short = axis.extent <= longest_plain_sum;
  const index_t width = smaller(shape.interleaved(), widest_group);
  host::for_each_tile_of_results(policy, shape, width, is_short, [=](const tile<Columns>& places) {
    if (is_short) {
      host::reduce_tile<longest_unrolled_axis<Source, Accumulator>>(places, axis, width, source,
                                                                    formed<for_few_terms>(accumulator), sink);
    } else {
      host::reduce_tile<0>(places, axis, width, source, accumulator, sink);
    }
  });
}

/// Neighbouring results share the work of finding each row, which may be as short as 2.
template <class Policy, int Columns, class Source, class Accumulator, class Sink>
void reduce_axes(Policy& policy, const axis_domain<Columns>& shape, const Source& source,
                 const Accumulator& accumulator, const Sink& sink) {
  const rows_results<Columns, Source, Accumulator> results{rows_of(shape.reduced), source, accumulator};
  if (needs_slices(shape)) {
    return host::reduce_in_slices(policy, shape.kept, results, sink);
  }
  const index_t width = shape.interleaved() > 1 || shape.axis().extent <= largest_batch ? widest_group : 1;
  host::for_each_tile_of_results(policy, shape, width, false, [&](const tile<Columns>& places) {
    host::reduce_in_groups(places, width, results, sink);
  });
}

} // namespace argand::detail::host
