// Letters from a kernel to the host, through pinned memory.
#pragma once

#include <argand/backend/cuda/device/exchange.hpp>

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
  receiver(const stream& on, bool kernel_stores) : stream_(on) {
    if (kernel_stores || device_attribute(cudaDevAttrConcurrentManagedAccess) == 0) {
      stream_.wait();
    }
  }

  template <class T> T receive(const letter<T, true>& mail) {
    pieces<T> payload;
    while (!mail.try_read(payload)) {
      if (std::chrono::steady_clock::now() > deadline_) {
        stream_.wait();
        check(mail.try_read(payload) ? cudaSuccess : cudaErrorLaunchFailure,
              "argand: the kernel ended without a result");
        break;
      }
    }
    return payload.value();
  }

private:
  static constexpr std::chrono::microseconds patience{100};
  stream stream_;

  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + patience;
};

/// Calls `launch(memory, letter)`, waits, and returns the count that the kernel posted.
template <class Launch> index_t count_posted_by(const stream& on, index_t words, Launch launch) {
  scratch memory(on, larger(words, index_t{1}));
  const auto answer = host_letter<index_t>(memory.mailbox(host_letter_words<index_t>), 0, memory.use());
  launch(memory.device(), answer);
  const index_t count = receiver(on, true).receive(answer);
  memory.mark_idle();
  return count;
}

} // namespace argand::detail::gpu
