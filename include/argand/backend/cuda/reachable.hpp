// Refusing memory that a kernel would fault on, while the context is still usable.
#pragma once

#include <argand/backend/cuda/context.hpp>
#include <argand/backend/cuda/stream.hpp>

#include <algorithm>
#include <vector>

namespace argand::detail::gpu {

/// The usual case in one cheap query: the range lies inside one allocation that the current context maps. A pool's or
/// virtual memory has several mappings, and may be reserved beyond them, so there the last byte takes another query.
inline bool is_inside_allocation(const buffer& memory) {
  static auto* const query = driver_function<decltype(cuPointerGetAttributes)>("cuPointerGetAttributes");
  CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                 CU_POINTER_ATTRIBUTE_RANGE_SIZE, CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR,
                                 CU_POINTER_ATTRIBUTE_MAPPING_SIZE};
  const CUdeviceptr address = address_of(memory.data);
  CUdeviceptr on_device = 0;
  struct {
    CUdeviceptr start;
    std::size_t size;
  } reserved{}, mapped{};
  void* answers[] = {&on_device, &reserved.start, &reserved.size, &mapped.start, &mapped.size};
  return query(5, asked, answers, address) == CUDA_SUCCESS && on_device == address &&
         memory.lies_within(reserved.start, reserved.size) &&
         (memory.lies_within(mapped.start, mapped.size) ||
          (memory.bytes > 1 && is_inside_allocation(memory.last_byte())));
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

/// What cudaMallocAsync gives under capture has no mapping before the graph runs, and only the graph knows of it.
inline bool is_allocated_by_capture(const stream& on, const buffer& memory) {
  cudaGraph_t graph = on.captured_graph();
  constexpr const char* what = "argand: reading the graph under capture";
  std::size_t count = 0;
  check(cudaGraphGetNodes(graph, nullptr, &count), what);
  std::vector<cudaGraphNode_t> nodes(count + 1);
  count = nodes.size();
  check(cudaGraphGetNodes(graph, nodes.data(), &count), what);
  nodes.resize(count);
  return std::any_of(nodes.rbegin(), nodes.rend(), [&](cudaGraphNode_t node) {
    cudaGraphNodeType type{};
    cudaMemAllocNodeParams allocation{};
    check(cudaGraphNodeGetType(node, &type), what);
    if (type == cudaGraphNodeTypeMemAlloc) {
      check(cudaGraphMemAllocNodeGetParams(node, &allocation), what);
    }
    return memory.lies_within(address_of(allocation.dptr), allocation.bytesize);
  });
}

/// A range may span several mappings, so an overrun that ends inside another allocation goes unseen.
inline void require_reachable(const stream& on, const buffer& memory) {
  require_usable(memory);
  const bool capturing = on.is_capturing(); // On a new thread no pointer would be found before this.
  if (is_inside_allocation(memory) || (capturing && is_allocated_by_capture(on, memory))) {
    return;
  }
  if (!is_reachable(memory.data)) {
    refuse("the current device cannot reach ", memory.data,
           ", which is pageable host memory, freed, or on another device; use device, managed or pinned memory, or a "
           "host policy");
  }
  if (memory.bytes > memory.element_bytes && !is_reachable(memory.last_byte().data)) {
    refuse("the range of ", memory.bytes, " bytes at ", memory.data, " runs past the end of its allocation");
  }
}

} // namespace argand::detail::gpu
