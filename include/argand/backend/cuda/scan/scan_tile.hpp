// The shape of a scan's tile, and how a block gets at it.
#pragma once

#include <argand/backend/cuda/device/slots.hpp>
#include <argand/scalar/warp.hpp>

namespace argand::detail::gpu {

/// Memory is read and written across the lanes of a warp, and scanned along each thread's own run of elements. The
/// tile waits in shared memory, which turns one order into the other.
template <class Source, class Value, class Sink, bool Long> struct scan_shape {
  // A short scan ends soonest with small tiles, and with short runs where merging is cheap. A long one comes nearest
  // the speed of a copy with the largest tiles that fit the 64 KB of shared memory that every GPU from sm_70 on has.
  static constexpr bool is_long = Long;
  static constexpr bool has_short_runs = !Long && sizeof(Value) <= 8;
  static constexpr int run_bytes = has_short_runs ? 128 : 256;
  static constexpr int threads = (Long ? 56 << 10 : 32 << 10) / run_bytes;
  static constexpr int residents = Long ? 3 : 5 - int{has_short_runs}; ///< Blocks to a multiprocessor.

  static constexpr int widest = larger(larger(Source::widest, Sink::widest), static_cast<int>(sizeof(Value)));
  static constexpr int run = power_of_two_within(run_bytes / larger(static_cast<int>(sizeof(Value)), 8));
  static constexpr int pack = smaller(pack_for(widest), +run);
  static constexpr int step = smaller(+run, 8);
  static constexpr index_t warp_elements = index_t{warp_size} * run;
  static constexpr index_t tile_elements = index_t{threads} * run;

  // Wider inputs are read in parts, or they would spill from the registers.
  using reading =
      tiling<warp_size, pack, run * widest <= run_bytes ? run / pack : power_of_two_within(128 / (widest * pack))>;
  using writing = tiling<warp_size, pack, smaller(run / pack, 4)>;

  // A gap after each run avoids bank conflicts.
  static constexpr int padded_run = run == 1 ? 1 : run + 1;
  static constexpr ARGAND_INLINE unsigned place_of(unsigned element) {
    return element / run * padded_run + element % run;
  }
};

/// Calls `visit(slots, values)` on each step of a thread's run.
template <class Shape, class Value, class Visit>
__device__ __forceinline__ void for_each_step(Value* run, Visit visit) {
#pragma unroll 2
  for (int k = 0; k < Shape::run; k += Shape::step) {
    visit(slots<1, Shape::step, 1, fit::whole>{k}, run + k);
  }
}

} // namespace argand::detail::gpu
