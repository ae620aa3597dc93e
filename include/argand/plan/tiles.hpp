// A domain of any rank as *tiles*: boxes that are long enough in two orders to use memory well. The order *along* is
// the domain's own, and the order *across* is that of an input which is transposed. A thread finds its elements within
// a tile once, and then only adds each tile's corner, so the cost of an element does not grow with the rank.
#pragma once

#include <argand/view/strided_slots.hpp>

namespace argand::detail {

struct tile_tuning {
  static constexpr int threads = 256;
  static constexpr int shortest_run = 256;  ///< Bytes in order, below which an input runs across the domain.
  static constexpr int largest_staged = 16; ///< Larger elements fill sectors by themselves.
  static constexpr int depth = 2;           ///< Tiles that a block of a map is loading while it stores one.
  static constexpr int blocks_per_processor = 2;
  static constexpr int most_in_turns = 4;      ///< Tiles for each block, beyond which blocks draw them from a counter.
  static constexpr int longer_along = 2;       ///< Stores lose more than loads do from a run that ends inside a sector.
  static constexpr int steps_along_first = 8;  ///< Unless they lead this many times further than a step across.
  static constexpr int swizzled_together = 32; ///< Elements that trade places in a buffer.

  /// A tile then has up to 16 KB, unless one element is over 64 bytes.
  static constexpr int per_thread(int columns, int element_bytes) {
    return power_of_two_within(smaller(64 / element_bytes, columns > 2 ? 4 : 8));
  }
};

/// A tile may be cut short along two dimensions, its *edges*: edge 0 ends the order along, and edge 1 the order across.
/// The plan is a kernel's argument, so it is kept small.
template <int Columns> struct tile_plan {
  static constexpr int most_sides = 11;
  static constexpr int most_steps = 30;
  static_assert(tile_tuning::per_thread(1, 1) * tile_tuning::threads <= 1 << most_sides);

  /// A dimension of a tile.
  struct side {
    unsigned reciprocal; ///< 2^32 / extent, rounded up.
    std::uint16_t extent;
    std::uint16_t last_extent; ///< In the last tile along an edge.
    std::uint16_t place;       ///< The stride in the order across.
    std::uint16_t edge;
    int strides[Columns];
  };
  /// A dimension that leads from tile to tile.
  struct step {
    unsigned extent;
    unsigned tiles_before; ///< The product of the faster steps' extents.
    offsets<Columns> strides;
  };

  unsigned tiles;
  int volume;
  int buffer_bytes;        ///< Of shared memory, for the inputs that are staged.
  int staged_at[Columns];  ///< Where a column lies in a buffer.
  bool is_across[Columns]; ///< Whether it is loaded in the order across.
  int side_count;
  int step_count;
  int edge_steps[2];               ///< The step along each edge, or -1.
  std::uint8_t across[most_sides]; ///< The sides in the order across. They are stored in the order along.
  side sides[most_sides];
  offsets<Columns> start;
  step steps[most_steps];
};

/// Where a tile starts, and a bit for each edge along which it is the last.
template <int Columns> struct tile_corner {
  offsets<Columns> start;
  unsigned is_last;

  /// What step i adds to a tile's corner.
  static ARGAND_INLINE tile_corner part_of(const tile_plan<Columns>& plan, int i,
                                           const typename tile_plan<Columns>::step& step, unsigned tile) {
    const unsigned index = tile / step.tiles_before % step.extent;
    const unsigned edges = (i == plan.edge_steps[0] ? 1U : 0U) | (i == plan.edge_steps[1] ? 2U : 0U);
    tile_corner part{{}, index + 1 == step.extent ? edges : 0};
    part.start.add(index, step.strides);
    return part;
  }

  static ARGAND_INLINE tile_corner of(const tile_plan<Columns>& plan, unsigned tile) {
    tile_corner corner{plan.start, 0};
    ARGAND_ROLLED
    for (int i = 0; i < plan.step_count; ++i) {
      const tile_corner part = part_of(plan, i, plan.steps[i], tile);
      corner.start.add(1, part.start);
      corner.is_last |= part.is_last;
    }
    return corner;
  }
};

/// One thread's elements of every tile, when the threads are laid along or across it.
template <int Columns, int Count> struct tile_share {
  int at[Count][Columns]{};
  unsigned places[Count]{}; ///< In the order across.
  unsigned held = 0;        ///< A bit for each slot.
  unsigned beyond_first_edge = 0;
  unsigned beyond_second_edge = 0;

  ARGAND_INLINE tile_share(const tile_plan<Columns>& plan, int thread, bool goes_across) {
    unsigned rest[Count];
    ARGAND_UNROLL
    for (int k = 0; k < Count; ++k) {
      rest[k] = static_cast<unsigned>(k * tile_tuning::threads + thread);
      held |= static_cast<unsigned>(static_cast<int>(rest[k]) < plan.volume) << k;
    }
    ARGAND_ROLLED
    for (int i = 0; i < plan.side_count; ++i) {
      const auto side = plan.sides[goes_across ? plan.across[i] : i];
      unsigned beyond = 0;
      ARGAND_UNROLL
      for (int k = 0; k < Count; ++k) {
        const auto quotient = static_cast<unsigned>(std::uint64_t{rest[k]} * side.reciprocal >> 32U);
        const unsigned index = rest[k] - quotient * side.extent;
        rest[k] = quotient;
        beyond |= static_cast<unsigned>(index >= side.last_extent) << k;
        places[k] += index * side.place;
        ARGAND_UNROLL
        for (int column = 0; column < Columns; ++column) {
          at[k][column] += static_cast<int>(index) * side.strides[column];
        }
      }
      beyond_first_edge |= side.edge == 0 ? beyond : 0;
      beyond_second_edge |= side.edge == 1 ? beyond : 0;
    }
  }

  template <class Loader>
  [[nodiscard]] ARGAND_INLINE auto in(const tile_corner<Columns>& corner, const Loader& loader) const {
    const unsigned beyond =
        ((corner.is_last & 1U) != 0 ? beyond_first_edge : 0) | ((corner.is_last & 2U) != 0 ? beyond_second_edge : 0);
    loose_slots<Loader, Columns, Count> slots{loader, {}, held & ~beyond};
    ARGAND_UNROLL
    for (int k = 0; k < Count; ++k) {
      ARGAND_UNROLL
      for (int column = 0; column < Columns; ++column) {
        int offset = at[k][column];
#ifdef __CUDA_ARCH__
        // Seeming to depend on the tile keeps it from being widened ahead of the loop, into twice the registers.
        asm("" : "+r"(offset) : "r"(corner.is_last));
#endif
        slots.at[k].of[column] = corner.start.of[column] + offset;
      }
    }
    return slots;
  }
};

} // namespace argand::detail
