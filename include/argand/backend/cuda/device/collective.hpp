// Merging accumulator states across a warp or a block, always in the same order.
#pragma once

#include <argand/backend/cuda/device/exchange.hpp>
#include <argand/reducer/accumulator.hpp>
#include <argand/scalar/warp.hpp>

namespace argand::detail::gpu {

__device__ __forceinline__ int thread_index() { return static_cast<int>(threadIdx.x); }
__device__ __forceinline__ int lane_index() { return static_cast<int>(threadIdx.x % warp_size); }
__device__ __forceinline__ int warp_index() { return static_cast<int>(threadIdx.x / warp_size); }

/// Shared memory for values whose type has a constructor.
template <class T, int Count> struct shared_array {
  alignas(T) alignas(uint4) unsigned char bytes[sizeof(T) * Count];
  __device__ __forceinline__ T& operator[](int i) { return reinterpret<T*>(bytes)[i]; }
};

/// The shared memory that the launch asked for.
template <class T> __device__ __forceinline__ T* launch_memory() {
  extern __shared__ __align__(128) uint4 words[]; // Asynchronous copies are fastest into whole lines.
  return reinterpret<T*>(words);
}

/// The value of another lane. Every lane of the warp makes the call.
template <class T> __device__ __forceinline__ T from_lane(const T& value, int lane) {
  auto parts = pieces<T>::of(value);
  ARGAND_UNROLL
  for (auto& part : parts.items) {
    part = __shfl_sync(whole_warp, part, lane);
  }
  return parts.value();
}

/// Calls `visit` with the distance between the lanes that meet at each level of a merge.
template <class Visit> __device__ __forceinline__ void for_each_level(int width, int stride, Visit visit) {
  ARGAND_UNROLL
  for (int distance = 1; distance < warp_size; distance *= 2) {
    if (distance >= stride && distance < width) {
      visit(distance);
    }
  }
}

/// The usual merge of extrema, in which only the scores travel. It does nothing if any are too close to call.
template <class Accumulator, class State>
__device__ __forceinline__ bool take_clear_leader(const Accumulator& accumulator, State& state, int width, int stride) {
  auto top = accumulator.score_of(state);
  unsigned rivals = 1;
  int first = lane_index();
  for_each_level(width, stride, [&](int distance) {
    top = ::fmax(top, from_lane(top, lane_index() ^ distance));
    rivals |= rivals << distance;
    first &= ~distance;
  });
  const unsigned leaders = __ballot_sync(whole_warp, accumulator.may_lead(state, top) ? 1 : 0) & rivals << first;
  if (__any_sync(whole_warp, (leaders & (leaders - 1)) != 0 ? 1 : 0) != 0) {
    return false;
  }
  state = from_lane(state, leaders != 0 ? __ffs(static_cast<int>(leaders)) - 1 : first);
  return true;
}

/// The lanes of a warp that merge their states. Lane 0 gets the merge of the first `width`, in lane order; the others
/// up to a power of two hold the identity. With a `stride`, each of that many neighbouring lanes gets the merge of
/// every stride-th state from its own.
struct lanes {
  int width;
  int stride;

  static __device__ __forceinline__ int own() { return lane_index(); }
  template <class T> static __device__ __forceinline__ T from(const T& value, int lane) {
    return from_lane(value, lane);
  }

  /// With a constant width the levels overlap, since a compensated sum's errors need not hold up its high parts.
  template <class Accumulator, class State>
  [[nodiscard]] __device__ __forceinline__ State merged(const Accumulator& accumulator, State state) const {
    if constexpr (has_lane_merge_v<Accumulator>) {
      return accumulator.merge_lanes(state, *this);
    } else {
      if constexpr (has_scores_v<Accumulator>) {
        if (width >= 8 * stride && __builtin_expect(take_clear_leader(accumulator, state, width, stride), 1)) {
          return state;
        }
      }
      for_each_level(width, stride,
                     [&](int distance) { state = accumulator.merge(state, from(state, own() ^ distance)); });
      return state;
    }
  }
};

template <class Accumulator, class State>
__device__ __forceinline__ State merge_lanes(const Accumulator& accumulator, State state, int width, int stride = 1) {
  return lanes{width, stride}.merged(accumulator, state);
}

/// In each lane, the merge of the states up to and including its own.
template <class Accumulator, class State>
__device__ __forceinline__ State scan_lanes(const Accumulator& accumulator, State state) {
  ARGAND_UNROLL
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const State earlier = from_lane(state, lane_index() - distance);
    if (lane_index() >= distance) {
      state = accumulator.merge(earlier, state);
    }
  }
  return state;
}

/// In thread 0, the merge of the states of the first `used` threads; the others hold the identity. A barrier must
/// separate two calls.
template <int Threads, class Accumulator, class State>
__device__ __forceinline__ State merge_block(const Accumulator& accumulator, State state, int used) {
  constexpr int warps = Threads / warp_size;
  __shared__ shared_array<State, warps> of_warp;
  if (warp_index() * warp_size < used) {
    state = merge_lanes(accumulator, state, warp_size);
  }
  if (used > warp_size) {
    if (lane_index() == 0) {
      of_warp[warp_index()] = state;
    }
    __syncthreads();
    if (warp_index() == 0) {
      state = merge_lanes(accumulator, of_warp[lane_index() % warps], warps);
    }
  }
  return state;
}

} // namespace argand::detail::gpu
