// Splitting work among the threads of a Thrust host system.
#pragma once

#include <argand/core/batch.hpp>

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/cpp/execution_policy.h>

#include <chrono>
#include <thread>

namespace argand::detail::host {

template <class Policy>
inline constexpr bool is_sequential_v =
    is_same_v<const Policy, const decltype(thrust::seq)> || is_same_v<const Policy, const decltype(thrust::cpp::par)> ||
    is_same_v<Policy, thrust::cpp::tag>;

/// [0, n) cut into chunks of one length.
struct chunks {
  static constexpr index_t most = 1024;
  index_t n;
  index_t length;

  /// The length is a multiple of `least_length`.
  chunks(index_t elements, index_t least_length)
      : n(elements), length(larger(divide_up(elements, most * least_length), index_t{1}) * least_length) {}

  [[nodiscard]] index_t count() const { return n <= length ? 1 : divide_up(n, length); }
  [[nodiscard]] index_t begin(index_t chunk) const { return chunk * length; }
  [[nodiscard]] index_t end(index_t chunk) const { return smaller(n, (chunk + 1) * length); }
};

/// A compensated sum in float loses about 2^-48 of itself with each batch, so a longer run of elements is cut up.
inline constexpr index_t longest_chain = index_t{1} << 24;

inline constexpr index_t least_map_part = 256;
inline constexpr index_t least_reduce_part = 2048;

/// On more elements than this, even the cheapest work is worth sharing.
inline constexpr index_t most_for_one_thread = 16384;

inline index_t host_threads() {
  static const index_t count = larger(std::thread::hardware_concurrency(), 1U);
  return count;
}

/// A multiple of `least_length`. Long parts run fastest, and these are still enough to share evenly.
template <class Policy> index_t part_length(index_t n, index_t least_length) {
  return is_sequential_v<Policy> ? n : divide_up(n, host_threads() * 8 * least_length) * least_length;
}

/// Times the start of [0, n), and goes on to the end if that is sooner done than threads are woken. Only a clock can
/// tell, since a functor may cost anything. Returns how far it got.
template <class Work> index_t start_alone(index_t n, index_t length, const Work& work) {
  constexpr std::chrono::nanoseconds worth_sharing{6000};
  const auto start = std::chrono::steady_clock::now();
  for (index_t done = 0;;) {
    const index_t end = smaller(n, done + length);
    work(done, end);
    if (end == n) {
      return n;
    }
    done = end;
    const auto spent = std::chrono::steady_clock::now() - start;
    const bool is_quick = spent * (n - done) < worth_sharing * done;
    // Before that, the time is mostly the clock's own.
    if (!is_quick && spent > worth_sharing / 32) {
      return done;
    }
    length = is_quick ? n : 4 * length;
  }
}

/// Calls `work(begin, end)` on parts of [0, n), for work on `elements` in all, whose result does not depend on where
/// the parts are cut.
template <class Policy, class Work>
void for_each_part(Policy& policy, index_t n, index_t least_length, index_t elements, Work work) {
  if constexpr (!is_sequential_v<Policy>) {
    if (n > least_length) {
      const index_t done =
          elements > most_for_one_thread ? 0 : start_alone(n, divide_up(least_length, index_t{4}), work);
      if (done < n) {
        const chunks parts(n - done, part_length<Policy>(n - done, least_length));
        // Copies, because each reference that a thread follows into the caller's stack is a miss in its cache.
        thrust::for_each_n(
            policy, thrust::counting_iterator<index_t>(0), parts.count(),
            [done, parts, work](index_t part) { work(done + parts.begin(part), done + parts.end(part)); });
      }
      return;
    }
  }
  work(0, n);
}

} // namespace argand::detail::host
