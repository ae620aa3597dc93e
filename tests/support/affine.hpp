// An operator that does not commute.
#pragma once

#include <cuda_runtime_api.h>

namespace test {

/// x -> scale * x + shift.
struct affine {
  unsigned scale;
  unsigned shift;
};

struct composed {
  __host__ __device__ affine operator()(affine f, affine g) const {
    return {g.scale * f.scale, g.scale * f.shift + g.shift};
  }
};

} // namespace test
