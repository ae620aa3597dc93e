#include <harness/device.hpp>

#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

#include <stdexcept>

namespace bench {
namespace {

template <class T> T* allocated(std::size_t count) {
  T* memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(T)));
  return memory;
}

template <class R> struct uniform_part {
  std::uint64_t seed;
  __host__ __device__ R operator()(std::uint64_t i) const {
    std::uint64_t bits = i + seed;
    for (int round = 0; round < 3; ++round) {
      bits *= 0xd6e8feb86659fd93ULL;
      bits ^= bits >> 32U;
    }
    return static_cast<R>(static_cast<double>(static_cast<std::int64_t>(bits)) * 0x1p-61);
  }
};

template <class Z> Z* random_array(std::uint64_t seed) {
  using R = decltype(Z::x);
  constexpr std::size_t parts = 2 * (most_elements + (1 << 20));
  R* const memory = allocated<R>(parts);
  thrust::tabulate(thrust::device, memory, memory + parts, uniform_part<R>{seed << 40U});
  return reinterpret_cast<Z*>(memory);
}

template <int Which> void* writable() {
  static void* const memory = random_array<cuDoubleComplex>(4 + Which);
  return memory;
}

cublasHandle_t new_handle(cublasPointerMode_t mode) {
  constexpr std::size_t workspace_bytes = std::size_t{32} << 20;
  cublasHandle_t handle = nullptr;
  check(cublasCreate(&handle));
  check(cublasSetStream(handle, stream()));
  check(cublasSetWorkspace(handle, allocated<char>(workspace_bytes), workspace_bytes));
  check(cublasSetPointerMode(handle, mode));
  return handle;
}

} // namespace

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw std::runtime_error(cublasGetStatusString(status));
  }
}

cudaStream_t stream() {
  static auto* const shared = [] {
    cudaStream_t created = nullptr;
    check(cudaStreamCreate(&created));
    return created;
  }();
  return shared;
}

void wait() { check(cudaStreamSynchronize(stream())); }

template <class Z> arrays<Z> arrays_of() {
  static const arrays<Z> all{random_array<Z>(1),
                             random_array<Z>(2),
                             random_array<Z>(3),
                             static_cast<Z*>(writable<0>()),
                             static_cast<Z*>(writable<1>()),
                             static_cast<Z*>(writable<2>())};
  return all;
}
template arrays<cuComplex> arrays_of();
template arrays<cuDoubleComplex> arrays_of();

void* result_slot(call how) {
  constexpr std::size_t bytes = 256;
  static void* const on_device = allocated<char>(bytes);
  static void* const pinned = [] {
    void* memory = nullptr;
    check(cudaMallocHost(&memory, bytes));
    return memory;
  }();
  return how.waits ? pinned : on_device;
}

char* peer_scratch() {
  static char* const memory = allocated<char>(peer_scratch_bytes);
  return memory;
}

char* arena::allocate(std::ptrdiff_t bytes) {
  char* const part = peer_scratch() + used_;
  used_ += (static_cast<std::size_t>(bytes) + 255) / 256 * 256;
  check(used_ <= peer_scratch_bytes ? cudaSuccess : cudaErrorMemoryAllocation);
  return part;
}

cublasHandle_t blas(cublasPointerMode_t mode) {
  static auto* const host_scalars = new_handle(CUBLAS_POINTER_MODE_HOST);
  static auto* const device_scalars = new_handle(CUBLAS_POINTER_MODE_DEVICE);
  return mode == CUBLAS_POINTER_MODE_HOST ? host_scalars : device_scalars;
}

} // namespace bench
