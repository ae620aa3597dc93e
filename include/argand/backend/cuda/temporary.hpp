// Device memory that is too large to cache, allocated and freed in stream order.
#pragma once

#include <argand/backend/cuda/stream.hpp>

namespace argand::detail::gpu {

class temporary {
public:
  temporary(const stream& on, index_t size) : stream_(on.handle) {
    check(cudaMallocAsync(&bytes_, static_cast<std::size_t>(size), stream_), "argand: allocating temporary memory");
  }
  temporary(const temporary&) = delete;
  temporary& operator=(const temporary&) = delete;
  ~temporary() { cudaFreeAsync(bytes_, stream_); }

  [[nodiscard]] char* bytes() const { return bytes_; }

private:
  cudaStream_t stream_;
  char* bytes_ = nullptr;
};

} // namespace argand::detail::gpu
