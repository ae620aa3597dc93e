// The state of all the tiles before a given one, merged in an order that timing cannot change.
//
// The totals of the tiles are the leaves of a 32-ary tree, and the last tile under each node posts that node. What
// precedes a tile is then its left siblings at each level, so it waits on a chain no longer than the tree is deep.
// A few tiles need no chain. Their tree has one level, so all the leaves before a tile are its left siblings.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>

namespace argand::detail::gpu {

template <class State> struct tile_tree {
  static constexpr unsigned bits_per_level = 5;
  static constexpr int most_groups = 8; // A tree of 2^31 tiles has 7 levels.

  exchange<State> nodes;
  int levels;
  int groups; ///< Of up to 32 siblings, which one warp reads: a level each, unless the only level is wider.
  unsigned tiles;
  index_t first_place = 0; ///< Several lines may each have a tree among the nodes.

  static constexpr ARGAND_INLINE unsigned node_of(unsigned tile, int level) {
    return static_cast<unsigned>(std::uint64_t{tile} >> (bits_per_level * static_cast<unsigned>(level)));
  }

  /// Where a level begins. Levels are padded so that siblings share cache lines.
  [[nodiscard]] ARGAND_INLINE index_t start_of(int level) const {
    index_t start = first_place;
    for (int below = 0; below < level; ++below) {
      start += node_of(tiles - 1, below + 1) * index_t{warp_size} + warp_size;
    }
    return start;
  }

  static tile_tree of(unsigned tiles, word* memory, index_t lines = 1) {
    tile_tree tree{{memory, 0}, 0, 0, tiles};
    if (tiles > 1 && tiles <= most_groups * warp_size) {
      tree.levels = 1;
      tree.groups = divide_up(static_cast<int>(tiles), +warp_size);
    } else {
      while (node_of(tiles - 1, tree.levels) > 0) {
        tree.groups = ++tree.levels;
      }
    }
    tree.nodes.places = lines > 1 ? lines * tree.places_each() : tree.start_of(tree.levels);
    return tree;
  }

  [[nodiscard]] ARGAND_INLINE index_t places_each() const { return levels == 1 ? tiles : start_of(levels); }

  [[nodiscard]] index_t words() const { return levels == 0 ? 0 : nodes.words_for(nodes.places); }

  /// The state before the calling warp's share of its tile. `through_warp` is that share's own, in the last lane.
  template <int Warps, class Accumulator>
  __device__ __forceinline__ State before_warp(const Accumulator& accumulator, const arrival& tile,
                                               const State& through_warp) const {
    // In the order of the elements: the initial value, the left siblings from the top level down, then the warps.
    __shared__ shared_array<State, 1 + most_groups + Warps> parts;
    const auto of_group = [&](int group) -> State& { return parts[groups - group]; };
    if (lane_index() == warp_size - 1) {
      parts[1 + groups + warp_index()] = through_warp;
    } else if (threadIdx.x == 0) {
      parts[0] = accumulator.initial();
    }
    __syncthreads();
    State total = accumulator.identity();
    if (warp_index() == 0 && groups > 0) {
      total = merge_lanes(accumulator, lane_index() < Warps ? parts[1 + groups + lane_index()] : total, Warps);
      if (lane_index() == 0) {
        post(tile, 0, total);
      }
    }
    for (int group = warp_index(); group < groups; group += Warps) {
      const State left = left_siblings(accumulator, tile, group);
      if (lane_index() == 0) {
        of_group(group) = left;
        // Posted ahead of the barrier, or each group of 32 tiles would wait for the group before it.
        if (group == 0 && completes(tile, 1)) {
          total = accumulator.merge(left, total);
          post(tile, 1, total);
        }
      }
    }
    __syncthreads();
    for (int above = 2; threadIdx.x == 0 && completes(tile, above); ++above) {
      total = accumulator.merge(of_group(above - 1), total);
      post(tile, above, total);
    }
    const int count = 1 + groups + warp_index();
    return from_lane(
        merge_lanes(accumulator, lane_index() < count ? parts[lane_index()] : accumulator.identity(), count), 0);
  }

  [[nodiscard]] __device__ __forceinline__ tile_tree of_line(index_t line) const {
    tile_tree own = *this;
    own.first_place = line * places_each();
    return own;
  }

  // In the place of `before_warp`, one warp may call these two, with the tile's `total` in lane 0. Only a tile that
  // `has_node_to_post` must call the second.

  __device__ __forceinline__ void post_tile(const arrival& tile, const State& total) const {
    if (groups > 0 && lane_index() == 0) {
      post(tile, 0, total);
    }
  }
  [[nodiscard]] __device__ __forceinline__ bool has_node_to_post(const arrival& tile) const {
    return completes(tile, 1);
  }

  template <class Accumulator>
  __device__ __forceinline__ State before_tile(const Accumulator& accumulator, const arrival& tile, State total) const {
    State before = accumulator.identity();
    ARGAND_ROLLED
    for (int group = 0; group < groups; ++group) {
      State left = accumulator.identity();
      __syncwarp();
      if (!hides_earlier(accumulator, before)) {
        left = from_lane(left_siblings(accumulator, tile, group), 0);
        before = accumulator.merge(left, before);
      }
      if (lane_index() == 0 && completes(tile, group + 1)) {
        total = accumulator.merge(left, total);
        post(tile, group + 1, total);
      }
    }
    return accumulator.merge(accumulator.initial(), before);
  }

private:
  template <class Accumulator>
  static __device__ __forceinline__ bool hides_earlier(const Accumulator& accumulator, const State& state) {
    if constexpr (forgets_v<Accumulator>) {
      return accumulator.hides_earlier(state);
    } else {
      return false;
    }
  }

  /// Waits until the only siblings that are missing are hidden by a later one.
  template <class Accumulator>
  static __device__ __forceinline__ State await_unhidden(const Accumulator& accumulator, const letter<State>& sibling,
                                                         bool is_missing) {
    State state = accumulator.identity();
    unsigned missing = 0;
    do {
      if (pieces<State> payload; is_missing && sibling.try_read(payload)) {
        state = payload.value();
        is_missing = false;
      }
      missing = __ballot_sync(whole_warp, is_missing ? 1 : 0);
    } while (missing > __ballot_sync(whole_warp, accumulator.hides_earlier(state) ? 1 : 0));
    return state;
  }

  template <class Accumulator>
  __device__ __forceinline__ State left_siblings(const Accumulator& accumulator, const arrival& tile, int group) const {
    const int level = levels == 1 ? 0 : group;
    const int node = static_cast<int>(node_of(tile.order, level));
    const int first = levels == 1 ? (groups - 1 - group) * warp_size : node - node % warp_size;
    const int siblings = node - first; // In a wide level it may be negative, or more than a warp.
    const auto sibling = nodes.at(start_of(level) + first + lane_index(), tile.tag);
    if constexpr (forgets_v<Accumulator>) {
      return merge_lanes(accumulator, await_unhidden(accumulator, sibling, lane_index() < siblings), siblings);
    } else {
      return merge_lanes(accumulator, lane_index() < siblings ? sibling.await() : accumulator.identity(), siblings);
    }
  }

  __device__ __forceinline__ bool completes(const arrival& tile, int level) const {
    return level < levels && node_of(tile.order + 1, level) != node_of(tile.order, level);
  }

  __device__ __forceinline__ void post(const arrival& tile, int level, const State& state) const {
    nodes.at(start_of(level) + node_of(tile.order, level), tile.tag).post(state);
  }
};

} // namespace argand::detail::gpu
