// The state of all the tiles before a given one, merged in an order that timing cannot change.
//
// The totals of the tiles are the leaves of a 32-ary tree, and the last tile under each node posts that node. What
// precedes a tile is then its left siblings at each level, so it waits on a chain no longer than the tree is deep.
#pragma once

#include <argand/backend/cuda/collective.hpp>

namespace argand::detail::gpu {

template <class State> struct tile_tree {
  static constexpr unsigned bits_per_level = 5;
  static constexpr int most_levels = 7; // For 2^31 tiles.
  exchange<State> nodes;
  int levels;

  static constexpr ARGAND_INLINE unsigned node_of(unsigned tile, int level) {
    return tile >> (bits_per_level * static_cast<unsigned>(level));
  }

  /// Where a level begins. Levels are padded so that siblings share cache lines.
  static ARGAND_INLINE index_t start_of(int level, unsigned tiles) {
    index_t start = 0;
    for (int below = 0; below < level; ++below) {
      start += node_of(tiles - 1, below + 1) * index_t{warp_size} + warp_size;
    }
    return start;
  }

  static tile_tree of(unsigned tiles, word* memory) {
    int levels = 0;
    while (levels < most_levels && node_of(tiles - 1, levels) > 0) {
      ++levels;
    }
    return {{memory, start_of(levels, tiles)}, levels};
  }

  [[nodiscard]] index_t words() const { return levels == 0 ? 0 : nodes.words_for(nodes.places); }

  /// The state before this block's tile. Every thread calls it, and those of warp 0 give the tile's `total`.
  template <class Accumulator>
  __device__ __forceinline__ State before(const Accumulator& accumulator, const arrival& tile, State total) const {
    __shared__ shared_array<State, most_levels> of_level;
    const int level = warp_index();
    if (threadIdx.x == 0 && levels > 0) {
      post(tile, 0, total);
    }
    if (level < levels) {
      const unsigned node = node_of(tile.order, level);
      const int siblings = static_cast<int>(node % warp_size);
      State left = accumulator.identity();
      if (lane_index() < siblings) {
        left = nodes.at(start_of(level, gridDim.x) + node - siblings + lane_index(), tile.tag).await();
      }
      left = merge_lanes(accumulator, left, siblings);
      if (lane_index() == 0) {
        of_level[level] = left;
        // Posted ahead of the barrier, or each group of 32 tiles would wait for the group before it.
        if (level == 0 && completes(tile, 1)) {
          total = accumulator.merge(left, total);
          post(tile, 1, total);
        }
      }
    }
    __syncthreads();
    for (int above = 2; threadIdx.x == 0 && completes(tile, above); ++above) {
      total = accumulator.merge(of_level[above - 1], total);
      post(tile, above, total);
    }
    State state = accumulator.initial();
    for (int from_top = levels - 1; from_top >= 0; --from_top) {
      state = accumulator.merge(state, of_level[from_top]);
    }
    return state;
  }

private:
  __device__ __forceinline__ bool completes(const arrival& tile, int level) const {
    return level < levels && node_of(tile.order + 1, level) != node_of(tile.order, level);
  }

  __device__ __forceinline__ void post(const arrival& tile, int level, const State& state) const {
    nodes.at(start_of(level, gridDim.x) + node_of(tile.order, level), tile.tag).post(state);
  }
};

} // namespace argand::detail::gpu
