// How a segmented reduction is shared among threads. It depends on the shape and the layout alone, and so does the
// order of merging.
#pragma once

#include <argand/tensor/strided.hpp>

namespace argand::detail::gpu {

// Small blocks spend the least time at their barriers. Large ones leave fewer slices to merge.
inline constexpr int few_segment_threads = 128;
inline constexpr int most_segment_threads = 256;

/// A block's threads as `width` neighbouring results, then `lanes` threads that share each, then `groups` of those.
struct team_shape {
  int width;
  int lanes; ///< A power of two.
  int groups;

  /// As many lanes as are `wanted` and fit beside the `interleaved` results, or beside `least_width` of them.
  static team_shape of(int threads, index_t wanted, index_t interleaved, index_t least_width) {
    const bool takes_all = interleaved < 2 * least_width;
    const int lanes = power_of_two_covering(wanted, threads / (takes_all ? interleaved : least_width));
    const int width = takes_all && lanes > 1 ? static_cast<int>(interleaved) : threads / lanes;
    return {width, lanes, threads / (width * lanes)};
  }

  [[nodiscard]] int results() const { return width * groups; }
  [[nodiscard]] int threads() const { return divide_up(results() * lanes, 32) * 32; }
};

struct segment_sizes {
  index_t results;
  index_t length;
  index_t interleaved;
  index_t element_bytes;

  [[nodiscard]] index_t bytes() const { return results * length * element_bytes; }
  /// Whether latency counts for more than the use of memory.
  [[nodiscard]] bool is_small() const { return bytes() <= index_t{2} << 20; }
  /// Whether it may be in the L2 cache, which instructions then struggle to keep up with.
  [[nodiscard]] bool fits_cache() const { return bytes() <= index_t{40} << 20; }
};

struct segment_plan {
  static constexpr int batch = 8; ///< Elements that a thread loads at once.
  team_shape team;
  index_t slices; ///< Parts of the axis that different blocks take. Several need a second launch.

  /// Whether a thread takes a result alone, with no plan. A warp that reads rows further apart thrashes the L1 cache.
  static bool is_short(const segment_sizes& sizes) {
    constexpr index_t longest_row = 96;
    if (sizes.is_small()) {
      return sizes.length <= index_t{2} * batch;
    }
    return sizes.length <= (sizes.fits_cache() ? 4 * batch : batch + batch / 2) &&
           (sizes.interleaved > 1 || sizes.length * sizes.element_bytes <= longest_row);
  }

  /// `state_bytes` is the scratch for one slice of one result.
  static segment_plan of(const segment_sizes& sizes, index_t state_bytes, bool merges_slowly) {
    const auto [results, length, interleaved, element_bytes] = sizes;
    const index_t bytes = sizes.bytes();
    constexpr index_t rounds_in_a_launch = 8; // From the cache, this many batches in turn take no longer than a launch.
    // A small input is done soonest with one batch for each thread.
    if (const index_t batches = divide_up(length, index_t{batch});
        sizes.is_small() && batches <= rounds_in_a_launch * most_segment_threads) {
      const int threads = batches > few_segment_threads ? most_segment_threads : few_segment_threads;
      return {team_shape::of(threads, batches, interleaved, 1), 1};
    }

    // Lanes fill each sector that a warp loads. Beyond that, each has enough elements to pay for its merging.
    constexpr index_t sector = 32;
    constexpr index_t warp = 32;
    const index_t contiguous =
        smaller(divide_up(length * element_bytes, 2 * sector), divide_up(sector, interleaved * element_bytes));
    const index_t in_a_sum = element_bytes <= 8 ? 13 : 7;
    const index_t most_each = interleaved >= warp ? 4 * batch : in_a_sum * (merges_slowly ? 2 : 1);
    // From the cache, a few warps on each multiprocessor keep up, and more lanes would only add merges.
    constexpr index_t enough_threads = 24 << 10;
    const index_t in_cache =
        smaller(std::max({divide_up(enough_threads, results), divide_up(length, index_t{4} * batch),
                          2 * sector / (interleaved * element_bytes)}),
                divide_up(length, index_t{batch}));
    const index_t lanes = larger(contiguous, sizes.fits_cache() ? in_cache : divide_up(length, most_each));

    // With few results, slices of the axis make enough blocks to fill a large GPU once, or more often for a large
    // input.
    const auto wide = team_shape::of(most_segment_threads, lanes, interleaved, warp);
    const index_t resident_blocks = element_bytes <= 8 ? 512 : 256;
    const index_t enough_blocks = bytes < index_t{1} << 29 ? resident_blocks : 2048;
    const index_t round = index_t{wide.lanes} * batch;
    // The pool rounds sizes up to a power of two, so this keeps scratch within 1 MB or 1% of the input.
    const index_t scratch = larger(index_t{500} << 10, bytes / 256);
    const index_t wanted = std::min({enough_blocks / divide_up(results, index_t{wide.results()}), length / (2 * round),
                                     scratch / (results * state_bytes)});
    if (wanted <= 1 || (sizes.fits_cache() && length <= rounds_in_a_launch * round)) {
      const bool are_few = divide_up(results, index_t{wide.results()}) <= enough_blocks;
      return {are_few ? wide : team_shape::of(few_segment_threads, lanes, interleaved, warp), 1};
    }
    const index_t rounds_each = divide_up(length, wanted * round);
    return {wide, divide_up(length, rounds_each * round)};
  }
};

} // namespace argand::detail::gpu
