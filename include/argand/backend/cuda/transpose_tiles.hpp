// The tiles of a strided map in which some inputs run across the output.
#pragma once

#include <argand/backend/cuda/strided_slots.hpp>

namespace argand::detail::gpu {

inline constexpr int transposing_threads = 256;

/// Elements that lie close together in the output, or in a transposed input. A short dimension alone would give tiles
/// pieces of memory too small to move well, so it is the `inner` one of a line that goes on along another.
template <int Operands> struct line {
  dimension<Operands> outer;
  dimension<Operands> inner{1, {}};

  [[nodiscard]] index_t extent() const { return inner.extent * outer.extent; }
  [[nodiscard]] const dimension<Operands>& first() const { return inner.extent > 1 ? inner : outer; }

  /// Whether a step along `next` leads to about the end of the line, in an operand where that is contiguous.
  [[nodiscard]] bool goes_on_along(const dimension<Operands>& next) const {
    for (int i = 0; i < Operands; ++i) {
      if (first().strides.of[i] == 1 && next.strides.of[i] >= extent() && next.strides.of[i] < extent() + 8) {
        return true;
      }
    }
    return false;
  }

  /// The length of about equal parts of up to `most`, with whole inner dimensions or else a multiple of 4.
  [[nodiscard]] index_t even_part(index_t most) const {
    const index_t unit = inner.extent > 1 ? inner.extent : 4;
    most = most / inner.extent * inner.extent;
    return extent() <= most ? extent() : smaller(most, divide_up(extent(), unit * divide_up(extent(), most)) * unit);
  }

  /// How many of these lines' elements the threads cover at once, when they are laid along the other side of a tile.
  [[nodiscard]] index_t rows_beside(index_t length) const {
    return transposing_threads / length / inner.extent * inner.extent;
  }
};

/// One side of a tile. When the threads are laid along it, they cover `rows` of its lines at a time, and then `step`.
template <int Operands> struct tile_side {
  index_t extent;
  offsets<Operands> outer_strides;
  offsets<Operands> inner_strides;
  small_divisor inner;
  small_divisor length;
  int rows;
  offsets<Operands> step;

  tile_side(const line<Operands>& along, index_t tile_length, const line<Operands>& across)
      : extent(along.extent()), outer_strides(along.outer.strides), inner_strides(along.inner.strides),
        inner(static_cast<int>(along.inner.extent)), length(static_cast<int>(tile_length)),
        rows(static_cast<int>(across.rows_beside(tile_length))),
        step(across.outer.strides.times(rows / across.inner.extent)) {}

  template <bool MayHaveInner> __device__ __forceinline__ void move(offsets<Operands>& at, int elements) const {
    const int outer = MayHaveInner ? inner.quotient(elements) : elements;
    at.add(outer, outer_strides);
    if constexpr (MayHaveInner) {
      at.add(elements - outer * inner.value, inner_strides);
    }
  }
};

/// Side 0 runs along the output, and side 1 along the `transposed` inputs. The last two operands of `tiles` count the
/// elements before a tile on each side.
template <int Operands, int Capacity> struct tiled_walk {
  static constexpr bool may_have_inner = Capacity > 2;
  tile_side<Operands> sides[2];
  unsigned transposed; ///< A bit for each operand.
  index_space<Operands + 2, Capacity> tiles;

  /// Of the tile in shared memory. It is odd, which avoids bank conflicts.
  [[nodiscard]] ARGAND_INLINE int pitch() const { return sides[1].length.value | 1; }
};

} // namespace argand::detail::gpu
