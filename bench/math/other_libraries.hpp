// The libraries that argand is compared with on the GPU.
#pragma once

#include <math/functions.hpp>

#include <cuda/std/complex>
#include <thrust/complex.h>

namespace math_test {

template <class R> struct polar_form<thrust::complex<R>> {
  static ARGAND_INLINE thrust::complex<R> make(R radius, R angle) { return thrust::polar(radius, angle); }
};

template <class R> struct polar_form<cuda::std::complex<R>> {
  static ARGAND_INLINE cuda::std::complex<R> make(R radius, R angle) { return cuda::std::polar(radius, angle); }
};

} // namespace math_test
