// Finding a block's tiles.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/backend/cuda/device/side.hpp>
#include <argand/plan/tile_planner.hpp>

namespace argand::detail::gpu {

/// The corners of some of a block's tiles, in shared memory. A thread finds each.
template <int Columns> struct tile_corners {
  static constexpr int most = 32;
  tile_corner<Columns> of[most];

  /// Every thread calls it. Finds up to `count` of the tiles from `first` on, `hop` apart, and returns how many exist.
  __device__ __forceinline__ int find(const tile_plan<Columns>& plan, unsigned first, unsigned hop, int count) {
    const unsigned tile = first + threadIdx.x * hop;
    const bool exists = thread_index() < count && tile < plan.tiles;
    if (exists) {
      of[thread_index()] = tile_corner<Columns>::of(plan, tile);
    }
    return __syncthreads_count(static_cast<int>(exists));
  }
};

} // namespace argand::detail::gpu
