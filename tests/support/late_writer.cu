#include "late_writer.hpp"

namespace {

__global__ void write_after_a_while(cuComplex* x, std::int64_t n, cuComplex value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
  for (const long long start = clock64(); clock64() - start < 2000000;) {
  }
  for (std::int64_t i = threadIdx.x; i < n; i += blockDim.x) {
    x[i] = value;
  }
}

} // namespace

void test::write_late(cudaStream_t stream, cuComplex* x, std::int64_t n, cuComplex value) {
  write_after_a_while<<<1, 256, 0, stream>>>(x, n, value);
}
