// What the kernels for segments share. A tile passes through shared memory, so that each thread has a run of its
// elements, and a bit for each of them that marks a boundary.
#pragma once

#include <argand/backend/cuda/device/prefetch.hpp>
#include <argand/backend/cuda/device/strided_slots.hpp>
#include <argand/backend/cuda/scan/tile_tree.hpp>
#include <argand/plan/runs.hpp>
#include <argand/reducer/segmented.hpp>
#include <argand/view/segment_bounds.hpp>

namespace argand::detail::gpu {

template <class Accumulator, bool Counts> using segment_tree = tile_tree<typename segmented<Accumulator, Counts>::state>;

/// Every thread calls it, once. It ends with a barrier.
template <class State> __device__ __forceinline__ arrival take_tile(const tile_tree<State>& tree) {
  __shared__ arrival tile;
  if (threadIdx.x == 0) {
    tile = tree.groups > 0 ? tree.nodes.arrive() : arrival{blockIdx.x, 0};
  }
  __syncthreads();
  return tile;
}

/// `count` elements from `first` on, at which `threads` take turns. This one is number `own`.
struct shared_span {
  index_t first;
  int count;
  int own;
  int threads; ///< A power of two.

  /// Calls `visit(slots, place)`, with the place of slot 0 in the span. All the threads make as many calls.
  template <int Batch, class Visit> __device__ __forceinline__ void for_each_batch(Visit visit) const {
    const int bits = __ffs(threads) - 1;
    ARGAND_ROLLED
    for (int done = 0; done < count; done += Batch * threads) {
      visit(spaced_slots<device_side, Batch>{first + done + own, threads, (count - done - own + threads - 1) >> bits}, done + own);
    }
  }

  template <class Source, class T> __device__ __forceinline__ void read(const Source& source, T* staged) const {
    for_each_batch<run_tuning::batch(larger(+Source::widest, int{sizeof(T)}))>([&](const auto& mine, int place) {
      const auto values = source.fetch(mine);
      ARGAND_UNROLL
      for (int k = 0; k < mine.count; ++k) {
        if (mine.holds(k)) {
          staged[place + k * threads] = convert<T>(values(k));
        }
      }
    });
  }

  template <class Result, class Sink, class T> __device__ __forceinline__ void write(const T* staged, const Sink& sink) const {
    for_each_batch<4>([&](const auto& mine, int place) {
      sink.store(mine, [&](int k) { return convert<Result>(staged[place + k * threads]); });
    });
  }
};

/// A bit for each place in a tile, in shared memory.
struct tile_marks {
  static constexpr int size = run_tuning::threads;
  unsigned words[size];

  /// Every thread calls it. Those past the span's end are 0 up to a whole word.
  template <class Flags> __device__ __forceinline__ void read(const shared_span& span, const Flags& flags) {
    span.for_each_batch<8>([&](const auto& mine, int place) {
      const auto values = flags.fetch(mine);
      ARGAND_UNROLL
      for (int k = 0; k < mine.count; ++k) {
        const unsigned bits = __ballot_sync(whole_warp, mine.holds(k) && values(k) ? 1 : 0);
        if (lane_index() == 0 && mine.holds(k)) {
          words[(place + k * span.threads) / warp_size] = bits;
        }
      }
    });
  }

