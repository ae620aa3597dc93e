// Going along the axes of a reduction on the host.
#pragma once

#include <argand/backend/host/strided.hpp>
#include <argand/reducer/pairwise.hpp>

#include <algorithm>

namespace argand::detail::host {

/// The most results that advance together.
inline constexpr index_t widest_group = 64;

/// A source whose value at a place is the result of the axis that starts there. `Extent` is the axis's, or 0 if that
/// is known only at run time.
template <int Extent, bool Adjacent, int Columns, class Source, class Accumulator> struct axis_results {
  static constexpr bool go_one_by_one = Adjacent;
  dimension<Columns> axis;
  Source source;
  Accumulator accumulator;

  [[nodiscard]] index_t length() const { return axis.extent; }

  template <int Count, bool Whole>
  __attribute__((always_inline)) void add(typename Accumulator::state& state, offsets<Columns> start,
                                          const slots<Count, Whole>& along) const {
    start.add(along.first, axis.strides);
    const strided_slots<Columns, Count, Whole, Adjacent> mine{{start, axis.strides, along.held}};
    accumulator.add(state, mine, source.fetch(mine));
  }

  /// Adds the part [begin, end) of the axes of `count` results. They advance together, so that each cache line is read
  /// once where they interleave in memory.
  template <class StartOf>
  __attribute__((always_inline)) void advance(typename Accumulator::state* states, index_t count, StartOf start_of,
                                              index_t begin, index_t end) const {
    for_each_batch<largest_batch>(begin, end, [&](const auto& along) __attribute__((always_inline)) {
      for (index_t i = 0; i < count; ++i) {
        add(states[i], start_of(i), along);
      }
    });
  }

  __attribute__((always_inline)) auto fetch(const strided_slots<Columns, 1>& slot) const {
    auto state = accumulator.initial();
    if constexpr (Extent > 0) {
      add(state, slot.start, slots<Extent, true>{0});
    } else {
      advance(&state, 1, [&](index_t /*only*/) { return slot.start; }, 0, axis.extent);
    }
    return repeated<decltype(accumulator.finish(state))>{accumulator.finish(state)};
  }
};

/// The same along several dimensions, whose elements are counted as rows along the first.
template <int Columns, class Source, class Accumulator> struct rows_results {
  static constexpr bool go_one_by_one = false;
  rows<Columns> all;
  Source source;
  Accumulator accumulator;

  [[nodiscard]] index_t length() const { return all.along.extent * all.starts.size; }

  template <class StartOf>
  void advance(typename Accumulator::state* states, index_t count, StartOf start_of, index_t begin, index_t end) const {
    all.for_each_batch(begin, end, [&](const auto& along) __attribute__((always_inline)) {
      for (index_t i = 0; i < count; ++i) {
        auto mine = along;
        mine.start.add(1, start_of(i));
        accumulator.add(states[i], mine, source.fetch(mine));
      }
    });
  }
};

template <class Accumulator, class StartOf, class Sink>
void store_results(const Accumulator& accumulator, const typename Accumulator::state* states, index_t count,
                   StartOf start_of, const Sink& sink) {
  for (index_t i = 0; i < count; ++i) {
    const auto result = accumulator.finish(states[i]);
    sink.store(slot_at(start_of(i)), [&](int) { return result; });
  }
}

/// Whether every column of the source has a stride of 1 along the axis.
template <class Sink, int Columns> bool is_adjacent(const dimension<Columns>& axis) {
  return std::count(axis.strides.of, axis.strides.of + Columns, 1) == Columns - Sink::columns;
}

} // namespace argand::detail::host
