// Segmented reduce on the host.
#pragma once

#include <argand/backend/host/strided.hpp>
#include <argand/backend/host/sums.hpp>

#include <algorithm>
#include <vector>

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

  /// Adds the part [begin, end) of `count` segments. They advance together, so that each cache line is read once where
  /// they interleave in memory.
  template <class StartOf>
  __attribute__((always_inline)) void advance(typename Accumulator::state* states, index_t count, StartOf start_of,
                                              index_t begin, index_t end) const {
    for_each_batch<largest_batch>(begin, end, [&](const auto& along) __attribute__((always_inline)) {
      for (index_t i = 0; i < count; ++i) {
        add(states[i], start_of(i), along);
      }
    });
  }

  __attribute__((always_inline)) auto fetch(const strided_slots<Operands, 1>& slot) const {
    auto state = accumulator.initial();
    if constexpr (Extent > 0) {
      add(state, slot.start, slots<Extent, true>{0});
    } else {
      advance(&state, 1, [&](index_t /*only*/) { return slot.start; }, 0, axis.extent);
    }
    return repeated<decltype(accumulator.finish(state))>{accumulator.finish(state)};
  }
};

template <int Operands> bool is_adjacent(const dimension<Operands>& axis) {
  return std::count(axis.strides.of + 1, axis.strides.of + Operands, 1) == Operands - 1;
}

template <int Operands, class Results, class Sink>
void reduce_in_groups(tile<Operands> places, index_t width, Results results, Sink sink) {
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
      for (index_t i = 0; i < group; ++i) {
        const auto result = results.accumulator.finish(states[i]);
        sink.store(slot_at(start_of(i)), [&](int) { return result; });
      }
    }
  }
}

/// Up to `widest_group` results are too few to share among threads, which take slices of the axis instead. Those depend
/// on the shape alone, so no result depends on the number of threads.
template <class Policy, int Operands, int Capacity, class Source, class Accumulator, class Sink>
void reduce_in_slices(Policy& policy, const segments<Operands, Capacity>& shape, const Source& source,
                      const Accumulator& accumulator, const Sink& sink) {
  using state = typename Accumulator::state;
  const index_space<Operands, Capacity> places(shape.kept);
  const index_t count = places.size;
  offsets<Operands> starts[widest_group];
  for (index_t i = 0; i < count; ++i) {
    starts[i] = places.at(i);
  }
  constexpr index_t most_slices = 256;
  const index_t length = larger(divide_up(least_reduce_part, count), shape.axis.extent / most_slices);
  const chunks slices(shape.axis.extent, divide_up(length, index_t{largest_batch}) * largest_batch);
  std::vector<state> states(static_cast<std::size_t>(slices.count() * count));
  for_each_part(policy, slices.count(), 1, count * shape.axis.extent, [&](index_t slice, index_t end) {
    const segment_results<0, true, Operands, Source, Accumulator> adjacent{shape.axis, source, accumulator};
    const segment_results<0, false, Operands, Source, Accumulator> strided{shape.axis, source, accumulator};
    for (; slice < end; ++slice) {
      state own[widest_group]; // Threads would share cache lines of `states`.
      std::fill_n(own, count, slice == 0 ? accumulator.initial() : accumulator.identity());
      if (is_adjacent(shape.axis)) {
        for (index_t i = 0; i < count; ++i) {
          state alone = own[i];
          adjacent.advance(
              &alone, 1, [&](index_t /*only*/) { return starts[i]; }, slices.begin(slice), slices.end(slice));
          own[i] = alone;
        }
      } else {
        strided.advance(own, count, [&](index_t i) { return starts[i]; }, slices.begin(slice), slices.end(slice));
      }
      std::copy_n(own, count, states.data() + slice * count);
    }
  });
  for (index_t i = count; i < slices.count() * count; i += count) {
    std::transform(states.data(), states.data() + count, states.data() + i, states.data(),
                   [&](const state& earlier, const state& later) { return accumulator.merge(earlier, later); });
  }
  for (index_t i = 0; i < count; ++i) {
    const auto result = accumulator.finish(states.data()[i]);
    sink.store(slot_at(starts[i]), [&](int) { return result; });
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
    if (is_adjacent(axis)) {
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
  const index_t elements = checked_product(shape.kept.size(), axis.extent);
  if (shape.kept.size() <= widest_group && elements > most_for_one_thread) {
    return host::reduce_in_slices(policy, shape, source, host::fastest_form(accumulator), sink);
  }
  // A sum along an axis starts from zero, as `short_form` needs.
  const bool is_short = axis.extent <= longest_plain_sum;
  const index_t width = smaller(shape.interleaved(), widest_group);
  index_t least_part = 1;
  if constexpr (!is_sequential_v<Policy>) {
    // Groups narrow where they would leave threads idle.
    const index_t group = smaller(width, divide_up(shape.kept.size(), host_threads()));
    least_part = larger(group, divide_up(least_map_part, larger(axis.extent, index_t{1})));
  }
  host::for_each_tile(policy, shape.kept, least_part, elements, is_short, [=](const tile<Operands>& places) {
    if (is_short) {
      host::reduce_tile<longest_unrolled_axis<Source, Accumulator>>(
          places, axis, width, source, host::short_form(host::fastest_form(accumulator)), sink);
    } else {
      host::reduce_tile<0>(places, axis, width, source, host::fastest_form(accumulator), sink);
    }
  });
}

} // namespace argand::detail::host
