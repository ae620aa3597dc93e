// Segmented reduce on the host.
#pragma once

#include <argand/backend/host/strided.hpp>
#include <argand/backend/host/sums.hpp>

#include <algorithm>

namespace argand::detail::host {

/// Up to this extent, a loop along the axis would cost more than its elements do. A bare sum's cost the least.
template <class Source, class Accumulator> inline constexpr int longest_unrolled_axis = 7;
template <class T, int Operand, class Sum>
inline constexpr int longest_unrolled_axis<strided_source<T, Operand>, sum_accumulator<Sum>> = largest_batch;

inline constexpr index_t widest_group = 64;

/// A source whose value at a place is the result of the segment that starts there. `Extent` is the axis's, or 0 if that
/// is known only at run time.
template <int Extent, bool Adjacent, int Operands, class Source, class Accumulator> struct segment_results {
  dimension<Operands> axis;
  Source source;
  Accumulator accumulator;

  template <int Count, bool Whole>
  __attribute__((always_inline)) void add(typename Accumulator::state& state, offsets<Operands> start,
                                          const slots<Count, Whole>& along) const {
    start.add(along.first, axis.strides);
    const strided_slots<Operands, Count, Whole, Adjacent> mine{{start, axis.strides, along.held, along.first}};
    accumulator.add(state, mine, source.fetch(mine));
  }

  __attribute__((always_inline)) auto fetch(const strided_slots<Operands, 1>& slot) const {
    auto state = accumulator.initial();
    if constexpr (Extent > 0) {
      add(state, slot.start, slots<Extent, true>{0});
    } else {
      for_each_batch<largest_batch>(
          0, axis.extent, [&](const auto& along) __attribute__((always_inline)) { add(state, slot.start, along); });
    }
    return repeated<decltype(accumulator.finish(state))>{accumulator.finish(state)};
  }
};

/// `width` results advance together, so that each cache line is read once where they interleave in memory.
template <int Operands, class Results, class Sink>
void reduce_in_groups(tile<Operands> places, index_t width, Results results, Sink sink) {
  decltype(results.accumulator.initial()) states[widest_group];
  for (index_t row = 0; row < places.across.extent; ++row, places.start.add(1, places.across.strides)) {
    auto first = places.start;
    for (index_t left = places.along.extent; left > 0; left -= width) {
      const index_t group = smaller(width, left);
      std::fill_n(states, group, results.accumulator.initial());
      for_each_batch<largest_batch>(0, results.axis.extent, [&](const auto& along) __attribute__((always_inline)) {
        auto start = first;
        for (index_t i = 0; i < group; ++i, start.add(1, places.along.strides)) {
          results.add(states[i], start, along);
        }
      });
      for (index_t i = 0; i < group; ++i, first.add(1, places.along.strides)) {
        const auto result = results.accumulator.finish(states[i]);
        sink.store(slot_at(first), [&](int) { return result; });
      }
    }
  }
}

/// Takes the loop that suits the axis. An extent up to `Unrolled` has one of its own.
template <int Unrolled, int Operands, class Source, class Accumulator, class Sink>
void reduce_tile(const tile<Operands>& places, const dimension<Operands>& axis, index_t width, const Source& source,
                 const Accumulator& accumulator, const Sink& sink) {
  if constexpr (Unrolled > 0) {
    if (axis.extent != Unrolled) {
      return host::reduce_tile<Unrolled - 1>(places, axis, width, source, accumulator, sink);
    }
  }
  // The shortest gain nothing from vector loads.
  if constexpr (Unrolled == 0 || Unrolled >= 8) {
    if (std::count(axis.strides.of + 1, axis.strides.of + Operands, 1) == Operands - 1) {
      using adjacent = segment_results<Unrolled, true, Operands, Source, Accumulator>;
      return host::map_tile(places, adjacent{axis, source, accumulator}, sink);
    }
  }
  const segment_results<Unrolled, false, Operands, Source, Accumulator> strided{axis, source, accumulator};
  if constexpr (Unrolled > 0) {
    host::map_tile(places, strided, sink);
  } else {
    host::reduce_in_groups(places, width, strided, sink);
  }
}

template <class Policy, int Operands, int Capacity, class Source, class Accumulator, class Sink>
void reduce_segments(Policy& policy, const segments<Operands, Capacity>& shape, const Source& source,
                     const Accumulator& accumulator, const Sink& sink) {
  const dimension<Operands> axis = shape.axis;
  // A sum along an axis starts from zero, as `short_form` needs.
  const bool is_short = axis.extent <= longest_plain_sum;
  const index_t width = smaller(shape.interleaved(), widest_group);
  index_t least_part = 1;
  if constexpr (!is_sequential_v<Policy>) {
    // Groups narrow where they would leave threads idle.
    const index_t group = smaller(width, divide_up(shape.kept.size(), host_threads()));
    least_part = larger(group, divide_up(least_reduce_part, larger(axis.extent, index_t{1})));
  }
  host::for_each_tile(policy, shape.kept, least_part, is_short, [=](const tile<Operands>& places) {
    if (is_short) {
      host::reduce_tile<longest_unrolled_axis<Source, Accumulator>>(
          places, axis, width, source, host::short_form(host::fastest_form(accumulator)), sink);
    } else {
      host::reduce_tile<0>(places, axis, width, source, host::fastest_form(accumulator), sink);
    }
  });
}

} // namespace argand::detail::host
