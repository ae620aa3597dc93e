// What a test needs to use the GPU.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <cuda_runtime.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace test {

/// Skips the test without a GPU, or fails it if ARGAND_REQUIRE_GPU is set. Call it before any assertion.
inline void require_gpu() {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess && count > 0) {
    return;
  }
  if (std::getenv("ARGAND_REQUIRE_GPU") != nullptr) { // NOLINT(concurrency-mt-unsafe): nothing sets a variable.
    FAIL("ARGAND_REQUIRE_GPU is set, and there is no GPU");
  }
  SKIP("there is no GPU");
}

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
  }
}

/// Waits for a kernel that was launched with <<<>>>.
inline void finish_kernel() {
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
}

inline std::size_t free_device_memory() {
  std::size_t free = 0;
  std::size_t total = 0;
  test::check(cudaMemGetInfo(&free, &total));
  return free;
}

class stream {
public:
  stream() { check(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking)); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { cudaStreamDestroy(handle_); }

  operator cudaStream_t() const { return handle_; }
  void wait() const { check(cudaStreamSynchronize(handle_)); }

private:
  cudaStream_t handle_ = nullptr;
};

/// The work that `record` queues on a stream. Only the executable is kept, so scratch has to outlive the graph.
class graph {
public:
  template <class Record> graph(cudaStream_t on, Record record) {
    cudaGraph_t captured = nullptr;
    check(cudaStreamBeginCapture(on, cudaStreamCaptureModeGlobal));
    record();
    check(cudaStreamEndCapture(on, &captured));
    check(cudaGraphInstantiateWithFlags(&executable_, captured, 0));
    check(cudaGraphDestroy(captured));
  }
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() { cudaGraphExecDestroy(executable_); }

  void launch(cudaStream_t on) const { check(cudaGraphLaunch(executable_, on)); }

private:
  cudaGraphExec_t executable_ = nullptr;
};

} // namespace test
