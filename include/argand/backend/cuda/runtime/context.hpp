// Which CUDA context is current, and what its device can do.
#pragma once

#include <argand/backend/cuda/runtime/error.hpp>

#include <cstring>

namespace argand::detail::gpu {

/// A driver function through the runtime, so that programs need not link the driver library.
template <class Function> Function* driver_function(const char* name) {
  void* address = nullptr;
#if CUDART_VERSION >= 12050
  constexpr unsigned oldest_driver = 12000;
  check(cudaGetDriverEntryPointByVersion(name, &address, oldest_driver, cudaEnableDefault), name);
#else
  check(cudaGetDriverEntryPoint(name, &address, cudaEnableDefault), name);
#endif
  check(address == nullptr ? cudaErrorInsufficientDriver : cudaSuccess, name);
  Function* function = nullptr;
  std::memcpy(static_cast<void*>(&function), static_cast<const void*>(&address), sizeof function);
  return function;
}

struct context {
  CUcontext handle = nullptr;
  unsigned long long id = 0; ///< Never reused, although the handle is after cudaDeviceReset.

  /// Call it after a runtime call on a stream, which makes the device's context current.
  static context current() {
    static auto* const get_current = driver_function<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
    static auto* const get_id = driver_function<decltype(cuCtxGetId)>("cuCtxGetId");
    context result;
    const bool known = get_current(&result.handle) == CUDA_SUCCESS && get_id(result.handle, &result.id) == CUDA_SUCCESS;
    check(known ? cudaSuccess : cudaErrorDeviceUninitialized, "argand: the thread has no usable CUDA context");
    return result;
  }
};

inline CUdevice device_of(CUcontext owner) {
  static auto* const push = driver_function<decltype(cuCtxPushCurrent)>("cuCtxPushCurrent");
  static auto* const pop = driver_function<decltype(cuCtxPopCurrent)>("cuCtxPopCurrent");
  static auto* const get_device = driver_function<CUresult(CUdevice*)>("cuCtxGetDevice");
  constexpr const char* what = "argand: finding a context's device";
  CUdevice device = 0;
  check(push(owner), what);
  const CUresult status = get_device(&device);
  check(pop(&owner), what);
  check(status, what);
  return device;
}

inline int device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  check(cudaGetDevice(&device), "argand: finding the current device");
  check(cudaDeviceGetAttribute(&value, attribute, device), "argand: reading a device attribute");
  return value;
}

} // namespace argand::detail::gpu
