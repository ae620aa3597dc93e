// Asking the L2 cache for memory.
#pragma once

#include <argand/backend/cuda/device/memory.hpp>
#include <argand/plan/read_ahead.hpp>

namespace argand::detail::gpu {

__device__ __forceinline__ void prefetch(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

/// Before sm_90 it does nothing.
__device__ __forceinline__ void ask_for_elements([[maybe_unused]] const read_ahead& plan,
                                                 [[maybe_unused]] std::uint64_t first,
                                                 [[maybe_unused]] unsigned elements) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  ARGAND_UNROLL
  for (const auto& array : plan.arrays) {
    if (array.element_bytes == 0) {
      break;
    }
    constexpr unsigned unit = widest_access;
    const auto address = address_of(array.first + first * array.element_bytes) / unit * unit;
    const unsigned size = divide_up(elements * array.element_bytes, +unit) * unit;
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address), "r"(size));
  }
#endif
}

/// Every thread calls it.
__device__ __forceinline__ void ask_for(const read_ahead& plan) {
  if (threadIdx.x == 0 && blockIdx.x < plan.end) {
    ask_for_elements(plan, (blockIdx.x + plan.distance) * plan.share >> read_ahead::fraction_bits,
                     static_cast<unsigned>(plan.share >> read_ahead::fraction_bits) + 1);
  }
}

} // namespace argand::detail::gpu
