// Map over strided arrays on the device.
#pragma once

#include <argand/backend/cuda/map_transposed.hpp>
#include <argand/backend/cuda/prefetch.hpp>
#include <argand/backend/cuda/walk.hpp>

#include <algorithm>
#include <utility>

namespace argand::detail::gpu {

inline constexpr int strided_threads = 256;

template <int Operands, int Capacity, int PerThread, class Source, class Sink>
__global__ void __launch_bounds__(strided_threads)
    map_strided_kernel(const ARGAND_GRID_CONSTANT walk<Operands, Capacity, PerThread> plan, read_ahead ahead,
                       Source source, Sink sink) {
  await_earlier_kernels();
  ahead.ask(source);
  const index_t place = index_t{blockIdx.x} * strided_threads + threadIdx.x;
  if (place >= plan.threads.size) {
    return;
  }
  const auto at = plan.threads.at(place);
  const index_t remaining = plan.unrolled_limit - at.of[plan.unrolled];
  if (remaining <= 0 || at.of[plan.blocked] >= plan.blocked_limit) {
    return;
  }
  strided_slots<Operands, PerThread> mine{{{}, plan.step, PerThread}};
  ARGAND_UNROLL
  for (int i = 0; i < Operands; ++i) {
    mine.start.of[i] = at.of[i];
  }
  if (remaining <= plan.unrolled_step * (PerThread - 1)) {
    mine.held = divide_up(static_cast<int>(remaining), static_cast<int>(plan.unrolled_step));
  }
  sink.store(mine, source.fetch(mine));
}

/// An element for each thread. A small array is done soonest with the fewest instructions before its loads.
template <int Operands, int Capacity, class Source, class Sink>
__global__ void __launch_bounds__(strided_threads)
    map_small_kernel(Source source, Sink sink, const ARGAND_GRID_CONSTANT index_space<Operands, Capacity> elements) {
  await_earlier_kernels();
  const unsigned place = blockIdx.x * strided_threads + threadIdx.x;
  if (place < elements.size) {
    const strided_slots<Operands, 1> mine{{elements.at(place), {}, 1}};
    sink.store(mine, source.fetch(mine));
  }
}

/// Rows leave warps with ragged pieces of memory, which the cache fetches best in bulk. This asks for the first input
/// that lies in the order of the output, if the blocks keep to that order.
template <int Operands, int Capacity, int PerThread>
read_ahead read_ahead_for(const dimensions<Operands, Capacity>& shape, const walk<Operands, Capacity, PerThread>& plan,
                          index_t element_bytes, index_t blocks) {
  for (int input = 1; input < Operands && shape.rank > 1 && plan.is_in_order; ++input) {
    index_t least_stride = 1;
    const bool is_in_order = std::all_of(shape.begin(), shape.end(), [&](const auto& each) {
      return std::exchange(least_stride, each.strides.of[input] * each.extent) <= each.strides.of[input];
    });
    if (is_in_order && plan.step.of[input] * PerThread * element_bytes <= read_ahead::most_out_of_order) {
      return read_ahead::along(shape, input, element_bytes, blocks, {500000, 64 << 10});
    }
  }
  return {};
}

template <int Operands, int Capacity, class Source, class Sink>
void map_strided(const stream& on, const dimensions<Operands, Capacity>& shape, const Source& source,
                 const Sink& sink) {
  // Higher ranks do without the special kernels, which the run-time kron would compile for each pair of types.
  constexpr int most_special_rank = 16;
  if constexpr (Capacity <= most_special_rank) {
    const int read = shape.faster_in_an_input(0);
    // A matrix that is read in order has cheap offsets and no use for tiles, so it counts as small for longer.
    const bool is_plain = shape.rank <= 2 && read == 0;
    constexpr int plain_bits = Sink::widest > 8 ? 21 : 20;
    // So does a transpose of a few rows, since a block then uses the rest of each sector that it loads.
    const int other_bits = read != 0 && shape.size(read) <= 96 ? 19 : 17;
    if (const index_t n = shape.size(); n <= index_t{1} << (is_plain ? plain_bits : other_bits)) {
      return on.launch(map_small_kernel<Operands, Capacity, Source, Sink>, divide_up(n, index_t{strided_threads}),
                       strided_threads, source, sink, index_space<Operands, Capacity>(shape));
    }
    if constexpr (Capacity >= 2 && Source::widest <= widest_access) {
      if (read != 0 && try_map_transposed(on, shape, read, source, sink)) {
        return;
      }
    }
  }
  // With two inputs, often both are broadcast, as in kron, and finding the offsets is then most of the work.
  constexpr int per_thread = std::clamp((Operands == 3 ? 64 : 32) / larger(Source::widest, Sink::widest), 2, 8);
  const auto plan = walk_planner<Operands, Capacity, per_thread>(shape).planned();
  const index_t blocks = divide_up(plan.threads.size, index_t{strided_threads});
  on.launch(map_strided_kernel<Operands, Capacity, per_thread, Source, Sink>, blocks, strided_threads, plan,
            read_ahead_for(shape, plan, Source::widest, blocks), source, sink);
}

} // namespace argand::detail::gpu
