// Passing values between thread blocks, and to the host, with no fence.
//
// A value travels as 64-bit words, each with 32 bits of it beside the launch's tag. A word is written whole, so a
// reader that sees the tag has that word's payload, and whatever an earlier launch left has another tag.
#pragma once

#include <argand/backend/cuda/runtime/scratch.hpp>

// Before sm_70, a relaxed access is spelled volatile.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define ARGAND_RELAXED(scope) "volatile"
#else
#define ARGAND_RELAXED(scope) "relaxed." scope
#endif

#define ARGAND_POST(scope)                                                          \
  "{ .reg .b64 a, b; mov.b64 a, {%1, %3}; mov.b64 b, {%2, %3}; st." ARGAND_RELAXED( \
      scope) ".global.v2.u64 [%0], {a, b}; }"

namespace argand::detail::gpu {

inline constexpr unsigned payload_bits = 32;

template <class T> inline constexpr int words_in = static_cast<int>(divide_up(sizeof(T), sizeof(std::uint32_t)));

/// The bytes of a T, in 32-bit pieces.
template <class T> struct pieces {
  std::uint32_t items[words_in<T>];

  static ARGAND_INLINE pieces of(const T& value) {
    pieces result{};
    memcpy(result.items, static_cast<const void*>(&value), sizeof(T));
    return result;
  }
  [[nodiscard]] ARGAND_INLINE uint2 pair(int i) const {
    return {items[2 * i], items[smaller(2 * i + 1, words_in<T> - 1)]};
  }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE T value() const {
    room<T> result;
    memcpy(static_cast<void*>(&result.value), items, sizeof(T));
    return result.value;
  }
};

/// A T is posted two words at a time. PTX makes each word of such an access atomic by itself, which is all it needs.
template <class T> inline constexpr int pairs_in = divide_up(words_in<T>, 2);

/// The place of one T. Its pairs are `stride` words apart, so that a warp reads neighbouring places together.
template <class T, bool ToHost = false> struct letter {
  word* first;
  index_t stride;
  std::uint32_t tag;

  /// A host that has read such a letter also sees what earlier work on the stream wrote.
  __device__ __forceinline__ void post(const T& value) const {
    if constexpr (ToHost) {
      __threadfence_system();
    }
    const auto payload = pieces<T>::of(value);
    ARGAND_UNROLL
    for (int pair = 0; pair < pairs_in<T>; ++pair) {
      post_pair(pair, payload.pair(pair));
    }
  }

  /// By a whole warp, a pair to each lane, so that it crosses the bus as one write. It orders no other memory.
  __device__ __forceinline__ void post_together(const T& value, int lane) const {
    const auto payload = pieces<T>::of(value);
    uint2 mine = payload.pair(0);
    ARGAND_UNROLL
    for (int pair = 1; pair < pairs_in<T>; ++pair) {
      mine = lane == pair ? payload.pair(pair) : mine;
    }
    if (lane < pairs_in<T>) {
      post_pair(lane, mine);
    }
  }

  /// PTX joins the halves. Compilers take padding for undefined bits, which a shift and an or can carry into the tag.
  __device__ __forceinline__ void post_pair(int pair, uint2 payload) const {
    word* const place = first + pair * stride;
    if constexpr (ToHost) { // NOLINT(bugprone-branch-clone): the scopes differ.
      asm volatile(ARGAND_POST("sys")::"l"(place), "r"(payload.x), "r"(payload.y), "r"(tag));
    } else {
      asm volatile(ARGAND_POST("gpu")::"l"(place), "r"(payload.x), "r"(payload.y), "r"(tag));
    }
  }

  ARGAND_INLINE bool try_read(pieces<T>& payload) const {
    std::uint32_t mismatch = 0;
    ARGAND_UNROLL
    for (int pair = 0; pair < pairs_in<T>; ++pair) {
      const word* const place = first + pair * stride;
      word seen[2];
#ifdef __CUDA_ARCH__
      asm volatile("ld." ARGAND_RELAXED("gpu") ".global.v2.u64 {%0, %1}, [%2];"
                   : "=l"(seen[0]), "=l"(seen[1])
                   : "l"(place));
#else
      seen[0] = __atomic_load_n(place, __ATOMIC_ACQUIRE);
      seen[1] = __atomic_load_n(place + 1, __ATOMIC_ACQUIRE);
#endif
      ARGAND_UNROLL
      for (int i = 0; i < 2 && 2 * pair + i < words_in<T>; ++i) {
        payload.items[2 * pair + i] = static_cast<std::uint32_t>(seen[i]);
        mismatch |= static_cast<std::uint32_t>(seen[i] >> payload_bits) ^ tag;
      }
    }
    return mismatch == 0;
  }

  /// The poster must already be running, or this never returns.
  __device__ __forceinline__ T await() const {
    pieces<T> payload;
    while (!try_read(payload)) {
    }
    return payload.value();
  }
};

struct arrival {
  std::uint32_t order; ///< How many blocks of this launch arrived earlier. All of those are running or done.
  std::uint32_t tag;
};

/// A launch's view of its scratch: a counter of arrivals, then `places` letters.
template <class T> struct exchange {
  static constexpr index_t counter_words = 16; // A cache line to itself.
  word* memory;
  index_t places;

  static constexpr index_t words_for(index_t places) { return counter_words + places * 2 * pairs_in<T>; }

  /// Draws the next of a launch's `total` numbers, which must all be drawn. Exactly one call `leads`. The additions of
  /// a launch then come to 2^32, so the counter's upper half counts launches, and nothing has to be reset for the next
  /// one or for a graph's replay. No tag is 0, which zeroed memory has.
  __device__ __forceinline__ arrival draw(std::uint32_t total, bool leads) const {
    const std::uint32_t extra = 0U - total;
    const word before = atomicAdd(memory, leads ? word{extra} + 1 : word{1});
    const auto low = static_cast<std::uint32_t>(before);
    return {low > extra ? low - extra : low, static_cast<std::uint32_t>(before >> payload_bits) | 1U << 31U};
  }

  /// One thread of each block calls it once.
  __device__ __forceinline__ arrival arrive() const { return draw(gridDim.x, blockIdx.x == 0); }

  __device__ __forceinline__ letter<T> at(index_t place, std::uint32_t tag) const {
    return {memory + counter_words + 2 * place, 2 * places, tag};
  }

  /// `state`, and then the letters of [first, end) that are `step` apart.
  template <class Accumulator, class Place>
  __device__ __forceinline__ T merged(const Accumulator& accumulator, T state, Place first, Place end, int step,
                                      std::uint32_t tag) const {
    ARGAND_ROLLED
    for (; first < end; first += step) {
      state = accumulator.merge(state, at(first, tag).await());
    }
    return state;
  }
};

} // namespace argand::detail::gpu
