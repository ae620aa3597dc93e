// Letters from a kernel to the host, through pinned memory.
#pragma once

#include <argand/backend/cuda/exchange.hpp>

#include <chrono>

namespace argand::detail::gpu {

template <class T> inline constexpr index_t host_letter_words = 2 * pairs_in<T>;

template <class T> ARGAND_INLINE letter<T, true> host_letter(word* mailbox, index_t place, std::uint32_t tag) {
  return {mailbox + place * host_letter_words<T>, 2, tag};
}

/// Polling saves the two microseconds that waiting on the stream takes after the letters are there. It soon gives way
/// to the stream, which reports a fault and waits in the way that the program has asked for.
class receiver {
public:
  /// Letters can arrive just before the kernel ends. That is too early if it writes an output, or on a system where
  /// the host may not touch managed memory while any kernel runs.
  receiver(const stream& on, bool kernel_stores, const word* end) : stream_(on), end_(end) {
    if (kernel_stores || device_attribute(cudaDevAttrConcurrentManagedAccess) == 0) {
      stream_.wait();
    }
  }

  template <class T> T receive(const letter<T, true>& mail) {
    pieces<T> payload;
    if (!mail.try_read(payload)) {
      wait_for(mail, payload);
#ifndef TUNE_NOPF
      // The later letters have mostly come by now. Asking for them together overlaps their cache misses.
      constexpr int words_in_line = 8;
      for (const word* line = mail.first + words_in_line; line < end_; line += words_in_line) {
        __builtin_prefetch(line);
      }
#endif
    }
    return payload.value();
  }

private:
  template <class T> void wait_for(const letter<T, true>& mail, pieces<T>& payload) const {
    while (!mail.try_read(payload)) {
      if (std::chrono::steady_clock::now() > deadline_) {
        stream_.wait();
        return check(mail.try_read(payload) ? cudaSuccess : cudaErrorLaunchFailure,
                     "argand: the kernel ended without a result");
      }
    }
  }

  static constexpr std::chrono::microseconds patience{100};
  stream stream_;
  const word* end_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + patience;
};

} // namespace argand::detail::gpu
