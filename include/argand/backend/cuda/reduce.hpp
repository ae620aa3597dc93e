// Reduce on the device, in one launch. The grid depends on n and the types alone, and so does the order of merging.
#pragma once

#include <argand/accumulator/sum.hpp>
#include <argand/backend/cuda/collective.hpp>
#include <argand/backend/cuda/slots.hpp>

namespace argand::detail::gpu {

inline constexpr int reduce_threads = 256;

template <class Source>
using reduce_tiling =
    tiling<reduce_threads, pack_for(Source::widest), smaller(8, largest_batch / pack_for(Source::widest))>;

/// The state of this thread's share of the tiles, at which `blocks` take turns.
template <class Source, class Accumulator, class Tiles = reduce_tiling<Source>>
__device__ __forceinline__ auto accumulate_tiles(index_t n, const Source& source, const Accumulator& accumulator,
                                                 unsigned blocks, Tiles /*shape*/ = {}) {
  auto state = blockIdx.x == 0 && threadIdx.x == 0 ? accumulator.initial() : accumulator.identity();
  const auto add = [&](const auto& mine) { accumulator.add(state, mine, source.fetch(mine)); };
  index_t start = blockIdx.x * Tiles::elements;
  ARGAND_ROLLED
  for (; n - start >= Tiles::elements; start += blocks * Tiles::elements) {
    add(Tiles::whole(start, thread_index()));
  }
  if (start < n) {
    add(Tiles::partial(start, thread_index(), n));
  }
  return state;
}

/// In warp 0's first lane, the state of this block's tiles.
template <class Source, class Accumulator>
__device__ __forceinline__ auto accumulate_block(index_t n, const Source& source, const Accumulator& accumulator,
                                                 unsigned blocks) {
  const index_t busy_threads = divide_up(n, index_t{pack_for(Source::widest)});
  return merge_block<reduce_threads>(accumulator, accumulate_tiles(n, source, accumulator, blocks),
                                     static_cast<int>(smaller(busy_threads, index_t{reduce_threads})));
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
template <class Source, class Accumulator, class Result>
__global__ void __launch_bounds__(reduce_threads)
    reduce_kernel(index_t n, Source source, Accumulator accumulator, exchange<typename Accumulator::state> states,
                  Result result) {
  await_earlier_kernels();
  __shared__ arrival shared_arrival;
  const int blocks = static_cast<int>(gridDim.x);
  arrival mine{};
  if (blocks > 1 && threadIdx.x == 0) {
    mine = states.arrive();
  }
  auto state = accumulate_block(n, source, accumulator, gridDim.x);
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
    for (int block = thread_index() + reduce_threads; block < blocks; block += reduce_threads) {
      state = accumulator.merge(state, states.at(block, mine.tag).await());
    }
    state = merge_block<reduce_threads>(accumulator, state, smaller(blocks, +reduce_threads));
  }
  if (threadIdx.x == 0) {
    result.post(accumulator.finish(state));
  }
}

inline constexpr int few_blocks = 128;

/// How to launch a reduction. An accumulator that merges in a way of its own specialises it.
template <class Accumulator> struct reduce_launcher {
  using states = exchange<typename Accumulator::state>;

  template <class Source> static index_t blocks_for(index_t n) {
    constexpr index_t most_words = 60000; // Keeps the scratch of a large state under 512 KB.
    constexpr index_t most_blocks =
        std::clamp<index_t>(most_words / (2 * pairs_in<typename Accumulator::state>), 1, 2048);
    // Few blocks are soonest merged, and the host can do that. A longer input needs more loads in flight.
    constexpr index_t most_tiles_for_few = is_costly_v<Accumulator> ? 8 * few_blocks : 2 * few_blocks - 1;
    const index_t tiles = larger(divide_up(n, reduce_tiling<Source>::elements), index_t{1});
    if (tiles > most_tiles_for_few) {
      // The longest take more blocks than run at once, so that the faster multiprocessors do more of them.
      const bool is_longest = n >= (index_t{1} << 30) / Source::widest;
      const bool needs_more = Source::widest < 8 ? tiles > 4096 : tiles > 8192 && !is_costly_v<Accumulator>;
      return is_longest ? most_blocks : smaller(most_blocks, index_t{needs_more ? 4 : 2} * few_blocks);
    }
    const index_t tiles_each = divide_up(tiles, smaller(most_blocks, index_t{few_blocks}));
    return divide_up(tiles, tiles_each);
  }

  static index_t words_for(index_t blocks) { return states::words_for(blocks); }

  template <class Source, class Result>
  static void launch(const stream& on, index_t blocks, word* memory, index_t n, const Source& source,
                     const Accumulator& accumulator, const Result& result) {
    on.launch(reduce_kernel<Source, Accumulator, Result>, blocks, reduce_threads, n, source, accumulator,
              states{memory, blocks}, result);
  }
};

template <class Source, class Accumulator, class Sink>
void reduce_into(const stream& on, index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  using launcher = reduce_launcher<Accumulator>;
  const index_t blocks = launcher::template blocks_for<Source>(n);
  with_scratch(on, blocks > 1 ? launcher::words_for(blocks) : 0, [&](word* memory) {
    launcher::launch(on, blocks, memory, n, source, accumulator, posting_to_sink<Sink>{sink});
  });
}

} // namespace argand::detail::gpu
