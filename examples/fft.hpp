// A batched in-place cuFFT plan on a stream.
#pragma once

#include "support.hpp"

#include <cufft.h>

namespace example {

class fft {
public:
  fft(std::vector<int> extents, int batch, cudaStream_t stream) {
    check(cufftPlanMany(&plan_, static_cast<int>(extents.size()), extents.data(), nullptr, 1, 0, nullptr, 1, 0,
                        CUFFT_C2C, batch));
    check(cufftSetStream(plan_, stream));
  }
  fft(const fft&) = delete;
  fft& operator=(const fft&) = delete;
  ~fft() { cufftDestroy(plan_); }

  void operator()(cuComplex* data, int direction) const { check(cufftExecC2C(plan_, data, data, direction)); }

private:
  cufftHandle plan_ = 0;
};

} // namespace example
