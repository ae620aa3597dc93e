// Programmatic dependent launch: a kernel starts without waiting for the one before it, and waits on the device
// instead. That saves half a microsecond on an idle stream, and more behind another kernel.
#pragma once

#include <argand/backend/cuda/context.hpp>
#include <argand/scalar/pointer_cast.hpp>

namespace argand::detail::gpu {

/// Every kernel begins with this, before it touches memory.
__device__ __forceinline__ void await_earlier_kernels() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// Whether the code that this device runs for the kernel has that wait. Code compiled for an older GPU has not,
/// whichever GPU runs it. The query takes as long as an early start saves, so each thread remembers some answers.
inline bool awaits_earlier_kernels(const void* kernel) {
  struct answer {
    const void* kernel;
    int device;
    bool awaits;
  };
  constexpr unsigned remembered = 127;
  thread_local answer recent[remembered]{};
  answer& known = recent[address_of(kernel) % remembered];
  const int device = current_device();
  if (known.kernel != kernel || known.device != device) {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel), "argand: the kernel could not be loaded");
    known = {kernel, device, attributes.ptxVersion >= 90};
  }
  return known.awaits;
}

} // namespace argand::detail::gpu
