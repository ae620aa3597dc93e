// Map and segmented reduce over strided arrays, on the host.
#pragma once

#include <argand/accumulator/sum.hpp>
#include <argand/backend/host/slots.hpp>
#include <argand/backend/host/threads.hpp>
#include <argand/tensor/strided.hpp>

namespace argand::detail::host {

template <int Operands, int Count> struct strided_slots : strided_places<Operands, Count> {
  template <class T, int Operand> elements<T> gather(const char* bytes) const {
    constexpr index_t size = sizeof(T);
    if (this->step.of[Operand] == 1) {
      prefetch_beyond<Count * sizeof(T)>(bytes + this->start.of[Operand] * size);
    }
    return {bytes + this->start.of[Operand] * size, this->step.of[Operand] * size};
  }
  template <class T> void scatter(char* bytes, const batch<T, 1>& value) const {
    store_element(bytes + this->start.of[0] * index_t{sizeof(T)}, value(0));
  }
};

template <class Policy, int Operands, int Capacity, class Source, class Sink>
void map_strided(Policy& policy, dimensions<Operands, Capacity> shape, const Source& source, const Sink& sink) {
  const index_t n = shape.size();
  const auto row = shape.remove(0);
  const index_space<Operands, Capacity> rows(shape);
  for_each_part(policy, n, least_map_part, [&rows, row, source, sink](index_t begin, index_t end) {
    index_t column = begin % row.extent;
    for (index_t which = begin / row.extent; begin < end; ++which, column = 0) {
      strided_slots<Operands, 1> slot{{rows.at(which), {}, 1}};
      slot.start.add(column, row.strides);
      for (const index_t stop = smaller(end, begin + row.extent - column); begin < stop; ++begin) {
        sink.store(slot, source.fetch(slot));
        slot.start.add(1, row.strides);
      }
    }
  });
}

template <int Operands, class Source, class Accumulator, class Along>
__attribute__((always_inline)) inline void add_along(const Accumulator& accumulator, typename Accumulator::state& state,
                                                     const Source& source, offsets<Operands>& start,
                                                     const offsets<Operands>& step, const Along& along) {
  const int held = along.holds(Along::count - 1) ? Along::count : along.held;
  const strided_slots<Operands, Along::count> mine{{start, step, held, along.first}};
  accumulator.add(state, mine, source.fetch(mine));
  start.add(Along::count, step);
}

/// `Widest` results at most advance together, so that each cache line is read once where they interleave in memory.
template <int Widest, int Operands, int Capacity, class Source, class Accumulator, class Sink>
void reduce_segments_part(index_t begin, index_t end, index_t width, const index_space<Operands, Capacity>& results,
                          dimension<Operands> axis, Source source, Accumulator accumulator, Sink sink) {
  typename Accumulator::state states[Widest];
  offsets<Operands> starts[Widest];
  for (; begin < end; begin += width) {
    const index_t group = Widest == 1 ? 1 : smaller(width, end - begin);
    for (index_t i = 0; i < group; ++i) {
      states[i] = accumulator.initial();
      starts[i] = results.at(begin + i);
    }
    for_each_batch<largest_batch>(0, axis.extent, [&](const auto& along) __attribute__((always_inline)) {
      for (index_t i = 0; i < group; ++i) {
        add_along(accumulator, states[i], source, starts[i], axis.strides, along);
      }
    });
    for (index_t i = 0; i < group; ++i) {
      const auto result = accumulator.finish(states[i]);
      sink.store(strided_slots<Operands, 1>{{starts[i], {}, 1}}, [&](int) { return result; });
    }
  }
}

template <class Policy, int Operands, int Capacity, class Source, class Accumulator, class Sink>
void reduce_segments(Policy& policy, const segments<Operands, Capacity>& shape, const Source& source,
                     const Accumulator& accumulator, const Sink& sink) {
  constexpr int widest_group = 64;
  const index_space<Operands, Capacity> results(shape.kept);
  const index_t width = smaller(shape.interleaved(), index_t{widest_group});
  for_each_part(policy, results.size, width, [&](index_t begin, index_t end) {
    // One result at a time stays in registers.
    if (width == 1) {
      reduce_segments_part<1>(begin, end, width, results, shape.axis, source, accumulator, sink);
    } else {
      reduce_segments_part<widest_group>(begin, end, width, results, shape.axis, source, accumulator, sink);
    }
  });
}

} // namespace argand::detail::host
