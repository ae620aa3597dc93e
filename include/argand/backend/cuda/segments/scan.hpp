// Scans that start again: along an axis, or at each change of key.
#pragma once

#include <argand/backend/cuda/device/slots.hpp>
#include <argand/backend/cuda/segments/runs.hpp>
#include <argand/reducer/running.hpp>

namespace argand::detail::gpu {

/// The lines of a scan along an axis. A segment ends every `period` elements.
template <int Columns> struct periodic_lines {
  index_space<Columns> starts;
  index_t period;

  [[nodiscard]] __device__ __forceinline__ index_t count() const { return starts.size; }
  template <class Range> [[nodiscard]] __device__ __forceinline__ Range line(const Range& any, index_t number) const {
    return any.at(starts.at(number));
  }
  static __device__ __forceinline__ void find_ends(const shared_span& /*span*/, tile_marks& /*marks*/) {}
  [[nodiscard]] __device__ __forceinline__ unsigned ends(const tile_marks& /*marks*/, index_t first, int start,
                                                         int held) const {
    unsigned bits = 0;
    for (index_t place = period - 1 - (first + start) % period; place < held; place += period) {
      bits |= 1U << place;
    }
    return bits;
  }
};

template <class Changes> struct keyed_line {
  Changes changes;

  static __device__ __forceinline__ index_t count() { return 1; }
  template <class Range> static __device__ __forceinline__ Range line(const Range& only, index_t /*number*/) {
    return only;
  }
  __device__ __forceinline__ void find_ends(const shared_span& span, tile_marks& marks) const {
    marks.read(span, changes);
  }
  static __device__ __forceinline__ unsigned ends(const tile_marks& marks, index_t /*first*/, int start, int held) {
    return marks.of_run(start, held);
  }
};

/// Tiles go out in order of arrival, across the strips first, so each waits only on blocks that are running.
template <scan_kind Kind, class Lines, class Source, class Accumulator, class Sink>
__global__ void ARGAND_RESIDENT_BOUNDS(run_tuning::threads, run_tuning::residents)
    scan_runs_kernel(const ARGAND_GRID_CONSTANT Lines lines, run_plan plan, Source source, Accumulator accumulator,
                     segment_tree<Accumulator, false> tree, Sink sink, read_ahead ahead) {
  await_earlier_kernels();
  using value = typename Accumulator::value_type;
  __shared__ tile_marks marks;
  marks.clear();
  arrival tile = take_tile(tree);
  const unsigned strip = tile.order % static_cast<unsigned>(plan.strips);
  tile.order /= static_cast<unsigned>(plan.strips);
  const index_t first = index_t{tile.order} * plan.length();
  const auto count_in = [&](int line) {
    return (index_t{strip} << plan.width_bits) + line < lines.count()
               ? static_cast<int>(smaller(source.along.extent - first, index_t{plan.length()}))
               : 0;
  };

  // Neighbouring threads move neighbouring lines, and scan neighbouring runs.
  const int moved = thread_index() & (plan.width() - 1);
  const index_t number = smaller((index_t{strip} << plan.width_bits) + moved, lines.count() - 1);
  const shared_span span{first, count_in(moved), thread_index() >> plan.width_bits, plan.threads_each()};
  value* const staged = launch_memory<value>() + moved * plan.pitch();
  span.read(lines.line(source, number), staged);
  lines.find_ends(span, marks);
  ask_for(ahead);
  await_tile();

  const int scanned = thread_index() / plan.threads_each();
  const int start = (thread_index() & (plan.threads_each() - 1)) * plan.run;
  const int held = larger(smaller(count_in(scanned) - start, plan.run), 0);
  value* const run = launch_memory<value>() + scanned * plan.pitch() + start;
  const unsigned ends = lines.ends(marks, first, start, held);
  const segmented<Accumulator, false> segments{accumulator};
  const auto own = marked_run<value, false>{run, 0, held, ends}.state_by(segments);
  auto state = before_run(segments, tree, plan, strip, tile, own).open;
  int k = 0;
  if (__all_sync(whole_warp, ends == 0 ? 1 : 0) != 0) {
    // Whole batches take half the instructions.
    constexpr int step = 4;
    ARGAND_ROLLED
    for (; k + step <= held; k += step) {
      const auto outputs = scan_batch<Kind>(
          accumulator, state, slots<1, step, 1, fit::whole>{k}, [&](int i) { return run[k + i]; },
          [&](const auto& total) { accumulator.add(state, lone_slot{}, total); });
      ARGAND_UNROLL
      for (int i = 0; i < step; ++i) {
        run[k + i] = convert<value>(outputs(i));
      }
    }
  }
#pragma unroll 2
  for (; k < held; ++k) {
    run[k] = convert<value>(scan_one<Kind>(accumulator, state, run[k]));
    state = (ends >> k & 1U) != 0 ? accumulator.initial() : state;
  }
  __syncthreads();
  span.template write<typename finished_type<Accumulator>::type>(staged, lines.line(sink, number));
}

template <scan_kind Kind, class Lines, class Source, class Accumulator, class Sink>
void scan_runs(const stream& on, const Lines& lines, const run_plan& plan, const Source& source,
               const Accumulator& accumulator, const Sink& sink, const read_ahead& ahead) {
  const grid tiles = grid_for<typename Accumulator::value_type>(plan);
  const auto tree_in = [&](word* memory) {
    return segment_tree<Accumulator, false>::of(static_cast<unsigned>(plan.chunks), memory, plan.strips * plan.width());
  };
  with_scratch(on, tree_in(nullptr).words(), [&](word* memory) {
    on.launch(scan_runs_kernel<Kind, Lines, Source, Accumulator, Sink>, tiles, run_tuning::threads, lines, plan, source,
              accumulator, tree_in(memory), sink, ahead);
  });
}

/// A thread for each line.
template <scan_kind Kind, int Columns, class Source, class Accumulator, class Sink>
__global__ void __launch_bounds__(run_tuning::threads)
    scan_lines_kernel(const ARGAND_GRID_CONSTANT index_space<Columns> starts, Source source, Accumulator accumulator,
                      Sink sink) {
  await_earlier_kernels();
  const index_t line = index_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (line >= starts.size) {
    return;
  }
  source.start = sink.start = starts.at(line);
  auto state = accumulator.initial();
  constexpr int batch = run_tuning::batch(larger(+Source::widest, +Sink::widest));
  ARGAND_ROLLED
  for (index_t first = 0; first < source.along.extent; first += batch) {
    const spaced_slots<device_side, batch> mine{first, 1,
                                                static_cast<int>(smaller(source.along.extent - first, index_t{batch}))};
    const auto values = source.fetch(mine);
    sink.store(mine, evaluate<typename finished_type<Accumulator>::type>(mine, [&](int k) {
                 return scan_one<Kind>(accumulator, state, convert<typename Accumulator::value_type>(values(k)));
               }));
  }
}

template <scan_kind Kind, int Columns, class Source, class Accumulator, class Sink>
void scan_axis(const stream& on, const axis_domain<Columns>& shape, const Source& source,
               const Accumulator& accumulator, const Sink& sink) {
  const auto all = scan_lines<Columns>::of(shape);
  const index_space<Columns> starts(all.lines);
  const as_range<Source, Columns> read{{}, source, {}, all.along};
  const as_range<Sink, Columns> written{{}, sink, {}, all.along};
  if (!all.is_tiled) {
    constexpr int threads = run_tuning::threads / 2;
    on.launch(scan_lines_kernel<Kind, Columns, as_range<Source, Columns>, Accumulator, as_range<Sink, Columns>>,
              divide_up(starts.size, index_t{threads}), threads, starts, read, accumulator, written);
    return on.wait_unless_nosync();
  }
  constexpr index_t value_bytes = sizeof(typename Accumulator::value_type);
  const auto plan = run_plan::of(all.along.extent, starts.size, shape.interleaved(), value_bytes);
  read_ahead ahead;
  if (starts.size == shape.interleaved() && starts.size * plan.length() * value_bytes <= run_tuning::ahead.ahead / 2) {
    ahead =
        read_ahead::along(shape.whole(), uses_in(shape.kept, source), shape.leading, plan.tiles(), run_tuning::ahead);
  }
  scan_runs<Kind>(on, periodic_lines<Columns>{starts, all.period}, plan, read, accumulator, written, ahead);
}

template <scan_kind Kind, class Changes, class Source, class Accumulator, class Sink>
void scan_by_key(const stream& on, const Changes& changes, const Source& source, const Accumulator& accumulator,
                 const Sink& sink) {
  const index_t n = source.along.extent;
  const auto plan = run_plan::of(n, 1, 1, sizeof(typename Accumulator::value_type));
  scan_runs<Kind>(on, keyed_line<Changes>{changes}, plan, source, accumulator, sink,
                  ahead_in(plan.tiles(), n, source, changes.keys));
}

} // namespace argand::detail::gpu
