// Splitting work among the threads of a Thrust host system.
#pragma once

#include <argand/source/batch.hpp>

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/cpp/execution_policy.h>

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

template <class Policy, class Work> void for_each_index(Policy& policy, index_t count, Work work) {
  thrust::for_each_n(policy, thrust::counting_iterator<index_t>(0), count, work);
}

inline constexpr index_t least_map_part = 256;
inline constexpr index_t least_reduce_part = 2048;

inline index_t host_threads() {
  static const index_t count = larger(std::thread::hardware_concurrency(), 1U);
  return count;
}

/// A multiple of `least_length`. Long parts run fastest, and these are still enough to share evenly.
template <class Policy> index_t part_length(index_t n, index_t least_length) {
  return is_sequential_v<Policy> ? n : divide_up(n, host_threads() * 8 * least_length) * least_length;
}

/// Calls `work(begin, end)` on parts of [0, n), for work whose result does not depend on where the parts are cut.
template <class Policy, class Work> void for_each_part(Policy& policy, index_t n, index_t least_length, Work work) {
  if constexpr (!is_sequential_v<Policy>) {
    if (n > least_length) {
      const chunks parts(n, part_length<Policy>(n, least_length));
      // Copies, because each reference that a thread follows into the caller's stack is a miss in its cache.
      return for_each_index(policy, parts.count(),
                            [parts, work](index_t part) { work(parts.begin(part), parts.end(part)); });
    }
  }
  work(0, n);
}

} // namespace argand::detail::host
