// Map over strided arrays, of which some inputs run across the output. Those pass through shared memory, so that both
// the loads and the stores of a warp are contiguous.
#pragma once

#include <argand/backend/cuda/collective.hpp>
#include <argand/backend/cuda/strided_slots.hpp>

#include <array>

namespace argand::detail::gpu {

inline constexpr int transposing_threads = 256;

/// One side of a tile. When the threads are laid along it, they cover `rows` of its lines at a time.
template <int Operands> struct tile_side {
  dimension<Operands> whole;
  small_divisor length;
  int rows;

  tile_side(const dimension<Operands>& along, index_t tile_length)
      : whole(along), length(static_cast<int>(tile_length)), rows(static_cast<int>(transposing_threads / tile_length)) {
  }
};

/// Side 0 runs along the output, and side 1 along the `transposed` inputs. The last two operands of `tiles` count the
/// elements before a tile on each side.
template <int Operands, int Capacity> struct tiled_walk {
  tile_side<Operands> sides[2];
  unsigned transposed; ///< A bit for each operand.
  index_space<Operands + 2, Capacity> tiles;

  /// Of the tile in shared memory. It is odd, which avoids bank conflicts.
  [[nodiscard]] ARGAND_INLINE int pitch() const { return sides[1].length.value | 1; }
};

template <int Operands, int Count> struct tile_slots : strided_slots<Operands, Count> {
  int staged; ///< The first element's place in shared memory.
  int staged_step;

  /// This thread's elements when the threads are laid along side `Along` of the tile at `corner`.
  template <int Along, class Walk>
  static __device__ __forceinline__ tile_slots of(const Walk& plan, const offsets<Operands + 2>& corner) {
    const auto& along = plan.sides[Along];
    const auto& across = plan.sides[1 - Along];
    const int row = along.length.quotient(thread_index());
    const int column = thread_index() - row * along.length.value;
    const auto lines =
        static_cast<int>(smaller(across.whole.extent - corner.of[Operands + 1 - Along], index_t{across.length.value}));
    const bool exists = row < along.rows && corner.of[Operands + Along] + column < along.whole.extent;
    const int pitch = plan.pitch();
    tile_slots mine{};
    mine.staged = Along == 0 ? column * pitch + row : row * pitch + column;
    mine.staged_step = Along == 0 ? along.rows : along.rows * pitch;
    ARGAND_UNROLL
    for (int i = 0; i < Operands; ++i) {
      mine.start.of[i] = corner.of[i];
    }
    mine.start.add(column, along.whole.strides);
    mine.start.add(row, across.whole.strides);
    mine.step.add(along.rows, across.whole.strides);
    ARGAND_UNROLL
    for (int k = 0; k < Count; ++k) {
      mine.held += exists && row + k * along.rows < lines ? 1 : 0;
    }
    return mine;
  }
};

/// The slots along the output. The whole block gathers together.
template <int Operands, int Count> struct transposing_slots : tile_slots<Operands, Count> {
  tile_slots<Operands, Count> reading;
  unsigned transposed;

  template <class T, int Operand> __device__ __forceinline__ batch<T, Count> gather(const char* bytes) const {
    if (Operands > 2 && (transposed >> Operand) % 2 == 0) {
      return tile_slots<Operands, Count>::template gather<T, Operand>(bytes);
    }
    char* const tile = launch_memory<char>();
    constexpr int width = access_for(sizeof(T));
    auto values = reading.template gather<T, Operand>(bytes);
    if constexpr (Operands > 2) {
      __syncthreads();
    }
    ARGAND_UNROLL
    for (int k = 0; k < Count; ++k) {
      if (reading.holds(k)) {
        store_as<width, 1>(tile + (reading.staged + k * reading.staged_step) * sizeof(T), values.items + k);
      }
    }
    __syncthreads();
    ARGAND_UNROLL
    for (int k = 0; k < Count; ++k) {
      if (this->holds(k)) {
        load_as<width, 1>(tile + (this->staged + k * this->staged_step) * sizeof(T), values.items + k);
      }
    }
    return values;
  }
};

template <int Operands, int Capacity, int PerThread, class Source, class Sink>
__global__ void __launch_bounds__(transposing_threads)
    map_transposed_kernel(const ARGAND_GRID_CONSTANT tiled_walk<Operands, Capacity> plan, Source source, Sink sink) {
  await_earlier_kernels();
  using slots_t = tile_slots<Operands, PerThread>;
  const auto corner = plan.tiles.at(blockIdx.x);
  const transposing_slots<Operands, PerThread> mine{slots_t::template of<0>(plan, corner),
                                                    slots_t::template of<1>(plan, corner), plan.transposed};
  sink.store(mine, source.fetch(mine));
}

/// The lengths of a tile's sides, the written one about `wanted` if it can be.
constexpr std::array<index_t, 2> tile_lengths(index_t written, index_t read, int per_thread, index_t wanted) {
  const auto even_part = [](index_t extent, index_t most) {
    return extent <= most ? extent : smaller(most, divide_up(extent, 4 * divide_up(extent, most)) * 4);
  };
  // The longest other side that the threads can cover both ways.
  const auto longest_beside = [&](index_t length) {
    return smaller(transposing_threads / length * per_thread,
                   transposing_threads / divide_up(length, index_t{per_thread}));
  };
  const index_t across = even_part(read, longest_beside(even_part(written, wanted)));
  return {even_part(written, longest_beside(across)), across};
}

/// `shape` is in the order of the output's memory, and an input runs along its dimension `read`. Does nothing and
/// returns false unless the sides are long enough to fill most of a tile.
template <int Operands, int Capacity, class Source, class Sink>
bool try_map_transposed(const stream& on, const dimensions<Operands, Capacity>& shape, int read, const Source& source,
                        const Sink& sink) {
  constexpr int per_thread = larger(Source::widest, Sink::widest) <= 4 ? 8 : 4;
  const auto& written = shape.items[0];
  const auto& across = shape.items[read];
  const bool rows_share_sectors = (address_of(sink.bytes) | across.strides.of[0] * Sink::widest) % 32 != 0;
  // Tiles that share sectors of the input must follow each other soon, or those are read twice.
  const bool across_first = written.extent > 8 * across.extent;
  // Stores suffer from short pieces that share sectors, and most if the other half of a sector comes much later.
  const int sharing_bytes = across_first && across.extent > 512 ? 1024 : 512;
  const int piece_bytes = rows_share_sectors ? sharing_bytes : 256;
  const auto lengths =
      tile_lengths(written.extent, across.extent, per_thread, std::clamp(piece_bytes / Sink::widest, 32, 128));
  if (lengths[0] * lengths[1] < transposing_threads * per_thread / 2) {
    return false;
  }

  dimensions<Operands + 2, Capacity> tiles;
  const auto add_side = [&](int position, const dimension<Operands>& side, std::size_t which) {
    auto counted = side.template widened<Operands + 2>();
    counted.strides.of[Operands + which] = 1;
    tiles.insert(position, {divide_up(side.extent, lengths[which]), counted.strides.times(lengths[which])});
  };
  add_side(0, written, 0);
  add_side(across_first ? 0 : tiles.rank, across, 1);
  for (const auto& each : shape) {
    if (&each != &written && &each != &across) {
      tiles.append(each.template widened<Operands + 2>());
    }
  }
  unsigned transposed = 0;
  for (int input = 1; input < Operands; ++input) {
    transposed |= across.is_faster(written, input) ? 1U << input : 0;
  }
  const tiled_walk<Operands, Capacity> plan{
      {{written, lengths[0]}, {across, lengths[1]}}, transposed, index_space<Operands + 2, Capacity>(tiles)};
  const auto staged_bytes = static_cast<std::size_t>(lengths[0] * plan.pitch() * Source::widest);
  on.launch(map_transposed_kernel<Operands, Capacity, per_thread, Source, Sink>, {plan.tiles.size, staged_bytes},
            transposing_threads, plan, source, sink);
  return true;
}

} // namespace argand::detail::gpu
