// Which thread takes which elements of a map over a few dimensions. The host splits
// and reorders the dimensions, and the kernel only follows.
#pragma once

#include <argand/plan/columns.hpp>

#include <numeric>

namespace argand::detail {

struct walk_tuning {
  static constexpr int threads = 256;
  static constexpr int most_rank = 4;
  static constexpr index_t most_for_one_each = 1 << 20; ///< Up to this many elements, each gets a thread of its own.
  static constexpr index_t least_in_patches = 1 << 17;
  static constexpr index_t most_bytes_in_patches = 16 << 20;
  static constexpr index_t shortest_patched = 12;
  static constexpr index_t patch_width = 8;
  static constexpr index_t threads_in_cache = 1 << 14; ///< Whose elements are still there when an input repeats.
  static constexpr double large_input = 2 << 20;       ///< Bytes, from which an input's repeats are brought together.

  /// With two inputs, often both are broadcast, as in kron, and finding their positions is then most of the work.
  static constexpr int per_thread(int arrays, int widest) { return std::clamp((arrays == 2 ? 64 : 32) / widest, 2, 8); }
};

enum class map_kernel_kind { one_each, walk, patches, tiles };

/// Tiles take any domain at the speed of memory. The others start sooner, and a walk also costs fewer instructions.
template <int Columns>
map_kernel_kind kernel_for(const domain<Columns>& whole, bool has_input_across, index_t element_bytes) {
  using tuning = walk_tuning;
  const index_t n = whole.size();
  if (whole.rank > tuning::most_rank) {
    return map_kernel_kind::tiles;
  }
  if (has_input_across && n > tuning::least_in_patches && n * element_bytes <= tuning::most_bytes_in_patches) {
    const index_t width = whole.items[0].extent;
    const int across = whole.fastest_across();
    const index_t height = across > 0 ? whole.items[across].extent : 0;
    // In a narrow matrix, neighbouring threads use up each sector that they load.
    if (whole.rank == 2 && (width <= warp_size || height < tuning::shortest_patched)) {
      return map_kernel_kind::one_each;
    }
    if (smaller(width, height) >= tuning::shortest_patched) {
      return map_kernel_kind::patches;
    }
  }
  if (n <= tuning::most_for_one_each) {
    return map_kernel_kind::one_each;
  }
  return has_input_across ? map_kernel_kind::tiles : map_kernel_kind::walk;
}

/// A thread takes a few elements, `step` apart, from its place in `threads`. Splitting a dimension pads it, so two
/// further columns count along the split ones: `unrolled` and `blocked`, each up to its limit.
template <int Columns> struct walk {
  static constexpr int unrolled = Columns;
  static constexpr int blocked = Columns + 1;
  index_space<Columns + 2, walk_tuning::most_rank + 2> threads;
  offsets<Columns> step;
  index_t unrolled_step;
  index_t unrolled_limit;
  index_t blocked_limit;

  template <int Count> [[nodiscard]] ARGAND_INLINE slots_in_line<Columns, Count> slots_of(index_t thread) const {
    slots_in_line<Columns, Count> mine{{}, step, 0};
    if (thread < threads.size) {
      const auto at = threads.at(thread);
      const index_t remaining = unrolled_limit - at.of[unrolled];
      ARGAND_UNROLL
      for (int column = 0; column < Columns; ++column) {
        mine.start.of[column] = at.of[column];
      }
      if (remaining > 0 && at.of[blocked] < blocked_limit) {
        mine.held = remaining > unrolled_step * (Count - 1)
                        ? Count
                        : divide_up(static_cast<int>(remaining), static_cast<int>(unrolled_step));
      }
    }
    return mine;
  }
};

template <int Columns> class walk_planner {
  using result = walk<Columns>;
  using counted = dimension<Columns + 2>;

public:
  walk_planner(const domain<Columns>& whole, const column_uses<Columns>& uses, index_t per_thread, bool in_patches)
      : per_thread_(per_thread) {
    shape_.start = whole.start.template widened<Columns + 2>();
    for (const auto& each : whole) {
      shape_.append(each.template widened<Columns + 2>());
    }
    if (in_patches) {
      cut_patches(whole.fastest_across());
      return;
    }
    unroll_best_dimension();
    bring_repeats_together([&](const counted& each) {
      for (int column = 0; column < Columns; ++column) {
        if (each.strides.of[column] == 0 && bytes_read(whole, uses, column) > walk_tuning::large_input) {
          return true;
        }
      }
      return false;
    });
  }

  [[nodiscard]] result planned() const {
    offsets<Columns> step{};
    std::copy_n(step_.of, Columns, step.of);
    return {decltype(result::threads)(shape_), step, step_.of[result::unrolled], unrolled_limit_, blocked_limit_};
  }

private:
  static constexpr index_t warp = warp_size;
  static constexpr index_t block = walk_tuning::threads;

  /// Takes the fastest `extent` off a dimension, and leaves the rest.
  static counted split_off(counted& whole, index_t extent) {
    const counted inner{smaller(extent, whole.extent), whole.strides};
    whole = {divide_up(whole.extent, inner.extent), whole.strides.times(inner.extent)};
    return inner;
  }

  /// The slots, full and empty, that a dimension takes if that many neighbouring threads share it.
  [[nodiscard]] index_t slots_for(index_t extent, index_t sharers) const {
    return divide_up(extent, sharers * per_thread_) * sharers * per_thread_;
  }

  /// The sharers that fill a block, with `inside` threads for each, but no more than have full work.
  [[nodiscard]] index_t sharers_for_block(const counted& whole, index_t inside) const {
    return smaller(divide_up(block, inside), divide_up(whole.extent, per_thread_));
  }

  /// More of them, so that a thread's later stores start on a sector if its first does, unless many slots go empty.
  [[nodiscard]] index_t aligning_sharers(const counted& whole, index_t inside) const {
    const index_t least = sharers_for_block(whole, inside);
    for (index_t alignment = warp; alignment > 1; alignment /= 2) {
      const index_t multiple = alignment / std::gcd(inside, alignment);
      const index_t sharers = divide_up(least, multiple) * multiple;
      if (sharers * inside <= 8 * block &&
          slots_for(whole.extent, sharers) <= slots_for(whole.extent, least) * 11 / 8) {
        return sharers;
      }
    }
    return least;
  }

  /// A thread's own elements lie along the dimension that leaves the fewest slots empty, and still gives a warp
  /// neighbouring elements.
  void unroll_best_dimension() {
    int best = 0;
    double best_score = 0;
    for (int i = 0; i < shape_.rank; ++i) {
      const index_t extent = shape_.items[i].extent;
      const index_t sharers = sharers_for_block(shape_.items[i], shape_.size(i));
      const double score = static_cast<double>(extent) / static_cast<double>(slots_for(extent, sharers)) *
                           static_cast<double>(smaller(sharers * shape_.size(i), +warp));
      if (score > best_score * 1.05) {
        best = i;
        best_score = score;
      }
    }
    const index_t inside = shape_.size(best);
    counted whole = shape_.remove(best);
    const counted sharers = unroll(whole, aligning_sharers(whole, inside));
    shape_.insert(best, whole);
    shape_.insert(best, sharers);
  }

  /// Shares a dimension between neighbouring threads, which it returns, and each thread's own elements.
  counted unroll(counted& whole, index_t sharers) {
    unrolled_limit_ = whole.extent;
    whole.strides.of[result::unrolled] = 1;
    const counted inner = split_off(whole, sharers);
    step_ = split_off(whole, per_thread_).strides;
    return inner;
  }

  counted block_off(counted& whole, index_t extent) {
    blocked_limit_ = whole.extent;
    whole.strides.of[result::blocked] = 1;
    return split_off(whole, extent);
  }

  /// For an input that runs `across` the output, a warp takes a patch that fills sectors of both.
  void cut_patches(int across) {
    counted of_input = shape_.remove(across);
    counted of_output = shape_.remove(0);
    const counted in_row = block_off(of_output, walk_tuning::patch_width);
    const counted rows = unroll(of_input, warp / walk_tuning::patch_width);
    shape_.insert(0, of_input);
    shape_.insert(0, of_output);
    shape_.insert(0, rows);
    shape_.insert(0, in_row);
  }

  /// An input that `repeats` only after more than the cache holds would be read again each time. Its repeats are
  /// brought inside the slower dimensions.
  template <class Repeats> void bring_repeats_together(Repeats repeats) {
    constexpr index_t near_threads = walk_tuning::threads_in_cache;
    int crossing = 0;
    while (crossing < shape_.rank && shape_.size(crossing + 1) <= near_threads) {
      ++crossing;
    }
    if (crossing == shape_.rank || repeats(shape_.items[crossing]) ||
        std::none_of(shape_.begin() + crossing + 1, shape_.end(), repeats)) {
      return;
    }
    const index_t inside = shape_.size(crossing);
    counted& whole = shape_.items[crossing];
    const counted near = block_off(whole, divide_up(whole.extent, divide_up(whole.extent * inside, near_threads)));
    std::stable_partition(shape_.begin() + crossing, shape_.end(), repeats);
    shape_.insert(crossing, near);
  }

  index_t per_thread_;
  dimensions<Columns + 2> shape_;
  offsets<Columns + 2> step_{};
  index_t unrolled_limit_ = 1;
  index_t blocked_limit_ = 1;
};

} // namespace argand::detail
