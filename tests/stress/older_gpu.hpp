// A call that is compiled for sm_75 alone, so that the driver of a newer GPU translates it.
#pragma once

#include <cuComplex.h>

#include <cstdint>

void copy_for_an_older_gpu(const cuComplex* x, std::int64_t n, cuComplex* out);
