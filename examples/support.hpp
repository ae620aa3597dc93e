// What the examples would otherwise each repeat.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace example {

using std::int64_t;

/// For the status codes of CUDA, cuBLAS, cuFFT and NVRTC, in all of which success is 0.
template <class Status> void check(Status status) {
  if (status != Status{}) {
    throw std::runtime_error("a CUDA call failed with status " + std::to_string(status));
  }
}

/// A raw cudaMalloc'd buffer that frees itself.
template <class T> class buffer {
public:
  explicit buffer(int64_t n) {
    T* raw = nullptr;
    check(cudaMalloc(&raw, static_cast<std::size_t>(n) * sizeof(T)));
    memory_.reset(raw, cudaFree);
  }
  T* get() const { return memory_.get(); }

private:
  std::shared_ptr<T> memory_;
};

template <class T> std::vector<T> download(const T* first, int64_t n) {
  std::vector<T> values(static_cast<std::size_t>(n));
  check(cudaMemcpy(values.data(), first, values.size() * sizeof(T), cudaMemcpyDefault));
  return values;
}

inline std::shared_ptr<CUstream_st> make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreate(&stream));
  return {stream, cudaStreamDestroy};
}

/// A number in [0, 1) that depends on nothing but the seed and the index.
__host__ __device__ inline double uniform(std::uint64_t seed, int64_t index) {
  std::uint64_t bits = (seed << 40U) + static_cast<std::uint64_t>(index) + 1;
  for (int round = 0; round < 3; ++round) {
    bits *= 0xd6e8feb86659fd93ULL;
    bits ^= bits >> 32U;
  }
  return static_cast<double>(bits >> 11U) * 0x1p-53;
}

/// A program's exit status: 0 if `run` returns true.
template <class Run> int status_of(Run run) noexcept {
  try {
    return run() ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

} // namespace example
