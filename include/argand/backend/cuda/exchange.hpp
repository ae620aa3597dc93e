// Passing values between thread blocks, and to the host, with no fence.
//
// A value travels as 64-bit words, each with 32 bits of it beside the launch's tag. A word is written whole, so a
// reader that sees the tag has that word's payload, and whatever an earlier launch left has another tag.
#pragma once

#include <argand/backend/cuda/scratch.hpp>

#include <chrono>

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
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE T value() const {
    room<T> result;
    memcpy(static_cast<void*>(&result.value), items, sizeof(T));
    return result.value;
  }
};

/// The place of one T: its words are `stride` apart, so that a warp reads neighbouring places together.
template <class T> struct letter {
  volatile word* first;
  index_t stride;
  std::uint32_t tag;

  __device__ __forceinline__ void post(const T& value) const {
    const auto payload = pieces<T>::of(value);
    ARGAND_UNROLL
    for (int i = 0; i < words_in<T>; ++i) {
      first[i * stride] = word{tag} << payload_bits | payload.items[i];
    }
  }

  ARGAND_INLINE bool try_read(pieces<T>& payload) const {
    std::uint32_t mismatch = 0;
    for (int i = 0; i < words_in<T>; ++i) {
      const word seen = first[i * stride];
      payload.items[i] = static_cast<std::uint32_t>(seen);
      mismatch |= static_cast<std::uint32_t>(seen >> payload_bits) ^ tag;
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

  static constexpr index_t words_for(index_t places) { return counter_words + places * words_in<T>; }

  /// One thread of each block calls it once. The additions of a launch come to 2^32, so the counter's upper half
  /// counts launches, and nothing has to be reset for the next one or for a graph's replay.
  __device__ __forceinline__ arrival arrive() const {
    const std::uint32_t extra = 0U - gridDim.x;
    const word before = atomicAdd(memory, blockIdx.x == 0 ? word{extra} + 1 : word{1});
    const auto low = static_cast<std::uint32_t>(before);
    return {low > extra ? low - extra : low, static_cast<std::uint32_t>(before >> payload_bits) + 1};
  }

  __device__ __forceinline__ letter<T> at(index_t place, std::uint32_t tag) const {
    return {memory + counter_words + place, places, tag};
  }
};

/// Returns what a kernel posts to pinned memory. Polling saves the two microseconds that waiting on the stream takes
/// beyond that. It soon gives way to the stream, which reports a fault and waits as the program has asked it to.
template <class T> T receive(const letter<T>& mail, const stream& on, bool may_poll) {
  pieces<T> payload;
  if (may_poll) {
    constexpr std::chrono::microseconds patience{100};
    const auto deadline = std::chrono::steady_clock::now() + patience;
    do {
      if (mail.try_read(payload)) {
        return payload.value();
      }
    } while (std::chrono::steady_clock::now() < deadline);
  }
  on.wait();
  check(mail.try_read(payload) ? cudaSuccess : cudaErrorLaunchFailure, "argand: the kernel ended without a result");
  return payload.value();
}

} // namespace argand::detail::gpu