  [[nodiscard]] __device__ __forceinline__ unsigned of_run(int start, int held) const {
    return __funnelshift_r(words[start / warp_size], words[start / warp_size + 1], static_cast<unsigned>(start)) & ((1U << held) - 1);
  }
};

/// One thread's run. With `Markers`, a mark is a place of its own that ends a segment. Otherwise it is on the element
/// that begins one.
template <class T, bool Markers> struct marked_run {
  static constexpr int marker = Markers ? 1 : 0;
  const T* values;
  index_t first; ///< The index of the first element.
  int held;      ///< Places, markers included.
  unsigned marks;

  /// The state of the last segment, as far as it is in this run.
  template <class Segments> [[nodiscard]] __device__ __forceinline__ auto state_by(const Segments& segments) const {
    const int heads = __popc(marks);
    auto state = heads > 0 ? segments.initial() : segments.identity();
    state.heads = heads;
    const int open = heads > 0 ? warp_size - 1 - __clz(static_cast<int>(marks)) + marker : 0;
    ARGAND_ROLLED
    for (int place = open; place < held; place += 8) {
      add<8>(segments.inner, state.open, place - marker * heads, held - place);
    }
    return state;
  }

  /// Calls `emit(state, number, end)` for each segment that ends in this run, where `end` is an element's index. The
  /// first goes on from `state`.
  template <class Accumulator, class State, class Emit>
  __device__ __forceinline__ void for_each_end(const Accumulator& accumulator, State state, Emit emit) const {
    // One loop, so that lanes with short segments need not wait for those with long ones at each end.
    int place = 0;
    int ended = 0;
    ARGAND_ROLLED
    for (unsigned rest = marks; rest != 0;) {
      const int left = __ffs(static_cast<int>(rest)) - 1 - place;
      add<4>(accumulator, state, place - marker * ended, left);
      place += smaller(left, 4);
      if (left <= 4) {
        emit(state, ended, first + place - marker * ended);
        state = accumulator.initial();
        place += marker;
        ended += 1;
        rest &= rest - 1;
      }
    }
  }

private:
  template <int Batch, class Accumulator, class State>
  __device__ __forceinline__ void add(const Accumulator& accumulator, State& state, int element, int most) const {
    accumulator.add(state, spaced_slots<device_side, Batch>{first + element, 1, most}, [&](int k) { return values[element + k]; });
  }
};

/// The state before this thread's run, given that of the run. Every thread calls it, once. `tile` counts along the
/// lines of its strip.
template <class Segments, class State>
__device__ __forceinline__ State before_run(const Segments& segments, const tile_tree<State>& tree, const run_plan& plan,
                                            index_t strip, const arrival& tile, const State& own) {
  __shared__ shared_array<State, run_tuning::warps> of_warp;
  __shared__ shared_array<State, run_tuning::warps> before_line;
  const int warps_each = run_tuning::warps >> plan.width_bits;
  const int first_warp = warp_index() & -warps_each;
  const State through_lane = scan_lanes(segments, own);
  if (lane_index() == warp_size - 1) {
    of_warp[warp_index()] = through_lane;
  }
  __syncthreads();
  const auto of_first = [&](int warps) {
    return merge_lanes(segments, lane_index() < warps ? of_warp[first_warp + lane_index()] : segments.identity(), warps);
  };
  State before = segments.identity();
  if (warp_index() == first_warp) {
    const State carried = tree.before_tile(segments, (strip << plan.width_bits) + first_warp / warps_each, tile, of_first(warps_each));
    if (lane_index() == 0) {
      before_line[first_warp] = carried;
    }
  } else {
    before = from_lane(of_first(warp_index() - first_warp), 0);
  }
  const State in_warp = from_lane(through_lane, lane_index() - 1);
  before = lane_index() > 0 ? segments.merge(before, in_warp) : before;
  __syncthreads();
  return segments.merge(before_line[first_warp], before);
}

template <class T> grid grid_for(const run_plan& plan) {
  static_assert(sizeof(T) <= 128, "argand: work in segments on the GPU takes values of up to 128 bytes");
  stream::require_launchable(plan.tiles());
  return {plan.tiles(), sizeof(T) * static_cast<std::size_t>(plan.width()) * static_cast<std::size_t>(plan.pitch())};
}

/// Reads ahead in the contiguous arrays of some ranges of one length.
template <class... Ranges> read_ahead ahead_in(index_t tiles, index_t length, const Ranges&... ranges) {
  read_ahead arrays;
  const auto add = [&](const auto& range) {
    dimensions<std::extent_v<decltype(range.start.of)>> line;
    line.append(range.along);
    int column = 0;
    for (const column_use& use : uses_in(line, range.tree)) {
      if (use.plain != nullptr && range.along.strides.of[column] == 1) {
        arrays.add(use.plain + range.start.of[column] * use.bytes, use.bytes);
      }
      ++column;
    }
  };
  (add(ranges), ...);
  return arrays.among(tiles, length, run_tuning::ahead);
}

} // namespace argand::detail::gpu
