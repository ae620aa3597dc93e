// A few results of a long axis on the host.
#pragma once

#include <argand/backend/host/axis_results.hpp>

#include <vector>

namespace argand::detail::host {

/// Whether results are too few to share among threads, or their axes too long for one chain of additions.
template <int Columns> bool needs_slices(const axis_domain<Columns>& shape) {
  const index_t length = shape.reduced.size();
  return (shape.kept.size() <= widest_group && checked_product(shape.kept.size(), length) > most_for_one_thread) ||
         length > longest_chain;
}

/// Takes up to `widest_group` results from `first` on, and gives threads slices of their axes. Those depend on the
/// shape alone, so no result depends on the number of threads.
template <class Policy, int Columns, class Results, class Sink>
void reduce_group_in_slices(Policy& policy, const index_space<Columns>& places, index_t first, const Results& results,
                            const Sink& sink) {
  const auto& accumulator = results.accumulator;
  using state = decltype(accumulator.initial());
  const index_t count = smaller(places.size - first, widest_group);
  offsets<Columns> starts[widest_group];
  for (index_t i = 0; i < count; ++i) {
    starts[i] = places.at(first + i);
  }
  constexpr index_t most_slices = 256;
  const index_t length = larger(divide_up(least_reduce_part, count), results.length() / most_slices);
  const chunks slices(results.length(), divide_up(length, index_t{largest_batch}) * largest_batch);
  std::vector<state> states(static_cast<std::size_t>(slices.count() * count));
  for_each_part(policy, slices.count(), 1, count * results.length(), [&](index_t slice, index_t end) {
    const Results mine = results;
    for (; slice < end; ++slice) {
      state own[widest_group]; // Threads would share cache lines of `states`.
      std::fill_n(own, count, slice == 0 ? accumulator.initial() : accumulator.identity());
      if constexpr (Results::go_one_by_one) {
        for (index_t i = 0; i < count; ++i) {
          state alone = own[i];
          mine.advance(&alone, 1, [&](index_t /*only*/) { return starts[i]; }, slices.begin(slice), slices.end(slice));
          own[i] = alone;
        }
      } else {
        mine.advance(own, count, [&](index_t i) { return starts[i]; }, slices.begin(slice), slices.end(slice));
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

template <class Policy, int Columns, class Results, class Sink>
void reduce_in_slices(Policy& policy, const domain<Columns>& kept, const Results& results, const Sink& sink) {
  const index_space<Columns> places(kept);
  for (index_t first = 0; first < places.size; first += widest_group) {
    host::reduce_group_in_slices(policy, places, first, results, sink);
  }
}

} // namespace argand::detail::host
