// Reduce on the device, in one launch. Its `Work` is the length of a range, or the `tile_plan` of any other domain.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/backend/cuda/device/slots.hpp>
#include <argand/backend/cuda/reduce/settle.hpp>
#include <argand/backend/cuda/reduce/tile_corners.hpp>
#include <argand/plan/reduce.hpp>

namespace argand::detail::gpu {

inline constexpr int reduce_threads = reduce_tuning::threads;
static_assert(reduce_threads == tile_tuning::threads);

/// With no array to load in packs, neighbouring threads take neighbouring elements, in case a functor loads them.
template <class Source> inline constexpr int reduce_pack = Source::arrays > 0 ? pack_for(Source::widest) : 1;

template <class Source>
using reduce_tiling = tiling<reduce_threads, reduce_pack<Source>,
                             smaller(8 * pack_for(Source::widest), +largest_batch) / reduce_pack<Source>>;

template <class Source>
inline constexpr int reduced_per_thread = tile_tuning::per_thread(Source::columns, Source::widest);

template <class Source> index_t tiles_of(index_t n, const Source& /*source*/) { return n; }
template <int Columns, class Source> tile_plan<Columns> tiles_of(const domain<Columns>& whole, const Source& source) {
  const auto uses = uses_in(whole, source);
  if (whole.is_empty()) {
    return {};
  }
  return tile_planner<Columns>(whole, uses).planned(reduced_per_thread<Source> * reduce_threads, false);
}

template <class Tiles> index_t count_of(index_t n) { return divide_up(n, Tiles::elements); }
template <class Tiles, int Columns> index_t count_of(const tile_plan<Columns>& plan) { return plan.tiles; }

/// A block's place among those that take turns at the tiles.
struct turn {
  unsigned block;
  unsigned blocks;
};

/// The state of this thread's share of the tiles.
template <class Source, class Accumulator, class Tiles = reduce_tiling<Source>>
__device__ __forceinline__ auto accumulate_tiles(index_t n, const Source& source, const Accumulator& accumulator,
                                                 turn own, Tiles /*shape*/ = {}) {
  auto state = own.block == 0 && threadIdx.x == 0 ? accumulator.initial() : accumulator.identity();
  const auto add = [&](const auto& mine) { accumulator.add(state, mine, source.fetch(mine)); };
  index_t start = own.block * Tiles::elements;
  ARGAND_ROLLED
  for (; n - start >= Tiles::elements; start += own.blocks * Tiles::elements) {
    add(Tiles::whole(start, thread_index()));
  }
  if (start < n) {
    add(Tiles::partial(start, thread_index(), n));
  }
  return state;
}

template <int Columns, class Source, class Accumulator, class... Unused>
__device__ __forceinline__ auto accumulate_tiles(const tile_plan<Columns>& plan, const Source& source,
                                                 const Accumulator& accumulator, turn own, Unused... /*shape*/) {
  __shared__ tile_corners<Columns> corners;
  auto state = own.block == 0 && threadIdx.x == 0 ? accumulator.initial() : accumulator.identity();
  const tile_share<Columns, reduced_per_thread<Source>> share(plan, thread_index(), false);
  ARGAND_ROLLED
  for (unsigned first = own.block; first < plan.tiles; first += own.blocks * corners.most) {
    const int tiles = corners.find(plan, first, own.blocks, corners.most);
    ARGAND_ROLLED
    for (int tile = 0; tile < tiles; ++tile) {
      const auto mine = share.in(corners.of[tile], device_side{});
      accumulator.add(state, mine, source.fetch(mine));
    }
    __syncthreads();
  }
  return state;
}

/// In warp 0's first lane, the state of this block's tiles.
template <class Work, class Source, class Accumulator>
__device__ __forceinline__ auto accumulate_block(const Work& work, const Source& source, const Accumulator& accumulator,
                                                 unsigned blocks) {
  index_t busy_threads = reduce_threads;
  if constexpr (is_same_v<Work, index_t>) {
    busy_threads = smaller(divide_up(work, index_t{reduce_pack<Source>}), busy_threads);
  }
  return merge_block<reduce_threads>(accumulator, accumulate_tiles(work, source, accumulator, {blockIdx.x, blocks}),
                                     static_cast<int>(busy_threads));
}

/// Where the result of a reduction goes: to a sink, or to the host as a letter.
template <class Sink> struct posting_to_sink {
  Sink sink;
  template <class T> __device__ __forceinline__ void post(const T& result) const {
    sink.store(slots<1, 1, 1, fit::whole>{0}, repeated<T>{result});
  }
};

/// The block that starts last merges the others' states. They are all running by then, so it can wait for them, and
/// finding out which block that is overlaps the loads.
template <class Work, class Source, class Accumulator, class Result>
__global__ void __launch_bounds__(reduce_threads)
    reduce_kernel(const ARGAND_GRID_CONSTANT Work work, Source source, Accumulator accumulator,
                  exchange<typename Accumulator::state> states, Result result) {
  await_earlier_kernels();
  __shared__ arrival shared_arrival;
  const int blocks = static_cast<int>(gridDim.x);
  arrival mine{};
  if (blocks > 1 && threadIdx.x == 0) {
    mine = states.arrive();
  }
  auto state = accumulate_block(work, source, accumulator, gridDim.x);
  if (blocks > 1) {
    if (threadIdx.x == 0) {
      states.at(blockIdx.x, mine.tag).post(state);
      shared_arrival = mine;
    }
    __syncthreads();
    mine = shared_arrival;
    if (mine.order != gridDim.x - 1) {
      return;
    }
    state = thread_index() < blocks ? states.at(thread_index(), mine.tag).await() : accumulator.identity();
    state = states.merged(accumulator, state, thread_index() + reduce_threads, blocks, reduce_threads, mine.tag);
    state = merge_block<reduce_threads>(accumulator, state, smaller(blocks, +reduce_threads));
  }
  settle(accumulator, state, threadIdx.x == 0, 0,
         [&](const auto& other, index_t /*result*/) { accumulate_tiles(work, source, other, {0, 1}); });
  if (threadIdx.x == 0) {
    result.post(accumulator.finish(state));
  }
}

/// How to launch a reduction. exact.hpp has the one for accumulators that keep digits.
template <class Accumulator, class = void> struct reduce_launcher {
  using states = exchange<typename Accumulator::state>;

  template <class Source, class Work> static index_t blocks_for(const Work& work) {
    using tiles = reduce_tiling<Source>;
    return reduce_blocks_for({count_of<tiles>(work), tiles::elements * Source::widest,
                              states::words_for(1) - states::words_for(0), is_costly_v<Accumulator>,
                              is_same_v<Work, index_t> && Source::arrays > 0});
  }

  static index_t words_for(index_t blocks) { return states::words_for(blocks); }

  template <class Work, class Source, class Result>
  static void launch(const stream& on, index_t blocks, word* memory, const Work& work, const Source& source,
                     const Accumulator& accumulator, const Result& result) {
    on.launch(reduce_kernel<Work, Source, Accumulator, Result>, blocks, reduce_threads, work, source, accumulator,
              states{memory, blocks}, result);
  }
};

template <class Work, class Source, class Accumulator, class Sink>
void reduce_into(const stream& on, const Work& work, const Source& source, const Accumulator& accumulator,
                 const Sink& sink) {
  using launcher = reduce_launcher<Accumulator>;
  const index_t blocks = launcher::template blocks_for<Source>(work);
  with_scratch(on, blocks > 1 ? launcher::words_for(blocks) : 0, [&](word* memory) {
    launcher::launch(on, blocks, memory, work, source, accumulator, posting_to_sink<Sink>{sink});
  });
}

} // namespace argand::detail::gpu
