// Tiles for work in segments. Each thread of a block takes a *run* of consecutive elements of one line, and a tile may
// lie across several neighbouring lines. It depends on the shape and the types alone, and so does the order of merging.
#pragma once

#include <argand/plan/read_ahead.hpp>
#include <argand/scalar/warp.hpp>

namespace argand::detail {

struct run_tuning {
  static constexpr int threads = 256;
  static constexpr int warps = threads / warp_size;
  static constexpr int residents = 3;    ///< Blocks on a multiprocessor.
  static constexpr int run_bytes = 240;  ///< A tile then fits the 64 KB of shared memory that every GPU has.
  static constexpr int longest_run = 31; ///< Its marks are the bits of one word.
  static constexpr int piece = 64;       ///< Bytes of neighbouring lines in a tile.
  static constexpr index_t tiles_to_fill_gpu = 64;
  static constexpr index_t lines_to_fill_gpu = 64 << 10;
  static constexpr index_t shortest_tiled = 32;
  static constexpr read_ahead::limits ahead{6000000, 192 << 10};

  /// Elements that a thread loads at once.
  static constexpr ARGAND_HOST_DEVICE int batch(int element_bytes) { return element_bytes <= 8 ? 16 : 8; }
};

struct run_plan {
  int run; ///< It is odd, so that runs start in different banks of shared memory.
  int width_bits;
  index_t strips; ///< Groups of `width` lines.
  index_t chunks; ///< Tiles along each.

  static run_plan of(index_t length, index_t lines, index_t interleaved, index_t value_bytes) {
    using tuning = run_tuning;
    const int width = power_of_two_covering(interleaved, smaller(tuning::piece / value_bytes, index_t{tuning::warps}));
    const index_t longest = std::clamp<index_t>(tuning::run_bytes / value_bytes, 1, tuning::longest_run);
    const index_t wanted = smaller(divide_up(length, index_t{tuning::threads / width}),
                                   divide_up(length * lines, tuning::threads * tuning::tiles_to_fill_gpu));
    run_plan plan{static_cast<int>(smaller(wanted | 1, (longest - 1) | 1)), __builtin_ctz(static_cast<unsigned>(width)),
                  divide_up(lines, index_t{width}), 0};
    plan.chunks = divide_up(length, index_t{plan.length()});
    return plan;
  }

  [[nodiscard]] ARGAND_INLINE int width() const { return 1 << width_bits; }
  [[nodiscard]] ARGAND_INLINE int threads_each() const { return run_tuning::threads >> width_bits; }
  /// Of one line of a tile.
  [[nodiscard]] ARGAND_INLINE int length() const { return threads_each() * run; }
  /// From one line to the next in shared memory. The gap keeps them in different banks.
  [[nodiscard]] ARGAND_INLINE int pitch() const { return length() + 2; }
  [[nodiscard]] index_t tiles() const { return strips * chunks; }
};

/// A scan along an axis as lines, in which a new segment begins every `period` elements.
template <int Columns> struct scan_lines {
  domain<Columns> lines;
  dimension<Columns> along;
  index_t period;
  bool is_tiled; ///< Otherwise each thread takes a line alone.

  /// Axes that follow each other in memory make one line, unless there are enough for threads to take them side by
  /// side.
  static scan_lines of(const axis_domain<Columns>& shape) {
    scan_lines alone{shape.kept, shape.axis(), shape.axis().extent, false};
    if (shape.interleaved() >= warp_size && shape.kept.size() >= run_tuning::lines_to_fill_gpu) {
      return alone;
    }
    scan_lines joined = alone;
    const auto follows = [&](const auto& each) { return each.strides.equals(alone.along.strides.times(alone.period)); };
    const auto* next = std::find_if(shape.kept.begin(), shape.kept.end(), follows);
    joined.along.extent *= joined.lines.remove(static_cast<int>(next - shape.kept.begin())).extent;
    joined.is_tiled = true;
    return joined.along.extent < run_tuning::shortest_tiled ? alone : joined;
  }
};

} // namespace argand::detail
