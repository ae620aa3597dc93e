// A policy's stream. The only file that uses Thrust's CUDA internals.
#pragma once

#include <argand/backend/cuda/runtime/kernel.hpp>
#include <argand/core/buffer.hpp>

#include <thrust/system/cuda/execution_policy.h>

#include <optional>

namespace argand::detail::gpu {

struct grid {
  index_t x;
  std::size_t shared_bytes;
  grid(index_t blocks, std::size_t shared = 0) : x(blocks), shared_bytes(shared) {}
};

/// It lasts for one call.
struct stream {
  cudaStream_t handle;
  bool waits; ///< False under par_nosync.
  mutable std::optional<bool> known_capturing = std::nullopt;
  mutable std::optional<context> known_context = std::nullopt;

  template <class Policy> static stream of(Policy policy) {
    return {named(thrust::cuda_cub::stream(policy)), thrust::cuda_cub::must_perform_optional_synchronization(policy)};
  }

  /// Asking also makes the device's context current. It throws for the legacy stream while a blocking stream is under
  /// capture, where a launch would break that capture.
  [[nodiscard]] bool is_capturing() const {
    if (!known_capturing) {
      cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
      check(cudaStreamIsCapturing(handle, &status), "argand: the stream is not usable");
      known_capturing = status != cudaStreamCaptureStatusNone;
    }
    return *known_capturing;
  }

  [[nodiscard]] context current_context() const {
    if (!known_context) {
      static_cast<void>(is_capturing());
      known_context = context::current();
      require_device_of(known_context->handle);
    }
    return *known_context;
  }

  /// For the steps of a call that waits once, at its end.
  [[nodiscard]] stream without_waiting() const { return {handle, false, known_capturing, known_context}; }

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

  /// Unlike <<<>>> with cudaGetLastError, this reports no error that the caller's earlier calls left behind. It
  /// is inlined so that it stays in the shared library that holds the kernel.
  template <class... Parameters>
  __attribute__((always_inline)) void launch(void (*kernel)(Parameters...), grid blocks, int threads,
                                             const typename identity<Parameters>::type&... arguments) const {
    void* addresses[] = {const_cast<void*>(static_cast<const void*>(&arguments))...};
    launch_with(reinterpret<const void*>(kernel), blocks, threads, addresses);
  }

private:
  /// A stream may be of another context on the same device, such as a green one.
  void require_device_of(CUcontext current) const {
    static auto* const get_context = driver_function<decltype(cuStreamGetCtx)>("cuStreamGetCtx");
    CUcontext owner = nullptr;
    check(get_context(handle, &owner), "argand: the stream is not usable");
    if (owner != current && device_of(owner) != device_of(current)) {
      refuse("the stream is of another device than the current one; call cudaSetDevice first");
    }
  }

  /// What stream 0 means depends on how the caller's file is compiled, and the driver cannot know that.
  __attribute__((always_inline)) static cudaStream_t named(cudaStream_t given) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    return given != nullptr ? given : cudaStreamPerThread;
#else
    return given != nullptr ? given : cudaStreamLegacy;
#endif
  }

  ARGAND_NOT_EXPORTED void launch_with(const void* kernel, grid blocks, int threads, void** arguments) const {
    require_launchable(blocks.x);
    const loaded_kernel function = loaded(current_context(), kernel, blocks.shared_bytes);
    // Waiting on the device for the kernel ahead saves 0.4 us on an idle stream, and more on a busy one. In a graph
    // it would make a special edge, for which the caller's cudaGraphGetEdges fails.
    CUlaunchAttribute early_start{};
    early_start.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    early_start.value.programmaticStreamSerializationAllowed = 1;
    CUlaunchConfig configuration{};
    configuration.gridDimX = static_cast<unsigned>(blocks.x);
    configuration.blockDimX = static_cast<unsigned>(threads);
    configuration.gridDimY = configuration.gridDimZ = configuration.blockDimY = configuration.blockDimZ = 1;
    configuration.sharedMemBytes = static_cast<unsigned>(blocks.shared_bytes);
    configuration.hStream = handle;
    configuration.attrs = &early_start;
    configuration.numAttrs = function.awaits_earlier_kernels && !is_capturing() ? 1 : 0;
    static auto* const launch_kernel = driver_function<decltype(cuLaunchKernelEx)>("cuLaunchKernelEx");
    check(launch_kernel(&configuration, function.handle, arguments, nullptr),
          "argand: the kernel could not be launched");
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
