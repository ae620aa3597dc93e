// A policy's stream. The only file that uses Thrust's CUDA internals.
#pragma once

#include <argand/backend/cuda/early_start.hpp>
#include <argand/source/buffer.hpp>

#include <thrust/system/cuda/execution_policy.h>

namespace argand::detail::gpu {

struct grid {
  index_t x;
  index_t y;
  std::size_t shared_bytes;
  grid(index_t blocks, index_t rows = 1, std::size_t shared = 0) : x(blocks), y(rows), shared_bytes(shared) {}
};

struct stream {
  cudaStream_t handle;
  bool waits; ///< False under par_nosync.

  template <class Policy> static stream of(Policy policy) {
    return {thrust::cuda_cub::stream(policy), thrust::cuda_cub::must_perform_optional_synchronization(policy)};
  }

  [[nodiscard]] bool is_capturing() const {
    if (handle == cudaStreamLegacy) {
      return false; // It cannot be captured, and asking takes 2% of a small call.
    }
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    check(cudaStreamIsCapturing(handle, &status), "argand: the stream is not usable");
    return status != cudaStreamCaptureStatusNone;
  }

  [[nodiscard]] cudaGraph_t captured_graph() const {
    cudaStreamCaptureStatus status{};
    cudaGraph_t graph = nullptr;
    check(cudaStreamGetCaptureInfo(handle, &status, nullptr, &graph), "argand: finding the graph under capture");
    check(status == cudaStreamCaptureStatusActive ? cudaSuccess : cudaErrorStreamCaptureInvalidated,
          "argand: the graph capture has already failed");
    return graph;
  }

  /// Refusing before any work is queued leaves the capture intact.
  void require_able_to_wait() const {
    if (is_capturing()) {
      refuse("this call waits, which a stream under graph capture cannot; use par_nosync, and the _into form of a "
             "reduction");
    }
  }

  void wait() const { check(cudaStreamSynchronize(handle), "argand: work on the stream failed"); }

  void wait_unless_nosync() const {
    if (waits) {
      wait();
    }
  }

  static void require_launchable(index_t blocks) {
    if (blocks > std::numeric_limits<int>::max()) {
      refuse("the work needs ", blocks, " thread blocks, and a launch is limited to 2^31 - 1");
    }
  }

  /// Unlike <<<>>> with cudaGetLastError, this reports no error that the caller's earlier calls left behind.
  template <class... Parameters>
  void launch(void (*kernel)(Parameters...), grid blocks, int threads,
              const typename identity<Parameters>::type&... arguments) const {
    require_launchable(blocks.x);
    constexpr std::size_t shared_without_asking = 44 << 10;
    if (blocks.shared_bytes > shared_without_asking) {
      check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 static_cast<int>(blocks.shared_bytes)),
            "argand: asking for shared memory");
    }
    const auto* const function = reinterpret<const void*>(kernel);
    cudaLaunchAttribute early_start{};
    early_start.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early_start.val.programmaticStreamSerializationAllowed = 1;
    // In a graph it would make a special edge, for which the caller's cudaGraphGetEdges may fail.
    const bool starts_early = (waits || !is_capturing()) && awaits_earlier_kernels(function);
    const cudaLaunchConfig_t configuration{dim3(static_cast<unsigned>(blocks.x), static_cast<unsigned>(blocks.y)),
                                           dim3(static_cast<unsigned>(threads)),
                                           blocks.shared_bytes,
                                           handle,
                                           &early_start,
                                           starts_early ? 1U : 0U};
    void* addresses[] = {const_cast<void*>(static_cast<const void*>(&arguments))...};
    check(cudaLaunchKernelExC(&configuration, function, addresses), "argand: the kernel could not be launched");
  }
};

/// While it lives, this thread may allocate and query although some stream is under capture.
class relaxed_capture {
public:
  relaxed_capture() { check(cudaThreadExchangeStreamCaptureMode(&mode_), "argand: setting the capture mode"); }
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;
  ~relaxed_capture() { cudaThreadExchangeStreamCaptureMode(&mode_); }

private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

} // namespace argand::detail::gpu
