// What the kernels for segments share. A tile passes through shared memory, so that each thread has a run of its
// elements, and a bit for each of them that marks a boundary.
#pragma once

#include <argand/backend/cuda/device/copy_async.hpp>
#include <argand/backend/cuda/device/prefetch.hpp>
#include <argand/backend/cuda/device/strided_slots.hpp>
#include <argand/backend/cuda/scan/tile_tree.hpp>
#include <argand/plan/runs.hpp>
#include <argand/reducer/segmented.hpp>
#include <argand/view/segment_bounds.hpp>

namespace argand::detail::gpu {

template <class Accumulator, bool Counts>
using segment_tree = tile_tree<typename segmented<Accumulator, Counts>::state>;

/// Every thread calls it, once. It ends with a barrier.
template <class State> __device__ __forceinline__ arrival take_tile(const tile_tree<State>& tree) {
  __shared__ arrival tile;
  if (threadIdx.x == 0) {
    tile = tree.groups > 0 ? tree.nodes.arrive() : arrival{blockIdx.x, 0};
  }
  __syncthreads();
  return tile;
}

/// Every thread calls it, after it has begun to read its share.
__device__ __forceinline__ void await_tile() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
}

template <class T> __device__ __forceinline__ array_leaf<T> array_in(const array_leaf<T>& leaf) { return leaf; }
template <int Before, class T>
__device__ __forceinline__ array_leaf<T> array_in(const after_columns<Before, array_leaf<T>>& node) {
  return node.source;
}

template <class Tree, class T> inline constexpr bool is_bare_array_v = false;
template <class Element, class T>
inline constexpr bool is_bare_array_v<array_leaf<Element>, T> =
    has_same_bytes<Element, T>() && least_alignment<Element>() >= 4;
template <int Before, class Source, class T>
inline constexpr bool is_bare_array_v<after_columns<Before, Source>, T> = is_bare_array_v<Source, T>;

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
      visit(spaced_slots<device_side, Batch>{first + done + own, threads, (count - done - own + threads - 1) >> bits},
            done + own);
    }
  }

  /// The elements are there after `await_tile`.
  template <class Source, class T> __device__ __forceinline__ void read(const Source& source, T* staged) const {
    read(source, staged, 0);
  }

  /// A bare array needs no registers, so all its loads are on their way at once.
  template <class Tree, int Columns, class T, enable_if_t<is_bare_array_v<Tree, T>, int> = 0>
  __device__ __forceinline__ void read(const as_range<Tree, Columns>& source, T* staged, int /*preferred*/) const {
    constexpr index_t size = sizeof(T);
    const index_t stride = source.along.strides.of[Tree::columns - 1] * size;
    const char* const bytes = array_in(source.tree).bytes;
    with_element_access<value_t<Tree>>(bytes, [&](auto width) {
      const char* from = bytes + source.start.of[Tree::columns - 1] * size + (first + own) * stride;
#pragma unroll 4
      for (int place = own; place < count; place += threads, from += threads * stride) {
        ARGAND_UNROLL
        for (int byte = 0; byte < size; byte += width.value) {
          copy_async<width.value>(reinterpret<char*>(staged + place) + byte, from + byte);
        }
      }
    });
  }

  template <class Source, class T>
  __device__ __forceinline__ void read(const Source& source, T* staged, long /*otherwise*/) const {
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

  template <class Result, class Sink, class T>
  __device__ __forceinline__ void write(const T* staged, const Sink& sink) const {
    for_each_batch<4>([&](const auto& mine, int place) {
      sink.store(mine, [&](int k) { return convert<Result>(staged[place + k * threads]); });
    });
  }
};

/// A bit for each place in a tile, in shared memory.
struct tile_marks {
  static constexpr int size = run_tuning::threads;
  unsigned words[size];

  /// Every thread calls it, before a barrier.
  __device__ __forceinline__ void clear() { words[threadIdx.x] = 0; }

  /// Marks the changes of key. Every thread calls it, once the marks are clear. The span's threads are the whole block.
  template <class Changes> __device__ __forceinline__ void read(shared_span span, const Changes& changes) {
    span.count = static_cast<int>(smaller(index_t{span.count}, changes.keys.along.extent - 1 - span.first));
    constexpr int batch = run_tuning::batch(2 * Changes::widest);
    span.for_each_batch<batch>([&](const auto& mine, int place) {
      const auto values = changes.fetch(mine);
      unsigned own = 0; // Lane k keeps the word of slot k.
      ARGAND_UNROLL
      for (int k = 0; k < batch; ++k) {
        const unsigned bits = __ballot_sync(whole_warp, mine.holds(k) && values(k) ? 1 : 0);
        own = lane_index() == k ? bits : own;
      }
      if (own != 0) {
        words[place / warp_size + lane_index() * run_tuning::warps] = own;
      }
    });
  }

