// Refusing memory that a kernel would fault on, while the context is still usable.
#pragma once

#include <argand/backend/cuda/runtime/capture.hpp>

namespace argand::detail::gpu {

/// What the driver knows of an address. A pool's or virtual memory has several mappings, and may be reserved beyond
/// them. Both ranges are empty unless the current context maps the address.
struct allocation {
  address_range reserved;
  address_range mapped;

  static allocation around(std::uintptr_t address) {
    static auto* const query = driver_function<decltype(cuPointerGetAttributes)>("cuPointerGetAttributes");
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                   CU_POINTER_ATTRIBUTE_RANGE_SIZE, CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR,
                                   CU_POINTER_ATTRIBUTE_MAPPING_SIZE};
    CUdeviceptr on_device = 0;
    allocation found;
    void* answers[] = {&on_device, &found.reserved.start, &found.reserved.size, &found.mapped.start,
                       &found.mapped.size};
    return query(5, asked, answers, address) == CUDA_SUCCESS && on_device == address ? found : allocation{};
  }
};

/// The usual case in one cheap query. With several mappings, the last byte takes another.
inline bool is_inside_allocation(const buffer& memory) {
  const auto [reserved, mapped] = allocation::around(address_of(memory.data));
  return memory.lies_within(reserved) &&
         (memory.lies_within(mapped) || (memory.bytes > 1 && is_inside_allocation(memory.last_byte())));
}

/// What cudaMallocAsync gave around the address in the stream's capture, or an empty range.
inline address_range allocated_by_capture(const stream& on, std::uintptr_t address) {
  if (!on.is_capturing()) {
    return {};
  }
  const capture_point point(on.handle);
  return capture::at(point).allocation_of(point, address);
}

/// Whether indexing from one address could lead to the other.
inline bool may_share_allocation(const stream& on, std::uintptr_t a, std::uintptr_t b) {
  const auto around = [&](std::uintptr_t address) {
    const address_range reserved = allocation::around(address).reserved;
    return reserved.size > 0 ? reserved : allocated_by_capture(on, address);
  };
  const address_range of_a = around(a);
  return of_a.holds(b) || of_a.size == 0 || around(b).size == 0;
}

enum class memory_kind { unreachable, host, device };

inline memory_kind kind_of(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address), "argand: looking up a pointer");
  if (attributes.type == cudaMemoryTypeUnregistered) {
    return device_attribute(cudaDevAttrPageableMemoryAccess) != 0 ? memory_kind::host : memory_kind::unreachable;
  }
  const memory_kind kind = attributes.type == cudaMemoryTypeHost ? memory_kind::host : memory_kind::device;
  return attributes.devicePointer == address ? kind : memory_kind::unreachable;
}

/// A range may span several mappings, so an overrun that ends inside another allocation goes unseen.
inline void require_reachable(const stream& on, const buffer& memory) {
  require_usable(memory);
  static_cast<void>(on.current_context()); // On a new thread no pointer would be found before this.
  if (is_inside_allocation(memory) || memory.lies_within(allocated_by_capture(on, address_of(memory.data)))) {
    return;
  }
  const memory_kind kind = kind_of(memory.data);
  if (kind == memory_kind::unreachable) {
    refuse("the current device cannot reach ", memory.data,
           ", which is pageable host memory, freed, or on another device; use device, managed or pinned memory, or a "
           "host policy");
  }
  // Where the device reaches pageable memory, any address passes for that. But no array is partly on the device.
  if (kind_of(memory.last_byte().data) != kind) {
    refuse("the range of ", memory.bytes, " bytes at ", memory.data, " runs past the end of its allocation");
  }
}

} // namespace argand::detail::gpu
