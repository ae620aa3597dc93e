#include "older_gpu.hpp"

#include <argand/algorithm/transform.hpp>

namespace {

// A type of this file's own, so that the linker cannot take the kernel from another.
struct same {
  __device__ cuComplex operator()(cuComplex z) const { return z; }
};

} // namespace

void copy_for_an_older_gpu(const cuComplex* x, std::int64_t n, cuComplex* out) {
  argand::transform(thrust::device, x, x + n, out, same{});
}
