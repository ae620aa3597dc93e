// Map over a domain of any rank, in tiles. Its arrays are *staged*: threads load each in its own order into shared
// memory, and read it there in the output's.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/backend/cuda/device/copy_async.hpp>
#include <argand/backend/cuda/device/side.hpp>
#include <argand/plan/tile_planner.hpp>

namespace argand::detail::gpu {

/// Where one thread's elements of a tile lie in a buffer.
template <class Source, int Count> struct staged_places : device_side {
  const tile_plan<Source::columns>& plan;
  const unsigned (&places)[Count];
  char* buffer;

  template <class T> static constexpr bool is_staged = sizeof(T) <= tile_tuning::largest_staged;

  template <class T, int Column> [[nodiscard]] __device__ __forceinline__ char* place_of(int k) const {
    return buffer + (Source::arrays == 1 ? 0 : plan.staged_at[Column]) + places[k] * sizeof(T);
  }
};

/// Starts to copy the arrays that are loaded in one order. The values that it gives are not to be used.
template <class Source, int Count, bool Across> struct to_buffer : staged_places<Source, Count> {
  template <class T, int Column, class Slots>
  __device__ __forceinline__ batch<T, Count> gather(const Slots& slots, const char* bytes) const {
    if constexpr (to_buffer::template is_staged<T>) {
      if (Source::arrays == 1 || this->plan.is_across[Column] == Across) {
        device_side::for_each_element<T, Column>(slots, bytes, [&](auto width, const char* from, int k) {
          char* const to = this->template place_of<T, Column>(k);
          ARGAND_UNROLL
          for (unsigned byte = 0; byte < sizeof(T); byte += width.value) {
            copy_async<width.value>(to + byte, from + byte);
          }
        });
      }
    }
    return {};
  }
  static __device__ __forceinline__ void count(std::uint64_t* /*counter*/, unsigned /*slots*/) {}
};

template <class Source, int Count> struct from_buffer : staged_places<Source, Count> {
  template <class T, int Column, class Slots>
  __device__ __forceinline__ batch<T, Count> gather(const Slots& slots, const char* bytes) const {
    if constexpr (from_buffer::template is_staged<T>) {
      batch<T, Count> values;
      ARGAND_UNROLL
      for (int k = 0; k < Count; ++k) {
        if (slots.holds(k)) {
          load_as<access_for(sizeof(T)), 1>(this->template place_of<T, Column>(k), values.items + k);
        }
      }
      return values;
    } else {
      return device_side::gather<T, Column>(slots, bytes);
    }
  }
};

/// A hash of each row moves its elements about within it, so that no stride keeps meeting one bank.
template <int Count> __device__ __forceinline__ void swizzle(unsigned (&places)[Count]) {
  constexpr unsigned row = tile_tuning::swizzled_together;
  constexpr unsigned golden_ratio = 0x9e3779b1;
  ARGAND_UNROLL
  for (unsigned& place : places) {
    place ^= __umulhi(place / row * golden_ratio, row);
  }
}

/// A block's tiles, in shared memory. Blocks take tiles in turns, or draw them from a `counter` if there is one. That
/// keeps the tiles in flight close together, however the multiprocessors differ in speed.
template <int Columns> class tile_queue {
public:
  /// One whole warp calls it for each turn in order.
  __device__ __forceinline__ void find(const tile_plan<Columns>& plan, const exchange<char>& counter, unsigned turn) {
    const int lane = lane_index();
    unsigned tile = counter.memory != nullptr ? plan.tiles : blockIdx.x + turn * gridDim.x;
    if (counter.memory != nullptr && (turn == 0 || has(turn - 1))) {
      // Each block draws until it gets a number past the last tile.
      tile = from_lane(lane == 0 ? counter.draw(plan.tiles + gridDim.x, turn == 0 && blockIdx.x == 0).order : 0, 0);
    }
    tile_corner<Columns> part{};
    if (lane < plan.step_count) {
      steps_[lane] = turn == 0 ? plan.steps[lane] : steps_[lane]; // Lanes would take turns at the kernel's argument.
      part = part.part_of(plan, lane, steps_[lane], tile);
    }
    ARGAND_UNROLL
    for (int column = 0; column < Columns; ++column) {
      part.start.of[column] = plan.start.of[column] + argand::warp_sum(part.start.of[column]);
    }
    part.is_last = argand::warp_sum(part.is_last);
    if (lane == 0) {
      corners_[turn % ring] = part;
      exists_[turn % ring] = tile < plan.tiles;
    }
  }

  [[nodiscard]] __device__ __forceinline__ bool has(unsigned turn) const { return exists_[turn % ring]; }
  [[nodiscard]] __device__ __forceinline__ const tile_corner<Columns>& corner(unsigned turn) const {
    return corners_[turn % ring];
  }

private:
  static constexpr unsigned ring = 4;
  static_assert(tile_tuning::depth + 2 <= ring);

  typename tile_plan<Columns>::step steps_[tile_plan<Columns>::most_steps];
  tile_corner<Columns> corners_[ring];
  bool exists_[ring];
};

/// A block loads the tile of one turn while it stores that of an earlier one. One more warp finds the next tile
/// meanwhile, and meets the others at each turn's barrier.
template <int Count, bool Stages, class Source, class Sink>
__global__ void ARGAND_RESIDENT_BOUNDS(tile_tuning::threads + warp_size, tile_tuning::blocks_per_processor)
    map_tiles_kernel(const ARGAND_GRID_CONSTANT tile_plan<Source::columns> plan, exchange<char> counter, Source source,
                     Sink sink) {
  await_earlier_kernels();
  constexpr int columns = Source::columns;
  constexpr int depth = Stages ? tile_tuning::depth : 0;
  __shared__ tile_queue<columns> queue;
  const auto goes_on_after = [&](unsigned turn) { return static_cast<int>(turn) < depth || queue.has(turn - depth); };
  if (thread_index() >= tile_tuning::threads) {
    for (unsigned turn = 0; turn == 0 || goes_on_after(turn - 1); ++turn) {
      queue.find(plan, counter, turn);
      __barrier_sync(0);
    }
    return;
  }
  tile_share<columns, Count> along(plan, thread_index(), false);
  tile_share<columns, Count> across(plan, thread_index(), true);
  swizzle(along.places);
  swizzle(across.places);
  const auto places_of = [&](const tile_share<columns, Count>& share, unsigned turn) {
    return staged_places<Source, Count>{
        {}, plan, share.places, launch_memory<char>() + turn % (depth + 1) * plan.buffer_bytes};
  };
  ARGAND_ROLLED
  for (unsigned turn = 0;; ++turn) {
    if constexpr (Stages) {
      __pipeline_wait_prior(depth - 1);
    }
    __barrier_sync(0);
    if constexpr (Stages) {
      if (queue.has(turn)) {
        source.fetch(across.in(queue.corner(turn), to_buffer<Source, Count, true>{places_of(across, turn)}));
        if constexpr (Source::arrays > 1) {
          source.fetch(along.in(queue.corner(turn), to_buffer<Source, Count, false>{places_of(along, turn)}));
        }
      }
      __pipeline_commit();
    }
    if (!goes_on_after(turn)) {
      return;
    }
    if (const int stored = static_cast<int>(turn) - depth; stored >= 0) {
      const auto copy = [&](const auto& loader) {
        const auto mine = along.in(queue.corner(stored), loader);
        sink.store(mine, source.fetch(mine));
      };
      if constexpr (Stages) {
        copy(from_buffer<Source, Count>{places_of(along, stored)});
      } else {
        copy(device_side{});
      }
    }
  }
}

template <bool Stages, class Source, class Sink>
void map_tiles(const stream& on, tile_planner<Source::columns>& planner, const Source& source, const Sink& sink) {
  constexpr int count = tile_tuning::per_thread(
      Source::columns, std::max({Source::widest, Sink::widest, Stages ? Source::array_bytes : 0}));
  const auto plan = planner.planned(count * tile_tuning::threads, Stages);
  const index_t processors = device_attribute(cudaDevAttrMultiProcessorCount);
  const grid blocks(smaller(index_t{plan.tiles}, processors * tile_tuning::blocks_per_processor),
                    static_cast<std::size_t>(plan.buffer_bytes) * (tile_tuning::depth + 1));
  const bool draws = plan.tiles > blocks.x * tile_tuning::most_in_turns;
  with_scratch(on, draws ? exchange<char>::words_for(0) : 0, [&](word* memory) {
    on.launch(map_tiles_kernel<count, Stages, Source, Sink>, blocks, tile_tuning::threads + warp_size, plan,
              {memory, 0}, source, sink);
  });
}

} // namespace argand::detail::gpu