  [[nodiscard]] __device__ __forceinline__ unsigned of_run(int start, int held) const {
    return __funnelshift_r(words[start / warp_size], words[start / warp_size + 1], static_cast<unsigned>(start)) &
           ((1U << held) - 1);
  }
};

/// One thread's run. With `Markers`, a mark is a place of its own that ends a segment. Otherwise it is on a segment's
/// last element.
template <class T, bool Markers> struct marked_run {
  static constexpr int batch = 8;
  static constexpr int marker = Markers ? 1 : 0;
  const T* values;
  index_t first; ///< The index of the first element.
  int held;      ///< Places, markers included.
  unsigned marks;

  /// The state of the last segment, as far as it is in this run.
  template <class Segments>
  [[nodiscard]] __device__ __forceinline__ typename Segments::state state_by(const Segments& segments) const {
    const int ends = __popc(marks);
    auto state = ends > 0 ? segments.initial() : segments.identity();
    state.ends = ends;
    const int open = warp_size - __clz(static_cast<int>(marks));
    ARGAND_ROLLED
    for (int place = open; place < held; place += batch) {
      add<batch>(segments.inner, state.open, place - marker * ends, held - place);
    }
    return state;
  }

  /// Calls `emit(state, number, end)` for each segment that ends in this run, where `end` is the next element's index.
  /// The first goes on from `state`.
  template <class Accumulator, class State, class Emit>
  __device__ __forceinline__ void for_each_end(const Accumulator& accumulator, State state, Emit emit) const {
    // One loop, so that lanes with short segments need not wait for those with long ones at each end.
    int place = 0;
    int ended = 0;
    ARGAND_ROLLED
    for (unsigned rest = marks; rest != 0;) {
      const int left = __ffs(static_cast<int>(rest)) - marker - place;
      add<batch>(accumulator, state, place - marker * ended, left);
      place += smaller(left, +batch);
      if (left <= batch) {
        emit(state, ended, first + (place - marker * ended));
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
    accumulator.add(state, spaced_slots<device_side, Batch>{first + element, 1, most},
                    [&](int k) { return values[element + k]; });
  }
};

/// The states of a tile's runs. Every thread makes one, and the constructor has a barrier.
template <class Segments> class tile_states {
  using state = typename Segments::state;

public:
  /// `warps_each` neighbouring warps share a line.
  __device__ __forceinline__ tile_states(const Segments& segments, const state& of_run, int warps_each)
      : segments_(segments), warps_each_(warps_each) {
    __syncwarp(); // Shuffles among lanes that have parted are slow.
    through_lane_ = scan_lanes(segments, of_run);
    if (lane_index() == warp_size - 1) {
      of_warp(warp_index()) = through_lane_;
    }
    __syncthreads();
  }

  [[nodiscard]] __device__ __forceinline__ int first_warp() const { return warp_index() & -warps_each_; }

  /// Of this warp's line, in lane 0.
  [[nodiscard]] __device__ __forceinline__ state total() const { return of_first(warps_each_); }

  /// Of the runs before this thread's, within the tile.
  [[nodiscard]] __device__ __forceinline__ state before() const {
    const state earlier_warps = from_lane(of_first(warp_index() - first_warp()), 0);
    const state in_warp = from_lane(through_lane_, lane_index() - 1);
    return lane_index() > 0 ? segments_.merge(earlier_warps, in_warp) : earlier_warps;
  }

private:
  static __device__ __forceinline__ state& of_warp(int warp) {
    __shared__ shared_array<state, run_tuning::warps> states;
    return states[warp];
  }

  [[nodiscard]] __device__ __forceinline__ state of_first(int warps) const {
    return merge_lanes(segments_, lane_index() < warps ? of_warp(first_warp() + lane_index()) : segments_.identity(),
                       warps);
  }

  const Segments& segments_;
  int warps_each_;
  state through_lane_;
};

/// The state before this thread's run, given that of the run. Every thread calls it, once. `tile` counts along the
/// lines of its strip.
template <class Segments, class State>
__device__ __forceinline__ State before_run(const Segments& segments, const tile_tree<State>& trees,
                                            const run_plan& plan, index_t strip, const arrival& tile,
                                            const State& own) {
  __shared__ shared_array<State, run_tuning::warps> before_line;
  const int warps_each = run_tuning::warps >> plan.width_bits;
  const tile_states<Segments> states(segments, own, warps_each);
  if (warp_index() == states.first_warp()) {
    const auto tree = trees.of_line((strip << plan.width_bits) + warp_index() / warps_each);
    const State total = states.total();
    tree.post_tile(tile, total);
    const State carried = tree.before_tile(segments, tile, total);
    if (lane_index() == 0) {
      before_line[warp_index()] = carried;
    }
    __syncwarp();
  }
  const State in_tile = states.before();
  __syncthreads();
  return segments.merge(before_line[states.first_warp()], in_tile);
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
