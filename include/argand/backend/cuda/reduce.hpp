// Reduce on the device, in one launch. The grid depends on n and the types alone, and so does the order of merging.
#pragma once

#include <argand/backend/cuda/collective.hpp>
#include <argand/backend/cuda/mailbox.hpp>
#include <argand/backend/cuda/slots.hpp>

#ifndef TUNE_THREADS
#define TUNE_THREADS 256
#endif
#ifndef TUNE_PACKS
#define TUNE_PACKS 8
#endif
#ifndef TUNE_FEW
#define TUNE_FEW 128
#endif
#ifndef TUNE_BLOCKS
#define TUNE_BLOCKS 512
#endif

namespace argand::detail::gpu {

inline constexpr int reduce_threads = TUNE_THREADS;

template <class Source>
using reduce_tiling =
    tiling<reduce_threads, pack_for(Source::widest), smaller(TUNE_PACKS, 16 / pack_for(Source::widest))>;

/// The state of this thread's share of every gridDim.x-th tile.
template <class Source, class Accumulator, class Tiles = reduce_tiling<Source>>
__device__ __forceinline__ auto accumulate_tiles(index_t n, const Source& source, const Accumulator& accumulator,
                                                 Tiles /*shape*/ = {}) {
  auto state = blockIdx.x == 0 && threadIdx.x == 0 ? accumulator.initial() : accumulator.identity();
  const auto add = [&](const auto& mine) { accumulator.add(state, mine, source.fetch(mine)); };
  index_t start = blockIdx.x * Tiles::elements;
#pragma unroll 1
  for (; n - start >= Tiles::elements; start += gridDim.x * Tiles::elements) {
    add(Tiles::whole(start, thread_index()));
  }
  if (start < n) {
    add(Tiles::partial(start, thread_index(), n));
  }
  return state;
}

/// In warp 0's first lane, the state of this block's tiles.
template <class Source, class Accumulator>
__device__ __forceinline__ auto accumulate_block(index_t n, const Source& source, const Accumulator& accumulator) {
  const index_t busy_threads = divide_up(n, index_t{pack_for(Source::widest)});
  return merge_block<reduce_threads>(accumulator, accumulate_tiles(n, source, accumulator),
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
  __shared__ arrival shared_arrival;
  const int blocks = static_cast<int>(gridDim.x);
  arrival mine{};
  if (blocks > 1 && threadIdx.x == 0) {
    mine = states.arrive();
  }
  auto state = accumulate_block(n, source, accumulator);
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

/// For a result that the host waits for, each of a few blocks posts its state straight to the host.
template <class Source, class Accumulator>
__global__ void __launch_bounds__(reduce_threads)
    reduce_blocks_kernel(index_t n, Source source, Accumulator accumulator, word* mailbox, std::uint32_t tag) {
  using state = typename Accumulator::state;
  const state of_block = accumulate_block(n, source, accumulator);
  if (warp_index() == 0) {
    host_letter<state>(mailbox, blockIdx.x, tag).post_together(from_lane(of_block, 0), lane_index());
  }
}

inline constexpr int few_blocks = TUNE_FEW;

/// Whether the host can merge an accumulator's states. It cannot call a device functor.
template <class Accumulator, class = void> inline constexpr bool merges_on_host = false;
template <class Accumulator>
inline constexpr bool merges_on_host<Accumulator, enable_if_t<Accumulator::is_portable>> = true;

/// Merges in the tree that merge_block has, so the bits are the same as if the device had done it.
template <class Accumulator, class StateOf>
auto merge_in_pairs(const Accumulator& accumulator, int count, StateOf state_of) {
  typename Accumulator::state pending[8 * sizeof(int)];
  int depth = 0;
  for (int block = 0; block < count; ++block) {
    pending[depth++] = state_of(block);
    for (int completed = block; depth > 1 && (completed % 2 == 1 || block == count - 1); completed /= 2) {
      --depth;
      pending[depth - 1] = accumulator.merge(pending[depth - 1], pending[depth]);
    }
  }
  return pending[0];
}

/// How to launch a reduction. An accumulator that merges in a way of its own specialises it.
template <class Accumulator> struct reduce_launcher {
  using states = exchange<typename Accumulator::state>;

  template <class Source> static index_t blocks_for(index_t n) {
    constexpr index_t most_words = 60000; // Keeps the scratch of a large state under 512 KB.
    constexpr index_t most_blocks =
        std::clamp<index_t>(most_words / (2 * pairs_in<typename Accumulator::state>), 1, TUNE_BLOCKS);
    // Few blocks are soonest merged. An input that outgrows the cache needs more loads in flight.
    constexpr index_t most_tiles_for_few = 8 * few_blocks;
    const index_t tiles = divide_up(n, reduce_tiling<Source>::elements);
    return std::clamp<index_t>(tiles, 1,
                               tiles <= most_tiles_for_few ? smaller(most_blocks, index_t{few_blocks}) : most_blocks);
  }

  static index_t words_for(index_t blocks) { return states::words_for(blocks); }

  template <class Source, class Result>
  static void launch(const stream& on, index_t blocks, word* memory, index_t n, const Source& source,
                     const Accumulator& accumulator, const Result& result) {
    on.launch(reduce_kernel<Source, Accumulator, Result>, blocks, reduce_threads, n, source, accumulator,
              states{memory, blocks}, result);
  }
};

template <class Source, class Accumulator>
auto reduce(const stream& on, index_t n, const Source& source, const Accumulator& accumulator) {
  using launcher = reduce_launcher<Accumulator>;
  using result = decltype(accumulator.finish(accumulator.initial()));
  const index_t blocks = launcher::template blocks_for<Source>(n);
  scratch memory(on, launcher::words_for(blocks), false);
  if constexpr (merges_on_host<Accumulator>) {
    if (blocks <= few_blocks) {
      using state = typename Accumulator::state;
      word* const mailbox = memory.mailbox(few_blocks * host_letter_words<state>);
      on.launch(reduce_blocks_kernel<Source, Accumulator>, blocks, reduce_threads, n, source, accumulator, mailbox,
                memory.use());
      receiver inbox(on, stores_v<Source>, mailbox + blocks * host_letter_words<state>);
      const state total = merge_in_pairs(accumulator, static_cast<int>(blocks), [&](int block) {
        return inbox.receive(host_letter<state>(mailbox, block, memory.use()));
      });
      memory.mark_idle();
      return accumulator.finish(total);
    }
  }
  const auto mail = host_letter<result>(memory.mailbox(host_letter_words<result>), 0, memory.use());
  launcher::launch(on, blocks, memory.device(), n, source, accumulator, mail);
  const result value = receiver(on, stores_v<Source>, mail.first).receive(mail);
  memory.mark_idle();
  return value;
}

template <class Source, class Accumulator, class Sink>
void reduce_into(const stream& on, index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
  using launcher = reduce_launcher<Accumulator>;
  const index_t blocks = launcher::template blocks_for<Source>(n);
  with_scratch(on, blocks > 1 ? launcher::words_for(blocks) : 0, [&](word* memory) {
    launcher::launch(on, blocks, memory, n, source, accumulator, posting_to_sink<Sink>{sink});
  });
}

} // namespace argand::detail::gpu
