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

/// A T is posted two words at a time. PTX makes each word of such an access atomic by itself, which is all it needs.
template <class T> inline constexpr int pairs_in = divide_up(words_in<T>, 2);

/// The place of one T. Its pairs are `stride` words apart, so that a warp reads neighbouring places together.
template <class T, bool ToHost = false> struct letter {
  word* first;
  index_t stride;
  std::uint32_t tag;

  __device__ __forceinline__ void post(const T& value) const {
    const auto payload = pieces<T>::of(value);
    const auto tagged = [&](int i) { return word{tag} << payload_bits | payload.items[smaller(i, words_in<T> - 1)]; };
    ARGAND_UNROLL
    for (int pair = 0; pair < pairs_in<T>; ++pair) {
      word* const place = first + pair * stride;
      const word low = tagged(2 * pair);
      const word high = tagged(2 * pair + 1);
      if constexpr (ToHost) {
        asm volatile("st.relaxed.sys.global.v2.u64 [%0], {%1, %2};" ::"l"(place), "l"(low), "l"(high));
      } else {
        asm volatile("st.relaxed.gpu.global.v2.u64 [%0], {%1, %2};" ::"l"(place), "l"(low), "l"(high));
      }
    }
  }

  ARGAND_INLINE bool try_read(pieces<T>& payload) const {
    std::uint32_t mismatch = 0;
    ARGAND_UNROLL
    for (int pair = 0; pair < pairs_in<T>; ++pair) {
      const word* const place = first + pair * stride;
      word seen[2];
#ifdef __CUDA_ARCH__
      asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];" : "=l"(seen[0]), "=l"(seen[1]) : "l"(place));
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
#ifdef TUNE_SLEEP
      __nanosleep(TUNE_SLEEP);
#endif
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

  /// One thread of each block calls it once. The additions of a launch come to 2^32, so the counter's upper half
  /// counts launches, and nothing has to be reset for the next one or for a graph's replay.
  __device__ __forceinline__ arrival arrive() const {
    const std::uint32_t extra = 0U - gridDim.x;
    const word before = atomicAdd(memory, blockIdx.x == 0 ? word{extra} + 1 : word{1});
    const auto low = static_cast<std::uint32_t>(before);
    return {low > extra ? low - extra : low, static_cast<std::uint32_t>(before >> payload_bits) + 1};
  }

  __device__ __forceinline__ letter<T> at(index_t place, std::uint32_t tag) const {
    return {memory + counter_words + 2 * place, 2 * places, tag};
  }
};

/// Returns what a kernel posts to pinned memory. Polling saves the two microseconds that waiting on the stream takes
/// beyond that. It soon gives way to the stream, which reports a fault and waits as the program has asked it to.
template <class T> T receive(const letter<T, true>& mail, const stream& on, bool may_poll) {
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
