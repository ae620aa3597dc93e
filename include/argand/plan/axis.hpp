// How a reduction along an axis is shared among threads. It depends on the shape and the layout alone, and so does the
// order of merging.
#pragma once

#include <argand/plan/read_ahead.hpp>

namespace argand::detail {

/// Fitted to an H100. The benchmark has a row that needs each special case.
struct axis_tuning {
  static constexpr int batch = 8;          ///< Elements that a thread loads at once.
  static constexpr int few_threads = 128;  ///< Small blocks spend the least time at their barriers.
  static constexpr int most_threads = 256; ///< Large ones leave fewer slices to merge.
  static constexpr int usual_rank = 4;     ///< Of the kept dimensions. More make a launch slower.
  static constexpr index_t threads_to_fill_gpu = 32 << 10;
  static constexpr index_t blocks_from_cache = 256;
  static constexpr index_t blocks_from_memory = 512;
  static constexpr index_t blocks_for_longest =
      4096; ///< More than run at once, so that faster multiprocessors do more.
  static constexpr index_t longest_bytes = 512 << 20;
  static constexpr index_t rounds_worth_slicing = 5;
  static constexpr index_t small_bytes = 2 << 20; ///< Up to here, latency counts for more than the use of memory.
  static constexpr index_t slight_results =
      50000; ///< With more, and little work for each, starting blocks takes longest.
  static constexpr read_ahead::limits ahead{3000000, 27 << 10};

  /// What a warp should load in one piece, and the most that one thread takes.
  struct shares {
    index_t block_piece; ///< The fewest bytes of neighbouring results in a block.
    index_t warp_piece;  ///< The fewest bytes that neighbouring threads load together.
    index_t row_bytes;   ///< Of a row whose sectors a thread has to itself.
    index_t elements;
  };
  static constexpr shares from_cache{64, 64, 192, 64};
  static constexpr shares from_memory{128, 32, 60, 13};
  static constexpr shares wide_from_memory{128, 32, 80, 8};
  static constexpr shares costly_from_memory{128, 32, 96, 20}; ///< Costly work does best with the fewest merges.
  static constexpr shares heavy_from_memory{128, 32, 256, 256};

  /// Whether merging takes about as long as adding a batch does.
  static constexpr ARGAND_HOST_DEVICE bool is_heavy(bool is_costly, index_t state_bytes, index_t element_bytes) {
    return is_costly && state_bytes >= 32 && state_bytes > 2 * element_bytes;
  }
  /// Heavy work has few threads, so each has more loads in flight.
  static constexpr ARGAND_HOST_DEVICE int heavy_batch(int array_bytes) { return array_bytes <= 8 ? 2 * batch : batch; }
};

struct axis_sizes {
  index_t results;
  index_t length;
  index_t interleaved; ///< Results that lie closer together than two elements of the axis do.
  index_t element_bytes;
  bool is_costly; ///< As the accumulator says.
  index_t state_bytes;
  index_t least_members = 1; ///< With fewer, the lanes of a warp would not be neighbours in memory.

  [[nodiscard]] index_t bytes() const { return results * length * element_bytes; }
  [[nodiscard]] bool is_heavy() const { return axis_tuning::is_heavy(is_costly, state_bytes, element_bytes); }
  [[nodiscard]] bool fits_cache() const { return bytes() <= cached_bytes; }
  [[nodiscard]] index_t results_in(index_t piece) const {
    return std::clamp<index_t>(piece / element_bytes, 1, warp_size);
  }

  [[nodiscard]] axis_tuning::shares shares() const {
    if (fits_cache()) {
      return axis_tuning::from_cache;
    }
    if (is_costly) {
      return is_heavy() ? axis_tuning::heavy_from_memory : axis_tuning::costly_from_memory;
    }
    return element_bytes <= 8 ? axis_tuning::from_memory : axis_tuning::wide_from_memory;
  }
};

/// A *team* of threads shares one result. A block's threads run through `width` neighbouring results, then through the
/// `members` of their teams, and then through `groups` of those.
struct team_shape {
  int width;
  int members; ///< A power of two.
  int groups;

  /// As many members as are `wanted` and fit beside the `interleaved` results, or beside `least_width` of them.
  static team_shape of(int threads, index_t wanted, index_t interleaved, index_t least_width) {
    const bool takes_all = interleaved < 2 * least_width;
    const int members = power_of_two_covering(wanted, threads / (takes_all ? interleaved : least_width));
    const int width = takes_all && members > 1 ? static_cast<int>(interleaved) : threads / members;
    return {width, members, threads / (width * members)};
  }

