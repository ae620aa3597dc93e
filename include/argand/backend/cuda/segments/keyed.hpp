// A result for each run of equal keys.
#pragma once

#include <argand/backend/cuda/reduce/mailbox.hpp>
#include <argand/backend/cuda/segments/runs.hpp>

namespace argand::detail::gpu {

template <class Changes, class Source, class Accumulator, class KeySink, class Sink>
__global__ void ARGAND_RESIDENT_BOUNDS(run_tuning::threads, run_tuning::residents)
    reduce_by_key_kernel(run_plan plan, Changes changes, Source source, Accumulator accumulator,
                         segment_tree<Accumulator, true> tree, KeySink keys_out, Sink sink,
                         letter<index_t, true> answer, read_ahead ahead) {
  await_earlier_kernels();
  using value = typename Accumulator::value_type;
  __shared__ tile_marks marks;
  marks.clear();
  const arrival tile = take_tile(tree);
  const index_t n = source.along.extent;
  const index_t first = index_t{tile.order} * plan.length();
  const shared_span span{first, static_cast<int>(smaller(n - first, index_t{plan.length()})), thread_index(),
                         run_tuning::threads};
  span.read(source, launch_memory<value>());
  marks.read(span, changes);
  ask_for(ahead);
  await_tile();

  const int start = thread_index() * plan.run;
  const int held = larger(smaller(span.count - start, plan.run), 0);
  marked_run<value, false> run{launch_memory<value>() + start, first + start, held, marks.of_run(start, held)};
  run.marks |= held > 0 && run.first + held == n ? 1U << (held - 1) : 0;
  const segmented<Accumulator, true> segments{accumulator};
  const auto before = before_run(segments, tree, plan, 0, tile, run.state_by(segments));

  // At each end the next segment's key is loaded. It is stored at the end after that, so that nothing waits for it.
  room<kernel_t<value_t<decltype(changes.keys)>>> key;
  index_t place_of_key = -1;
  const auto next_key = [&](index_t element, index_t place) {
    if (place_of_key >= 0) {
      keys_out.template put<device_side>(place_of_key, key.value);
    }
    place_of_key = element < n ? place : -1;
    if (element < n) {
      key.set(changes.keys.template get<device_side>(element));
    }
  };
  next_key(run.first == 0 ? 0 : n, 0);
  run.for_each_end(accumulator, before.open, [&](const auto& state, int number, index_t end) {
    next_key(end, before.ends + number + 1);
    sink.template put<device_side>(before.ends + number, accumulator.finish(state));
  });
  next_key(n, 0);
  if (held > 0 && run.first + held == n) {
    answer.post(before.ends + __popc(run.marks));
  }
}

/// Returns the number of segments.
template <class Changes, class Source, class Accumulator, class KeySink, class Sink>
index_t reduce_by_key(const stream& on, const Changes& changes, const Source& source, const Accumulator& accumulator,
                      const KeySink& keys_out, const Sink& sink) {
  using value = typename Accumulator::value_type;
  using tree = segment_tree<Accumulator, true>;
  const index_t n = source.along.extent;
  const auto plan = run_plan::of(n, 1, 1, sizeof(value));
  const grid tiles = grid_for<value>(plan);
  const auto chunks = static_cast<unsigned>(plan.chunks);
  return count_posted_by(on, tree::of(chunks, nullptr).words(), [&](word* memory, const auto& answer) {
    on.launch(reduce_by_key_kernel<Changes, Source, Accumulator, KeySink, Sink>, tiles, run_tuning::threads, plan,
              changes, source, accumulator, tree::of(chunks, memory), keys_out, sink, answer,
              ahead_in(tiles.x, n, source, changes.keys));
  });
}

} // namespace argand::detail::gpu
