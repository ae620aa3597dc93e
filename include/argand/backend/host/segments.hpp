// Scans along an axis, and work in segments, on the host. Each segment is a range of its own.
#pragma once

#include <argand/backend/host/axis_results.hpp>
#include <argand/backend/host/primitives.hpp>
#include <argand/view/segment_bounds.hpp>

#include <thrust/execution_policy.h>

namespace argand::detail::host {

/// Lines that interleave in memory advance together, so that each cache line is read once.
template <scan_kind Kind, int Columns, class Source, class Accumulator, class Sink>
void scan_side_by_side(offsets<Columns> start, const dimension<Columns>& lines, const dimension<Columns>& axis,
                       const Source& source, const Accumulator& accumulator, const Sink& sink) {
  typename Accumulator::state states[widest_group];
  std::fill_n(states, lines.extent, accumulator.initial());
  for (index_t k = 0; k < axis.extent; ++k, start.add(1, axis.strides)) {
    auto slot = slot_at(start);
    for (index_t i = 0; i < lines.extent; ++i, slot.start.add(1, lines.strides)) {
      const auto output =
          scan_one<Kind>(accumulator, states[i], convert<typename Accumulator::value_type>(source.fetch(slot)(0)));
      sink.store(slot, [&](int) { return output; });
    }
  }
}

template <scan_kind Kind, class Policy, int Columns, class Source, class Accumulator, class Sink>
void scan_axis(Policy& policy, const axis_domain<Columns>& shape, const Source& source, const Accumulator& accumulator,
               const Sink& sink) {
  const dimension<Columns> axis = shape.axis();
  const bool are_apart = (shape.interleaved() == 1 && axis.extent >= largest_batch) || axis.extent > longest_chain;
  const index_t width = are_apart ? 1 : widest_group;
  const index_t least_part = larger(width, divide_up(least_map_part, axis.extent));
  host::for_each_tile(policy, shape.kept, least_part, shape.whole().size(), false, [=](tile<Columns> places) {
    for (index_t row = 0; row < places.across.extent; ++row, places.start.add(1, places.across.strides)) {
      auto start = places.start;
      for (index_t left = places.along.extent; left > 0; left -= width, start.add(width, places.along.strides)) {
        if (are_apart) {
          host::scan<Kind>(axis.extent, as_range<Source, Columns>{{}, source, start, axis}, accumulator,
                           as_range<Sink, Columns>{{}, sink, start, axis});
        } else {
          host::scan_side_by_side<Kind>(start, {smaller(left, width), places.along.strides}, axis, source, accumulator,
                                        sink);
        }
      }
    }
  });
}

/// Calls `visit(begin, length)` for each run of equal keys among n > 0.
template <class Changes, class Visit> void for_each_keyed_segment(index_t n, const Changes& changes, Visit visit) {
  index_t begin = 0;
  for (index_t i = 1; i <= n; ++i) {
    if (i == n || changes.fetch(slots<1, true>{i - 1})(0)) {
      visit(begin, i - begin);
      begin = i;
    }
  }
}

template <class Source, class Accumulator>
auto reduce_segment(const Source& source, index_t begin, index_t length, const Accumulator& accumulator) {
  auto alone = thrust::seq;
  return host::reduce(alone, length, one_row{}, source.from(begin), accumulator);
}

template <class Policy, class Offsets, class Source, class Accumulator, class Sink>
void reduce_segments(Policy& policy, const ragged<Offsets>& segments, const Source& source,
                     const Accumulator& accumulator, const Sink& sink) {
  const index_t bad = host::reduce(policy, segments.count, one_row{}, segments.bad_flags(), sum_accumulator<index_t>{});
  if (segments.rejected == nullptr) {
    segments.require_none_rejected(bad);
  } else {
    *segments.rejected += static_cast<std::uint64_t>(bad);
  }
  const index_t work = checked_sum(segments.elements, segments.count);
  for_each_part(policy, segments.count, divide_up(least_map_part, work / segments.count), work,
                [=](index_t segment, index_t last) {
                  for (; segment < last; ++segment) {
                    const index_t begin = segments.template begin<host_side>(segment);
                    const index_t end = segments.template begin<host_side>(segment + 1);
                    if (segments.test()(begin, end) == 0) {
                      sink.template put<host_side>(segment,
                                                   host::reduce_segment(source, begin, end - begin, accumulator));
                    }
                  }
                });
}

} // namespace argand::detail::host