  [[nodiscard]] int results() const { return width * groups; }
  [[nodiscard]] int threads() const { return divide_up(results() * members, +warp_size) * warp_size; }
};

struct axis_plan {
  team_shape team;
  index_t slices; ///< Parts of the axis that different blocks take.

  static axis_plan of(const axis_sizes& sizes) {
    const index_t members = std::max({members_to_fill_gpu(sizes), members_to_stream(sizes), sizes.least_members});
    if (members == 1) {
      const bool is_slight = sizes.length <= 3 && sizes.element_bytes <= 8 && sizes.results > tuning::slight_results;
      return {{is_slight ? tuning::most_threads : tuning::few_threads, 1, 1}, 1};
    }
    auto team = team_of(tuning::few_threads, members, sizes);
    if (team.members < members) {
      team = team_of(tuning::most_threads, members, sizes);
    }
    if (sizes.length > tuning::rounds_worth_slicing * tuning::batch * team.members) {
      const auto wide = team_shape::of(tuning::most_threads, tuning::most_threads, sizes.interleaved,
                                       sizes.fits_cache() ? sizes.results_in(128) : warp_size);
      if (const index_t slices = slices_for(sizes, wide); slices > 2) {
        return {wide, slices};
      }
    }
    return {team, 1};
  }

  /// Whether the blocks go through the input in order. They do if the results that interleave span little of it.
  template <int Columns>
  [[nodiscard]] bool reads_in_order(const axis_domain<Columns>& shape, index_t element_bytes) const {
    const auto& slowest = shape.reduced.items[larger(shape.reduced.rank - 1, 0)];
    return slices == 1 &&
           shape.faster_than(slowest) * shape.reduced.size() * element_bytes <= read_ahead::most_out_of_order;
  }

private:
  using tuning = axis_tuning;

  /// More members leave a block fewer neighbouring results, but no narrower a piece of memory than loads well.
  static team_shape team_of(int threads, index_t members, const axis_sizes& sizes) {
    const index_t beside_members = smaller(threads / power_of_two_covering(members, threads), +warp_size);
    const index_t in_a_piece = sizes.bytes() <= tuning::small_bytes ? 1 : sizes.results_in(sizes.shares().block_piece);
    return team_shape::of(threads, members, sizes.interleaved, larger(in_a_piece, beside_members));
  }

  /// With few results, members take down to one batch each.
  static index_t members_to_fill_gpu(const axis_sizes& sizes) {
    return smaller(divide_up(tuning::threads_to_fill_gpu, sizes.results),
                   divide_up(sizes.length, index_t{tuning::batch}));
  }

  /// Members fill the sectors that a warp loads. From memory, a block also does best with a small share, which can be
  /// read ahead. From the cache, more members would only add merges.
  static index_t members_to_stream(const axis_sizes& sizes) {
    const auto share = sizes.shares();
    const index_t for_sectors = smaller(divide_up(share.warp_piece, sizes.interleaved * sizes.element_bytes),
                                        divide_up(sizes.length * sizes.element_bytes, share.row_bytes));
    return power_of_two_covering(larger(for_sectors, divide_up(sizes.length, share.elements)),
                                 tuning::few_threads / smaller(sizes.interleaved, index_t{warp_size}));
  }

  static index_t slices_for(const axis_sizes& sizes, const team_shape& team) {
    const index_t blocks_each = divide_up(sizes.results, index_t{team.results()});
    // A few wide blocks would have too many slices to merge.
    const bool takes_more = sizes.bytes() >= tuning::longest_bytes && (team.width < warp_size || blocks_each > 4);
    const index_t usual = sizes.fits_cache() ? tuning::blocks_from_cache : tuning::blocks_from_memory;
    const index_t most = takes_more ? tuning::blocks_for_longest : usual;
    const index_t blocks = sizes.is_heavy() ? tuning::blocks_from_cache * (takes_more ? 2 : 1) : most;
    // The pool rounds sizes up to a power of two, so this keeps scratch within 1 MB or 1% of the input.
    const index_t scratch = larger(index_t{500} << 10, sizes.bytes() / 256);
    const index_t letter_bytes = 16 * divide_up(sizes.state_bytes, index_t{8}); // Half of a letter is tags.
    const index_t wanted = smaller(blocks / blocks_each, scratch / (sizes.results * letter_bytes));
    const index_t rounds = divide_up(sizes.length, index_t{tuning::batch} * team.members);
    return divide_up(rounds, divide_up(rounds, larger(wanted, index_t{1})));
  }
};

} // namespace argand::detail
