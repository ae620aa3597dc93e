// CUDA errors as exceptions.
#pragma once

#include <argand/backend/cuda/runtime/build.hpp>

#include <cuda.h>
#include <cuda_runtime.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

namespace argand::detail::gpu {

/// Throws thrust::system_error, and clears the runtime's last error so that it does not surface a second time.
inline void check(cudaError_t status, const char* what) {
  if (status != cudaSuccess) {
    cudaGetLastError();
    throw thrust::system_error(status, thrust::cuda_category(), what);
  }
}

/// The driver numbers its errors as the runtime does.
inline void check(CUresult status, const char* what) { check(static_cast<cudaError_t>(status), what); }

} // namespace argand::detail::gpu
