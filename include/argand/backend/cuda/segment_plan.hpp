// How a segmented reduction is shared among threads. It depends on the shape and the layout alone, and so does the
// order of merging.
#pragma once

#include <argand/backend/cuda/memory.hpp>
#include <argand/scalar/warp.hpp>

#include <algorithm>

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
  [[nodiscard]] int threads() const { return divide_up(results() * lanes, +warp_size) * warp_size; }
};

struct segment_sizes {
  index_t results;
  index_t length;
  index_t interleaved;
  index_t element_bytes;
  bool is_costly; ///< As the accumulator says.

  [[nodiscard]] index_t bytes() const { return results * length * element_bytes; }
  /// Whether latency counts for more than the use of memory.
  [[nodiscard]] bool is_small() const { return bytes() <= index_t{2} << 20; }
  /// Whether it may be in the L2 cache, which instructions then struggle to keep up with.
  [[nodiscard]] bool fits_cache() const { return bytes() <= cached_bytes; }
};

/// The most that one thread takes of an input that streams from memory. Costly work does best with the fewest merges.
struct thread_share {
  index_t row_bytes;      ///< Of a row whose sectors it has to itself.
  index_t elements;       ///< Of an axis that is not wide.
  index_t without_a_team; ///< Elements in the kernel that has no teams. It saves instructions, but streams less well.

  static thread_share of(const segment_sizes& sizes) {
    const bool is_narrow = sizes.element_bytes < 8;
    if (sizes.is_costly) {
      return {96, sizes.element_bytes > 8 && sizes.interleaved == 1 ? 13 : 20, is_narrow ? 20 : 10};
    }
    return sizes.element_bytes <= 8 ? thread_share{60, 13, is_narrow ? 10 : 7} : thread_share{80, 8, 4};
  }
};

/// The constants are fitted to an H100, on thousands of random shapes that were each timed with a range of plans.
struct segment_plan {
  static constexpr int batch = 8; ///< Elements that a thread loads at once.
  team_shape team;
  index_t slices; ///< Parts of the axis that different blocks take.

  /// `state_bytes` is the scratch for one slice of one result.
  static segment_plan of(const segment_sizes& sizes, index_t state_bytes) {
    const index_t lanes = larger(lanes_to_fill_gpu(sizes), lanes_to_stream(sizes));
    if (lanes == 1) {
      // The GPU starts blocks more slowly than they get through so little.
      const bool is_slight = sizes.length <= 3 && sizes.element_bytes <= 8 && sizes.results > 50000;
      const int threads = is_slight ? most_segment_threads : few_segment_threads;
      return {{threads, 1, 1}, 1};
    }
    auto team = team_of(has_long_columns(sizes) ? most_segment_threads : few_segment_threads, lanes, sizes);
    if (team.lanes < lanes) {
      team = team_of(most_segment_threads, lanes, sizes);
    }
    constexpr index_t rounds_worth_slicing = 5;
    if (sizes.length > rounds_worth_slicing * batch * team.lanes) {
      const auto wide = team_shape::of(most_segment_threads, most_segment_threads, sizes.interleaved,
                                       sizes.fits_cache() ? results_in(128, sizes) : warp_size);
      if (const index_t slices = slices_for(sizes, wide, state_bytes); slices > 2) {
        return {wide, slices};
      }
    }
    return {team, 1};
  }

  /// Whether a thread takes a result alone, in the kernel that has no teams.
  [[nodiscard]] bool is_short(const segment_sizes& sizes) const {
    return team.lanes == 1 && (sizes.fits_cache() || sizes.length <= thread_share::of(sizes).without_a_team);
  }

private:
  static index_t results_in(index_t bytes, const segment_sizes& sizes) {
    return std::clamp<index_t>(bytes / sizes.element_bytes, 1, warp_size);
  }

  /// More lanes leave a block fewer neighbouring results, but no narrower a piece of memory than loads well.
  static team_shape team_of(int threads, index_t lanes, const segment_sizes& sizes) {
    const index_t beside_lanes = smaller(threads / power_of_two_covering(lanes, threads), +warp_size);
    const index_t in_a_piece = sizes.is_small() ? 1 : results_in(sizes.fits_cache() ? 64 : 128, sizes);
    return team_shape::of(threads, lanes, sizes.interleaved, larger(in_a_piece, beside_lanes));
  }

  static bool has_long_columns(const segment_sizes& sizes) {
    return !sizes.fits_cache() && sizes.interleaved >= warp_size && sizes.length > 512;
  }

  /// With few results, lanes take down to one batch each. Two batches are done sooner than a merge, unless a warp
  /// would read rows that are far apart.
  static index_t lanes_to_fill_gpu(const segment_sizes& sizes) {
    const auto [results, length, interleaved, element_bytes, is_costly] = sizes;
    if (length <= 2 * index_t{batch} && (interleaved > 1 || length * element_bytes <= 192)) {
      return 1;
    }
    const index_t enough_threads = element_bytes <= 8 ? 48 << 10 : 24 << 10;
    return smaller(divide_up(enough_threads, results), divide_up(length, index_t{batch}));
  }

  /// Lanes fill the sectors that a warp loads. From memory, a block also does best with a small share, which can be
  /// read ahead. From the cache, more lanes would only add merges.
  static index_t lanes_to_stream(const segment_sizes& sizes) {
    const auto [results, length, interleaved, element_bytes, is_costly] = sizes;
    const index_t piece = sizes.fits_cache() ? 64 : 32;
    const auto share = thread_share::of(sizes);
    const index_t longest_row = sizes.fits_cache() ? 192 : share.row_bytes;
    const index_t for_sectors =
        smaller(divide_up(piece, interleaved * element_bytes), divide_up(length * element_bytes, longest_row));
    index_t most_each = interleaved >= warp_size ? 4 * index_t{batch} : share.elements;
    most_each = sizes.fits_cache() ? 8 * index_t{batch} : most_each;
    const int threads = has_long_columns(sizes) ? most_segment_threads : few_segment_threads;
    return power_of_two_covering(larger(for_sectors, divide_up(length, most_each)),
                                 threads / smaller(interleaved, index_t{warp_size}));
  }

  /// Enough blocks to fill a large GPU once. A large input fills it more often, so that the faster multiprocessors do
  /// more, unless a few wide blocks would then have that many slices to merge.
  static index_t slices_for(const segment_sizes& sizes, const team_shape& team, index_t state_bytes) {
    const index_t blocks_each = divide_up(sizes.results, index_t{team.results()});
    const index_t resident_blocks = sizes.element_bytes <= 8 && sizes.bytes() > 24 << 20 ? 384 : 256;
    const bool fills_once = sizes.bytes() < index_t{512} << 20 || (team.width >= warp_size && blocks_each <= 4);
    const index_t enough_blocks = fills_once ? resident_blocks : 2048;
    // The pool rounds sizes up to a power of two, so this keeps scratch within 1 MB or 1% of the input.
    const index_t scratch = larger(index_t{500} << 10, sizes.bytes() / 256);
    const index_t wanted = smaller(enough_blocks / blocks_each, scratch / (sizes.results * state_bytes));
    const index_t rounds = divide_up(sizes.length, index_t{batch} * team.lanes);
    return divide_up(rounds, divide_up(rounds, larger(wanted, index_t{1})));
  }
};

} // namespace argand::detail::gpu
