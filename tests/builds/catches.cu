// It is compiled twice, for different architectures, and Thrust's exception has another type in each.
#include <argand/algorithm/fill.hpp>

#ifndef CATCHES
#define CATCHES catches_in_this_file
#endif

/// `stream` makes any call fail.
bool CATCHES(cudaStream_t stream) {
  float value = 0;
  try {
    argand::fill(thrust::cuda::par.on(stream), &value, &value + 1, 1);
  } catch (const thrust::system_error&) {
    return true;
  }
  return false;
}
