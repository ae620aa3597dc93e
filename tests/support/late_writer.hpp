// A kernel that lets the next one start at once, and writes a millisecond or so later.
#pragma once

#include <cuComplex.h>
#include <cuda_runtime.h>

#include <cstdint>

namespace test {

void write_late(cudaStream_t stream, cuComplex* x, std::int64_t n, cuComplex value);

} // namespace test
