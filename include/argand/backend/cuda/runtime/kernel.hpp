// Kernels as the driver knows them. A launch through the runtime looks its kernel up each time, at a cost that grows
// with the length of the kernel's name: up to half a microsecond for these templates.
#pragma once

#include <argand/backend/cuda/runtime/context.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

// A kernel is known only to the runtime of the shared library that holds it, so each keeps its own copy of these.
#define ARGAND_NOT_EXPORTED __attribute__((visibility("hidden")))

namespace argand::detail::gpu {

/// Every kernel begins with this, before it touches memory, because it may start before the one ahead of it has ended.
__device__ __forceinline__ void await_earlier_kernels() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

struct loaded_kernel {
  CUfunction handle;
  bool awaits_earlier_kernels; ///< Code compiled for a GPU before sm_90 does not, whichever GPU runs it.
  std::size_t shared_bytes;    ///< That a launch may ask for.
};

/// The kernel in a context, which must be current, with leave to ask for that much shared memory.
ARGAND_NOT_EXPORTED inline loaded_kernel loaded(const context& current, const void* kernel, std::size_t shared_bytes) {
  // Never destroyed, so that a static destructor can still make calls.
  static auto& guard = *new std::mutex;
  static auto& known = *new std::map<std::pair<unsigned long long, const void*>, loaded_kernel>;
  const auto key = std::make_pair(current.id, kernel);
  {
    const std::scoped_lock lock(guard);
    if (const auto found = known.find(key); found != known.end() && found->second.shared_bytes >= shared_bytes) {
      return found->second;
    }
  }
  // Loading can wait for the device, so it holds no lock.
  constexpr const char* what = "argand: the kernel could not be loaded";
  cudaFunction_t handle = nullptr;
  cudaFuncAttributes attributes{};
  check(cudaGetFuncBySymbol(&handle, kernel), what);
  check(cudaFuncGetAttributes(&attributes, kernel), what);
  // Exit handlers run newest first, so the handle is forgotten before the runtime unloads the kernel.
  const int status = std::atexit([] {
    const std::scoped_lock lock(guard);
    known.clear();
  });
  check(status == 0 ? cudaSuccess : cudaErrorCudartUnloading, what);
  // Link-time optimisation makes code for a newer architecture than the source was compiled for. So relocatable code
  // is known to wait only if it does on every architecture of the file.
  const bool awaits = architectures[0] >= 900 ||
                      (!is_relocatable && attributes.ptxVersion >= 90 &&
                       std::count(std::begin(architectures), std::end(architectures), 10 * attributes.ptxVersion) > 0);
  const std::scoped_lock lock(guard);
  loaded_kernel& entry =
      known
          .try_emplace(key,
                       loaded_kernel{handle, awaits, static_cast<std::size_t>(attributes.maxDynamicSharedSizeBytes)})
          .first->second;
  if (entry.shared_bytes < shared_bytes) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(shared_bytes)),
          "argand: asking for shared memory");
    entry.shared_bytes = shared_bytes;
  }
  return entry;
}

} // namespace argand::detail::gpu
