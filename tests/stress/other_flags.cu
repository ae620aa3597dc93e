#include "other_flags.hpp"

#include <argand/algorithm/transform.hpp>

namespace {

// A type of this file's own, so that the linker cannot take the kernel from another.
struct same {
  __device__ cuComplex operator()(cuComplex z) const { return z; }
};

} // namespace

void copy_with_other_flags(const cuComplex* x, std::int64_t n, cuComplex* out) {
  argand::transform(thrust::cuda::par_nosync.on(nullptr), x, x + n, out, same{});
}
