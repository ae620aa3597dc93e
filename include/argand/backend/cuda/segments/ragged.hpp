// A result for each segment between two offsets. Tiles are cut from the sequence in which each segment's elements are
// followed by a *marker* for its end, so they all have the same work, however the lengths are spread.
#pragma once

#include <argand/backend/cuda/reduce/mailbox.hpp>
#include <argand/backend/cuda/reduce/whole.hpp>
#include <argand/backend/cuda/segments/runs.hpp>
#include <argand/reducer/moments.hpp>

namespace argand::detail::gpu {

/// How many markers come before a place in the sequence. A warp looks at 32 at a time.
template <class Offsets>
__device__ __forceinline__ index_t markers_before(const ragged<Offsets>& segments, index_t base, index_t place) {
  index_t least = larger(place - segments.elements, index_t{0});
  index_t most = smaller(place, segments.count);
  while (least < most) {
    const index_t step = divide_up(most - least, index_t{warp_size});
    const index_t tried = least + (lane_index() + 1) * step - 1;
    const bool is_before = tried < most && segments.template begin<device_side>(tried + 1) - base + tried < place;
    least += __popc(__ballot_sync(whole_warp, is_before ? 1 : 0)) * step;
    most = smaller(most, least + step - 1);
  }
  return least;
}

template <class Offsets, class Source, class Accumulator, class Sink>
__device__ __forceinline__ void reduce_tile_of_segments(const ragged<Offsets>& segments, const run_plan& plan,
                                                        const Source& source, const Accumulator& accumulator,
                                                        const segment_tree<Accumulator, false>& tree, const Sink& sink,
                                                        const read_ahead& ahead) {
  using value = kernel_t<value_t<Source>>;
  __shared__ tile_marks marks;
  __shared__ index_t markers[2]; // Before the tile, and before the next.
  const index_t base = segments.template begin<device_side>(0);
  const index_t places = segments.template begin<device_side>(segments.count) - base + segments.count;
  marks.clear();
  const arrival tile = take_tile(tree);
  const index_t first = index_t{tile.order} * plan.length();
  if (first >= places) {
    return;
  }
  const int count = static_cast<int>(smaller(places - first, index_t{plan.length()}));
  if (warp_index() < 2) {
    const index_t found = markers_before(segments, base, first + index_t{warp_index()} * count);
    if (lane_index() == 0) {
      markers[warp_index()] = found;
    }
  }
  __syncthreads();

  const index_t first_segment = markers[0];
  const shared_span ends{first_segment + 1, static_cast<int>(markers[1] - first_segment), thread_index(),
                         run_tuning::threads};
  const shared_span elements{base + first - first_segment, count - ends.count, thread_index(), run_tuning::threads};
  const index_t later =
      elements.first + static_cast<index_t>(ahead.distance * ahead.share >> read_ahead::fraction_bits);
  if (threadIdx.x == 0 && ahead.end > 0 && elements.count > 0 &&
      later + elements.count + widest_access <= segments.elements) {
    ask_for_elements(ahead, static_cast<std::uint64_t>(later), static_cast<unsigned>(elements.count));
  }
  elements.read(source, launch_memory<value>());
  ends.for_each_batch<8>([&](const auto& mine, int /*place*/) {
    const auto offsets = segments.offsets.fetch(mine);
    ARGAND_UNROLL
    for (int k = 0; k < mine.count; ++k) {
      if (mine.holds(k)) {
        const auto place = static_cast<unsigned>(static_cast<index_t>(offsets(k)) - base + mine.index(k) - 1 - first);
        atomicOr(marks.words + place / warp_size, 1U << place % warp_size);
      }
    }
  });
  await_tile();

  const int start = thread_index() * plan.run;
  const int held = larger(smaller(count - start, plan.run), 0);
  const unsigned own_marks = marks.of_run(start, held);
  index_t in_earlier_warps = 0;
  for (int i = lane_index(); i < warp_index() * plan.run; i += warp_size) {
    in_earlier_warps += __popc(marks.words[i]);
  }
  __syncwarp();
  const int ended = static_cast<int>(merge_lanes(count_accumulator{}, in_earlier_warps, warp_size) +
                                     scan_lanes(count_accumulator{}, index_t{__popc(own_marks)})) -
                    __popc(own_marks);
  const marked_run<value, true> run{launch_memory<value>() + start - ended, elements.first + start - ended, held,
                                    own_marks};
  const segmented<Accumulator, false> carrier{accumulator};
  const tile_states<segmented<Accumulator, false>> states(carrier, run.state_by(carrier), run_tuning::warps);
  const auto emit = [&](auto state, index_t segment) {
    shift_indices(accumulator, state, uses_indices_v<Accumulator> ? -segments.template begin<device_side>(segment) : 0);
    sink.template put<device_side>(segment, accumulator.finish(state));
  };

  // Only the tile's first segment goes on from earlier tiles. It is left until last, when they have posted.
  const bool has_first = ended == 0 && own_marks != 0;
  const bool looks_back = __any_sync(whole_warp, has_first ? 1 : 0) != 0 || (ends.count == 0 && warp_index() == 0);
  const auto total = looks_back ? states.total() : carrier.identity();
  if (looks_back) {
    tree.post_tile(tile, total);
  }
  if (ends.count == 0 && !(looks_back && tree.has_node_to_post(tile))) {
    return;
  }
  auto of_first = accumulator.identity();
  run.for_each_end(accumulator, states.before().open, [&](const auto& state, int number, index_t /*end*/) {
    if (ended + number == 0) {
      of_first = state;
    } else {
      emit(state, first_segment + ended + number);
    }
  });
  if (looks_back) {
    const auto carried = tree.before_tile(carrier, tile, total);
    if (has_first) {
      emit(accumulator.merge(carried.open, of_first), first_segment);
    }
  }
}

/// The slow way, for good segments among bad ones and for results that may need a second pass.
template <class Offsets, class Source, class Accumulator, class Sink>
__device__ __forceinline__ void reduce_each_in_a_block(const ragged<Offsets>& segments, const Source& source,
                                                       const Accumulator& accumulator, const Sink& sink) {
  ARGAND_ROLLED
  for (index_t segment = blockIdx.x; segment < segments.count; segment += gridDim.x) {
    const index_t begin = segments.template begin<device_side>(segment);
    const index_t end = segments.template begin<device_side>(segment + 1);
    if (segments.test()(begin, end) == 0) {
      const auto accumulate = [&](const auto& any, index_t /*result*/) {
        return accumulate_tiles(end - begin, source.from(begin), any, {0, 1}, tiling<reduce_threads, 1, 4>{});
      };
      auto state = merge_block<reduce_threads>(accumulator, accumulate(accumulator, 0),
                                               static_cast<int>(smaller(end - begin, index_t{reduce_threads})));
      settle(accumulator, state, threadIdx.x == 0, 0, accumulate);
      if (threadIdx.x == 0) {
        sink.template put<device_side>(segment, accumulator.finish(state));
      }
      __syncthreads();
    }
  }
}

/// The kernel ahead has counted the `bad` segments. They go to the caller's counter, or else to the host.
template <class Offsets, class Source, class Accumulator, class Sink>
__global__ void ARGAND_RESIDENT_BOUNDS(run_tuning::threads, run_tuning::residents)
    reduce_segments_kernel(ragged<Offsets> segments, const word* bad, letter<index_t, true> answer, run_plan plan,
                           Source source, Accumulator accumulator, segment_tree<Accumulator, false> tree, Sink sink,
                           read_ahead ahead) {
  await_earlier_kernels();
  const word rejected = *bad;
  if (blockIdx.x == 0 && threadIdx.x == 0) {
    if (segments.rejected == nullptr) {
      answer.post_pair(0, pieces<word>::of(rejected).pair(0)); // The host waits for the kernel, so it needs no fence.
    } else if (rejected > 0) {
      atomicAdd(reinterpret<word*>(segments.rejected), rejected);
    }
  }
  if constexpr (!may_be_unsettled_v<Accumulator>) {
    if (rejected == 0) {
      return reduce_tile_of_segments(segments, plan, source, accumulator, tree, sink, ahead);
    }
  }
  if (rejected == 0 || segments.rejected != nullptr) {
    reduce_each_in_a_block(segments, source, accumulator, sink);
  }
}

template <class Offsets, class Source, class Accumulator, class Sink>
void reduce_segments(const stream& on, const ragged<Offsets>& segments, const Source& source,
                     const Accumulator& accumulator, const Sink& sink) {
  static_assert(run_tuning::threads == reduce_threads);
  using value = kernel_t<value_t<Source>>;
  using tree = segment_tree<Accumulator, false>;
  const auto plan = run_plan::of(checked_sum(segments.elements, segments.count), 1, 1, sizeof(value));
  grid tiles = grid_for<value>(plan);
  tiles.shared_bytes = may_be_unsettled_v<Accumulator> ? 0 : tiles.shared_bytes;
  const auto chunks = static_cast<unsigned>(plan.chunks);
  // The count lies after the tree. Its top bit is clear, so no later launch takes it for a letter.
  const index_t count_at = larger(tree::of(chunks, nullptr).words(), exchange<word>::words_for(0));
  const auto launch = [&](word* memory, const letter<index_t, true>& answer) {
    gpu::reduce_into(on.without_waiting(), segments.count, segments.bad_flags(), sum_accumulator<index_t>{},
                     array_leaf<index_t>(memory + count_at));
    on.launch(reduce_segments_kernel<Offsets, Source, Accumulator, Sink>, tiles, run_tuning::threads, segments,
              memory + count_at, answer, plan, source, accumulator, tree::of(chunks, memory), sink,
              ahead_in(tiles.x, segments.elements, source));
  };
  if (segments.rejected == nullptr) {
    segments.require_none_rejected(count_posted_by(on, count_at + 1, launch));
  } else {
    with_scratch(on, count_at + 1, [&](word* memory) { launch(memory, {}); });
  }
}

} // namespace argand::detail::gpu
