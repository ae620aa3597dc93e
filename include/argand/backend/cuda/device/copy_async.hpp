// Copies to shared memory that need no register. __pipeline_commit and __pipeline_wait_prior wait for them.
#pragma once

#include <argand/backend/cuda/device/memory.hpp>

#include <cuda_pipeline_primitives.h>

namespace argand::detail::gpu {

/// Through the L1 cache, which joins the pieces of a sector. __pipeline_memcpy_async would take 16 bytes around it.
template <int Bytes> __device__ __forceinline__ void copy_async(char* to_shared, const char* from) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (Bytes >= 4) {
    const auto to = static_cast<unsigned>(__cvta_generic_to_shared(to_shared));
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to), "l"(from), "n"(Bytes) : "memory");
  } else
#endif
  {
    *reinterpret<access_t<Bytes>*>(to_shared) = *reinterpret<const access_t<Bytes>*>(from);
  }
}

} // namespace argand::detail::gpu
