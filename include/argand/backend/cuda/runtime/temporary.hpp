// Device memory that is too large to cache.
#pragma once

#include <argand/backend/cuda/runtime/stream.hpp>

#include <thrust/memory.h>

#include <memory>

namespace argand::detail::gpu {

/// Allocated and freed in stream order, so nothing waits and a graph can capture it. A device with no memory pools
/// cannot do that, and waits.
inline std::shared_ptr<char> allocate_on(const stream& on, index_t size) {
  constexpr const char* what = "argand: allocating temporary memory";
  char* bytes = nullptr;
  if (device_attribute(cudaDevAttrMemoryPoolsSupported) != 0) {
    check(cudaMallocAsync(&bytes, static_cast<std::size_t>(size), on.handle), what);
    return {bytes, [handle = on.handle](char* memory) { cudaFreeAsync(memory, handle); }};
  }
  if (on.is_capturing()) {
    refuse("this call needs temporary memory, which a graph cannot have on a device with no memory pools");
  }
  check(cudaMalloc(&bytes, static_cast<std::size_t>(size)), what);
  return {bytes, [handle = on.handle](char* memory) {
            cudaStreamSynchronize(handle);
            cudaFree(memory);
          }};
}

/// From the policy's allocator, for a call that waits. It is returned once the stream is idle, after an error too.
template <class Policy> std::shared_ptr<char> allocate_from(Policy& policy, const stream& on, index_t size) {
  const auto block = thrust::get_temporary_buffer<char>(policy, size);
  return {thrust::raw_pointer_cast(block.first), [&policy, block, handle = on.handle](char* /*memory*/) {
            // Thrust's allocator throws if the context has failed, and the context then frees the memory.
            if (cudaStreamSynchronize(handle) == cudaSuccess) {
              thrust::return_temporary_buffer(policy, block.first, block.second);
            }
          }};
}

} // namespace argand::detail::gpu
