// Map, reduce and scan on the host. Each loop works on copies of its arguments, and inlines its body, so that stores
// cannot alias them and threads share no functor.
#pragma once

#include <argand/backend/host/strided.hpp>
#include <argand/reducer/running.hpp>
#include <argand/reducer/sum.hpp>

#include <cstring>
#include <vector>

namespace argand::detail::host {

template <class Source, class Sink> void map_part(index_t begin, index_t end, Source source, Sink sink) {
  // GCC alone does not unroll by itself, and nvcc's front end does not pass its pragma on.
#if !defined(__CUDACC__) && !defined(__clang__)
#pragma GCC unroll 4
#endif
  for (index_t i = begin; i < end; ++i) {
    const slots<1, true> slot{i};
    sink.store(slot, source.fetch(slot));
  }
}

template <class From, class To, enable_if_t<has_same_bytes<From, To>(), int> = 0>
void map_part(index_t begin, index_t end, array_leaf<From> source, array_leaf<To> sink) {
  constexpr index_t size = sizeof(To);
  std::memmove(sink.bytes + begin * size, source.bytes + begin * size, static_cast<std::size_t>((end - begin) * size));
}

template <class Policy, class Source, class Sink>
void map(Policy& policy, index_t n, const Source& source, const Sink& sink) {
  for_each_part(policy, n, least_map_part, n,
                [source, sink](index_t begin, index_t end) { host::map_part(begin, end, source, sink); });
}

template <class Rows, class Source, class Accumulator>
auto accumulate_part(const Rows& all, index_t begin, index_t end, const Source& given_source,
                     const Accumulator& given_accumulator) {
  const Source source = given_source;
  const Accumulator accumulator = given_accumulator;
  auto state = begin == 0 ? accumulator.initial() : accumulator.identity();
  all.for_each_batch(begin, end, [&](const auto& batch_slots) __attribute__((always_inline)) {
    accumulator.add(state, batch_slots, source.fetch(batch_slots));
  });
  return typename Accumulator::state{state}; // A copy, or the loop would keep it in the caller's memory.
}

template <class Policy, class Rows, class Source, class Accumulator>
auto reduce(Policy& policy, index_t n, const Rows& all, const Source& source, const Accumulator& accumulator) {
  const chunks parts(n, least_reduce_part); // They depend on n alone, so no result depends on the number of threads.
  const auto state_of = [&](index_t part) {
    return host::accumulate_part(all, parts.begin(part), parts.end(part), source, accumulator);
  };
  const auto merge_all = [&](const auto& state_at) {
    auto total = state_at(0);
    for (index_t part = 1; part < parts.count(); ++part) {
      total = accumulator.merge(total, state_at(part));
    }
    return accumulator.finish(total);
  };
  if constexpr (!is_sequential_v<Policy>) {
    if (parts.count() > 1) {
      std::vector<typename Accumulator::state> states(static_cast<std::size_t>(parts.count()));
      for_each_part(policy, parts.count(), 1, n, [&](index_t begin, index_t end) {
        for (index_t part = begin; part < end; ++part) {
          states.data()[part] = state_of(part);
        }
      });
      return merge_all([&](index_t part) { return states.data()[part]; });
    }
  }
  return merge_all(state_of);
}

/// Scans [first, end) from the state `before` it, and calls `also` with the total of each batch.
template <scan_kind Kind, class Source, class Accumulator, class Sink, class Also>
void scan_part(index_t first, index_t end, Source source, Accumulator accumulator, typename Accumulator::state before,
               Sink sink, Also also) {
  const auto advance = [&](const auto& total) __attribute__((always_inline)) {
    accumulator.add(before, lone_slot{}, total);
    also(total);
  };
  const auto scan_slots = [&](const auto& batch_slots) __attribute__((always_inline)) {
    sink.store(batch_slots, scan_batch<Kind>(accumulator, before, batch_slots, source.fetch(batch_slots), advance));
  };
  for (; end - first >= largest_batch; first += largest_batch) {
    scan_slots(slots<largest_batch, true>{first});
  }
  // Whole batches of fewer elements cost less than a partial one.
  for (; end - first >= 4; first += 4) {
    scan_slots(slots<4, true>{first});
  }
  for (; first < end; ++first) {
    scan_slots(slots<1, true>{first});
  }
}

/// One pass on one thread: a parallel scan would read the input twice, and memory is what limits it. Each chunk of a
/// long input is also summed by itself, and the next one starts from the merge of those sums.
template <scan_kind Kind, class Source, class Accumulator, class Sink>
void scan(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  const chunks parts(n, longest_chain);
  auto before = accumulator.initial();
  index_t part = 0;
  for (; parts.end(part) < n; ++part) {
    auto of_chunk = accumulator.identity();
    host::scan_part<Kind>(parts.begin(part), parts.end(part), source, accumulator, before, sink,
                          [&](const auto& total) { accumulator.add(of_chunk, lone_slot{}, total); });
    before = accumulator.merge(before, of_chunk);
  }
  host::scan_part<Kind>(parts.begin(part), n, source, accumulator, before, sink, [](const auto& /*total*/) {});
}

} // namespace argand::detail::host
