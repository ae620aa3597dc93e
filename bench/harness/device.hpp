// The memory, the stream and the handle that all rows share.
#pragma once

#include <harness/row.hpp>

#include <cublas_v2.h>

namespace bench {

void check(cudaError_t status);
void check(cublasStatus_t status);

/// Every contender runs on it. It is a blocking stream, so it follows what a row sets up on the default one.
cudaStream_t stream();
void wait();

/// Device arrays of a little over `most_elements`. `x`, `y` and `z` have parts uniform in [-4, 4) and must stay as they
/// are. `out` and the `spare`s are the same memory for both precisions.
template <class Z> struct arrays {
  const Z* x;
  const Z* y;
  const Z* z;
  Z* out;
  Z* spare;
  Z* second_spare;
};
template <class Z> arrays<Z> arrays_of();

/// Room for a few numbers: pinned for a call that waits, and on the device otherwise.
void* result_slot(call how);

/// Device memory for a peer's scratch, allocated beforehand.
char* peer_scratch();
inline constexpr std::size_t peer_scratch_bytes = std::size_t{8} << 30;

/// An allocator for Thrust's policies that hands out parts of `peer_scratch`. One lives at a time.
class arena {
public:
  using value_type = char;
  char* allocate(std::ptrdiff_t bytes);
  static void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}
  template <class T> T* take(index_t count) { return reinterpret_cast<T*>(allocate(count * index_t{sizeof(T)})); }

private:
  std::size_t used_ = 0;
};

/// A handle on `stream()`, with its workspace allocated beforehand.
cublasHandle_t blas(cublasPointerMode_t mode = CUBLAS_POINTER_MODE_HOST);

} // namespace bench
