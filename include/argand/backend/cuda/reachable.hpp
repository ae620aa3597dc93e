// Refusing memory that a kernel would fault on, while the context is still usable.
#pragma once

#include <argand/backend/cuda/context.hpp>
#include <argand/source/buffer.hpp>

namespace argand::detail::gpu {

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

/// Looks at the first and the last byte. An overrun that ends inside another allocation goes unseen.
inline void require_reachable(const buffer& memory) {
  require_usable(memory);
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
