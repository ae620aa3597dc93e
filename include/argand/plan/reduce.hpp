// How many blocks share a reduction to one value. It depends on the work and the types alone, and so does the order of
// merging.
#pragma once

#include <argand/core/index.hpp>

#include <algorithm>

namespace argand::detail {

struct reduce_tuning {
  static constexpr int threads = 256;
  static constexpr index_t few_blocks = 128; ///< They are soonest merged, and the host can do that.
  static constexpr index_t most_blocks = 2048;
  static constexpr index_t least_tiles_each = 8; ///< In a block that does not stream, where there are many.
  static constexpr index_t most_words = 60000;   ///< Keeps the scratch of a large state under 512 KB.
};

struct reduce_sizes {
  index_t tiles;
  index_t tile_bytes;  ///< Of the widest array.
  index_t state_words; ///< Of scratch, for each block.
  bool is_costly;      ///< As the accumulator says.
  bool streams; ///< Whether a thread has 16-byte loads in flight. If not, it takes more threads to fill the memory.
};

inline index_t reduce_blocks_for(const reduce_sizes& sizes) {
  constexpr index_t few = reduce_tuning::few_blocks;
  const index_t most =
      std::clamp(reduce_tuning::most_words / sizes.state_words, index_t{1}, reduce_tuning::most_blocks);
  const index_t tiles = larger(sizes.tiles, index_t{1});
  if (tiles < (sizes.is_costly ? 8 * few + 1 : 2 * few)) {
    return divide_up(tiles, divide_up(tiles, smaller(most, few)));
  }
  if (!sizes.streams) {
    return smaller(most, larger(tiles / reduce_tuning::least_tiles_each, 2 * few));
  }
  // The longest take more blocks than run at once, so that the faster multiprocessors do more of them.
  if (tiles >= (index_t{1} << 30) / sizes.tile_bytes) {
    return most;
  }
  const bool needs_more = sizes.tile_bytes < 32 << 10 ? tiles > 4096 : tiles > 8192 && !sizes.is_costly;
  return smaller(most, (needs_more ? 4 : 2) * few);
}

} // namespace argand::detail
