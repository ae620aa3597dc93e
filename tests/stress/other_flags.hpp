// A call on stream 0 that is compiled with per-thread default streams, and for sm_75 alone, so that the driver of a
// newer GPU translates it.
#pragma once

#include <cuComplex.h>

#include <cstdint>

void copy_with_other_flags(const cuComplex* x, std::int64_t n, cuComplex* out);
