// Refusing memory that a kernel would fault on, while the context is still usable.
#pragma once

#include <argand/backend/cuda/context.hpp>
#include <argand/source/buffer.hpp>

namespace argand::detail::gpu {

/// The usual case in one cheap query: the range lies inside one allocation that the current context maps.
inline bool is_inside_allocation(const buffer& memory) {
  static auto* const query = driver_function<decltype(cuPointerGetAttributes)>("cuPointerGetAttributes");
  CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                 CU_POINTER_ATTRIBUTE_RANGE_SIZE};
  const CUdeviceptr address = address_of(memory.data);
  CUdeviceptr mapped = 0;
  CUdeviceptr start = 0;
  std::size_t size = 0;
  void* answers[] = {&mapped, &start, &size};
  return query(3, asked, answers, address) == CUDA_SUCCESS && mapped == address &&
         address - start + static_cast<std::size_t>(memory.bytes) <= size;
}

inline cudaPointerAttributes attributes_of(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address), "argand: looking up a pointer");
  return attributes;
}

inline bool is_reachable(const void* address) {
  const cudaPointerAttributes attributes = attributes_of(address);
  if (attributes.type != cudaMemoryTypeUnregistered) {
    return attributes.devicePointer == address;
  }
  return device_attribute(cudaDevAttrPageableMemoryAccess) != 0;
}

/// A range may span several mappings, so an overrun that ends inside another allocation goes unseen.
inline void require_reachable(const buffer& memory) {
  require_usable(memory);
  if (is_inside_allocation(memory)) {
    return;
  }
  // On a new thread no context is current yet, and no pointer would be found.
  cudaStreamCaptureStatus unused{};
  check(cudaStreamIsCapturing(cudaStreamPerThread, &unused), "argand: initialising the device");
  if (!is_reachable(memory.data)) {
    refuse("the current device cannot reach ", memory.data,
           ", which is pageable host memory, freed, or on another device; use device, managed or pinned memory, or a "
           "host policy");
  }
  if (memory.bytes > memory.element_bytes && !is_reachable(static_cast<const char*>(memory.data) + memory.bytes - 1)) {
    refuse("the range of ", memory.bytes, " bytes at ", memory.data, " runs past the end of its allocation");
  }
}

} // namespace argand::detail::gpu
