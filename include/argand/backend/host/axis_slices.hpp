// A few results of a long axis on the host.
#pragma once

#include <argand/backend/host/axis_results.hpp>

#include <vector>

namespace argand::detail::host {

/// Takes up to `widest_group` results from `first` on. They are too few to share among threads, which take slices of
/// the axis instead. Those depend on the shape alone, so no result depends on the number of threads.
template <class Policy, int Columns, class Source, class Accumulator, class Sink>
void reduce_in_slices(Policy& policy, const axis_domain<Columns>& shape, index_t first, const Source& source,
                      const Accumulator& accumulator, const Sink& sink) {
  using state = typename Accumulator::state;
  const index_space<Columns> places(shape.kept);
  const index_t count = smaller(places.size - first, widest_group);
  offsets<Columns> starts[widest_group];
  for (index_t i = 0; i < count; ++i) {
    starts[i] = places.at(first + i);
  }
  constexpr index_t most_slices = 256;
  const index_t length = larger(divide_up(least_reduce_part, count), shape.axis.extent / most_slices);
  const chunks slices(shape.axis.extent, divide_up(length, index_t{largest_batch}) * largest_batch);
  std::vector<state> states(static_cast<std::size_t>(slices.count() * count));
  for_each_part(policy, slices.count(), 1, count * shape.axis.extent, [&](index_t slice, index_t end) {
    const axis_results<0, true, Columns, Source, Accumulator> adjacent{shape.axis, source, accumulator};
    const axis_results<0, false, Columns, Source, Accumulator> strided{shape.axis, source, accumulator};
    for (; slice < end; ++slice) {
      state own[widest_group]; // Threads would share cache lines of `states`.
      std::fill_n(own, count, slice == 0 ? accumulator.initial() : accumulator.identity());
      if (is_adjacent<Sink>(shape.axis)) {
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
  host::store_results(accumulator, states.data(), count, [&](index_t i) { return starts[i]; }, sink);
}

} // namespace argand::detail::host
