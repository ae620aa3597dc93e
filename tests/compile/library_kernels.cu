// The library's own kernels for cuComplex, reached through wrapped pointers. ptx.cpp reads them.
#include <argand/algorithm.hpp>

#include <thrust/device_ptr.h>

namespace {

struct sum_of_three {
  template <class Tuple> __device__ cuComplex operator()(const Tuple& t) const {
    return argand::fma(thrust::get<0>(t), thrust::get<1>(t), thrust::get<2>(t));
  }
};

} // namespace

float use_kernels(thrust::device_ptr<cuComplex> x, thrust::device_ptr<cuComplex> y, int n) {
  const auto zip = thrust::make_zip_iterator(thrust::make_tuple(x, y, y + n));
  argand::transform(zip, zip + n, y, sum_of_three{});
  argand::phase_ramp(x, x + n, 0, 0.1);
  argand::axpby(x, x + n, y, 0.5, cuDoubleComplex{1, 2});
  argand::inclusive_scan(x, x + n, y);
  return argand::dotc(x, x + n, y).x + argand::nrm2(x, argand::max_element(x, x + n));
}
