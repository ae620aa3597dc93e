// How a segmented reduction is shared among threads. It depends on the shape and the layout alone, and so does the
// order of merging.
#pragma once

#include <argand/tensor/strided.hpp>

namespace argand::detail::gpu {

inline constexpr int segment_threads = 256;

/// A block's threads as `width` neighbouring results, then `lanes` threads that share each, then `groups` of those.
struct team_shape {
  unsigned width;
  unsigned lanes; ///< A power of two.

  [[nodiscard]] ARGAND_INLINE unsigned groups() const { return segment_threads / (width * lanes); }
  [[nodiscard]] ARGAND_INLINE unsigned results() const { return width * groups(); }
};

constexpr unsigned power_of_two_covering(index_t count, index_t limit) {
  unsigned power = 1;
  while (power < count && 2 * index_t{power} <= limit) {
    power *= 2;
  }
  return power;
}

struct segment_plan {
  static constexpr int batch = 8;       ///< Elements that a thread loads at once.
  static constexpr int short_batch = 4; ///< The same for each of two results, where a lane has no more than this.
  team_shape team;
  index_t slices; ///< Parts of the axis that different blocks take. Several need a second launch.
  index_t slice_length;

  [[nodiscard]] bool is_short() const { return slice_length <= index_t{team.lanes} * short_batch; }

  /// `state_bytes` is the scratch for one slice of one result.
  static segment_plan of(index_t results, index_t length, index_t interleaved, index_t element_bytes,
                         index_t state_bytes) {
    constexpr index_t warp = 32;
    constexpr index_t enough_threads = index_t{1} << 19;
    const index_t lanes_to_fill = divide_up(enough_threads, results);
    team_shape team{};
    if (interleaved >= warp) {
      // Neighbouring results fill a warp, so lanes only add threads, each of which should have a few batches.
      team.lanes = power_of_two_covering(smaller(lanes_to_fill, length / (4 * batch)), segment_threads / warp);
      team.width = segment_threads / team.lanes;
    } else {
      // Lanes make a warp's loads contiguous: a sector where the axis is short, and a full warp's worth beyond.
      team.width = static_cast<unsigned>(interleaved);
      const index_t contiguous =
          smaller(divide_up(length, index_t{short_batch}), divide_up(index_t{32}, interleaved * element_bytes));
      // Merging costs as much as a batch of small elements, so lanes whose batch would be far from full take two.
      const bool fills_batches =
          element_bytes > 8 || 8 * length >= 7 * index_t{power_of_two_covering(length, index_t{1} << 30)};
      const index_t one_batch =
          smaller(divide_up(length, index_t{fills_batches ? batch : 2 * batch}), divide_up(warp, interleaved));
      const index_t filling = larger(smaller(lanes_to_fill, length / (2 * batch)), length / (16 * batch));
      team.lanes = power_of_two_covering(larger(contiguous, larger(one_batch, filling)), segment_threads / interleaved);
    }
    const index_t round = index_t{team.lanes} * batch;
    // The pool rounds sizes up to a power of two, so these keep scratch within 1 MB or 1% of the input.
    const index_t scratch = larger(index_t{500} << 10, results * length / 256 * element_bytes);
    const index_t blocks = divide_up(results, index_t{team.results()});
    // More slices keep a large input streaming, and take longer to merge.
    const index_t enough_blocks = results * length * element_bytes < (index_t{1} << 29) ? 512 : 1024;
    const index_t wanted =
        smaller(smaller(enough_blocks / blocks, length / (2 * round)), scratch / (results * state_bytes));
    if (wanted <= 1) {
      return {team, 1, length};
    }
    const index_t slice_length = divide_up(length, wanted * round) * round;
    return {team, divide_up(length, slice_length), slice_length};
  }
};

} // namespace argand::detail::gpu
