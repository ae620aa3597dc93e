// An exact reduction in one launch. Order does not matter to it, so the grid fits the GPU and blocks merge by atomics.
#pragma once

#include <argand/backend/cuda/reduce/exact_block.hpp>
#include <argand/backend/cuda/reduce/whole.hpp>

namespace argand::detail::gpu {

inline constexpr int exact_threads = reduce_threads;
static_assert(exact_threads / warp_size <= most_sharers);

/// A batch stays in registers until it is known whether it must be added again, so it is half as long where each
/// value is a pair of elements, or is wider than the element that it comes from.
template <class Source>
using exact_tiling =
    tiling<exact_threads, pack_for(Source::widest), (sizeof(value_t<Source>) > Source::widest ? 2 : 4)>;

/// The sums of all the blocks' cells, in scratch memory. Earlier launches leave their words there, so the block that
/// starts first zeroes it and posts a letter to say so. The block that ends last leaves it zero.
template <class Format> struct grid_totals {
  using signal = exchange<std::uint32_t>;
  static constexpr index_t first_word = signal::words_for(1);
  static constexpr int count = Format::size + 1; // The last counts the blocks that have added theirs.
  word* memory;

  /// Every thread of every block calls it. Returns the launch's tag.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t open() const {
    __shared__ arrival mine;
    if (threadIdx.x == 0) {
      mine = signal{memory, 1}.arrive();
    }
    __syncthreads();
    if (mine.order == 0) {
      for (int place = thread_index(); place < count; place += exact_threads) {
        *at(place) = 0;
      }
      __threadfence();
      __syncthreads();
      if (threadIdx.x == 0) {
        __threadfence();
        signal{memory, 1}.at(0, mine.tag).post(0);
      }
    }
    return mine.tag;
  }

  /// Adds the block's `totals`. In the last block to do so, replaces them by the grid's and returns true.
  __device__ __forceinline__ bool merge(std::int64_t* totals, std::uint32_t tag) const {
    if (threadIdx.x == 0) {
      signal{memory, 1}.at(0, tag).await();
      __threadfence();
    }
    __syncthreads();
    for (int place = thread_index(); place < Format::size; place += exact_threads) {
      if (totals[place] != 0) {
        atomicAdd(at(place), static_cast<word>(totals[place]));
      }
    }
    __syncthreads();
    bool is_last = false;
    if (threadIdx.x == 0) {
      __threadfence();
      is_last = atomicAdd(at(Format::size), word{1}) == gridDim.x - 1;
      __threadfence();
    }
    if (__syncthreads_or(static_cast<int>(is_last)) == 0) {
      return false;
    }
    // The result depends on what these return, so the memory is zero before the host can hand it to another launch.
    for (int place = thread_index(); place < count; place += exact_threads) {
      totals[place] = static_cast<std::int64_t>(atomicExch(at(place), word{0}));
    }
    return true;
  }

private:
  [[nodiscard]] __device__ __forceinline__ word* at(int place) const { return memory + first_word + place; }
};

/// How many blocks share a multiprocessor. Long products need more registers.
template <class Format> inline constexpr int exact_residents = Format::has_long_products ? 3 : 4;

template <class Work, class Source, class Terms, class Init, class Finish, class Result>
__global__ void ARGAND_RESIDENT_BOUNDS(exact_threads, exact_residents<typename Terms::format>)
    exact_kernel(const ARGAND_GRID_CONSTANT Work work, Source source, Init init,
                 grid_totals<typename Terms::format> grid, Result result) {
  await_earlier_kernels();
  using format = typename Terms::format;
  __shared__ shared_digits<format> digits;

  digits.clear(exact_threads);
  const std::uint32_t tag = gridDim.x > 1 ? grid.open() : 0;
  __syncthreads();
  const register_accumulator<Terms> accumulator{{{digits.copies}}};
  if (blockIdx.x == 0 && warp_index() == 0) {
    Terms::for_each(lane_index() == 0 ? init : Init{}, accumulator.to_shared);
  }
  accumulator.spill(accumulate_tiles(work, source, accumulator, {blockIdx.x, gridDim.x}, exact_tiling<Source>{}));
  __syncthreads();
  digits.total_copies(exact_threads);
  if (gridDim.x > 1 && !grid.merge(digits.totals, tag)) {
    return;
  }
  __syncthreads();
  digits.balance_totals(exact_threads);
  if (warp_index() == 0) {
    const auto total = Finish{}(digits.balanced);
    if (lane_index() == 0) {
      result.post(total);
    }
  }
}

template <class Accumulator> struct reduce_launcher<Accumulator, enable_if_t<keeps_digits_v<Accumulator>>> {
  using format = typename Accumulator::format;

  template <class Source, class Work> static index_t blocks_for(const Work& work) {
    constexpr index_t most_blocks = 8192; // With a copy for each lane, all that balanced_digit can take.
    const index_t resident = index_t{device_attribute(cudaDevAttrMultiProcessorCount)} * exact_residents<format>;
    return std::clamp<index_t>(count_of<exact_tiling<Source>>(work), 1, smaller(resident, +most_blocks));
  }

  static index_t words_for(index_t /*blocks*/) { return grid_totals<format>::first_word + grid_totals<format>::count; }

  template <class Work, class Source, class Result>
  static void launch(const stream& on, index_t blocks, word* memory, const Work& work, const Source& source,
                     const Accumulator& accumulator, const Result& result) {
    on.launch(exact_kernel<Work, Source, typename Accumulator::terms, decltype(accumulator.init),
                           typename Accumulator::finisher, Result>,
              blocks, exact_threads, work, source, accumulator.init, {memory}, result);
  }
};

} // namespace argand::detail::gpu
