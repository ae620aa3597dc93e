// The peer from the newest CCCL. It is a shared library, so that the two versions' symbols never meet.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace bench {

__attribute__((visibility("default"))) cudaError_t newest_cub_sum_rows(void* scratch, std::size_t bytes,
                                                                       const float2* in, float2* out, std::int64_t rows,
                                                                       int length);
__attribute__((visibility("default"))) cudaError_t newest_cub_sum_rows(void* scratch, std::size_t bytes,
                                                                       const double2* in, double2* out,
                                                                       std::int64_t rows, int length);

} // namespace bench
