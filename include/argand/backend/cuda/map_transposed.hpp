// Map over strided arrays, of which some inputs run across the output. Those pass through shared memory, so that both
// the loads and the stores of a warp are contiguous.
#pragma once

#include <argand/backend/cuda/collective.hpp>
#include <argand/backend/cuda/transpose_plan.hpp>

namespace argand::detail::gpu {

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
        static_cast<int>(smaller(across.extent - corner.of[Operands + 1 - Along], index_t{across.length.value}));
    const bool exists = row < along.rows && corner.of[Operands + Along] + column < along.extent;
    const int pitch = plan.pitch();
    tile_slots mine{};
    mine.staged = Along == 0 ? column * pitch + row : row * pitch + column;
    mine.staged_step = Along == 0 ? along.rows : along.rows * pitch;
    ARGAND_UNROLL
    for (int i = 0; i < Operands; ++i) {
      mine.start.of[i] = corner.of[i];
    }
    along.template move<Walk::may_have_inner>(mine.start, column);
    across.template move<Walk::may_have_inner>(mine.start, row);
    mine.step = along.step;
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

/// `shape` is in the order of the output's memory, and an input runs along its dimension `read`. Does nothing and
/// returns false if the sides are too short for tiles to pay.
template <int Operands, int Capacity, class Source, class Sink>
bool try_map_transposed(const stream& on, const dimensions<Operands, Capacity>& shape, int read, const Source& source,
                        const Sink& sink) {
  constexpr int per_thread = larger(Source::widest, Sink::widest) <= 4 ? 8 : 4;
  const transpose_planner<Operands, Capacity, per_thread, Sink> planner(shape, read, sink);
  if (!planner.is_worthwhile()) {
    return false;
  }
  const auto plan = planner.planned();
  const auto staged_bytes =
      static_cast<std::size_t>(index_t{plan.sides[0].length.value} * plan.pitch() * Source::widest);
  on.launch(map_transposed_kernel<Operands, Capacity, per_thread, Source, Sink>, {plan.tiles.size, staged_bytes},
            transposing_threads, plan, source, sink);
  return true;
}

} // namespace argand::detail::gpu
