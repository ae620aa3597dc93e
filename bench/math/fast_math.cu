// Compiled with --use_fast_math.
#include "fast_math.hpp"
#include <math/on_device.hpp>

namespace math_test {

struct fast_math_build;

template <class R> std::vector<point<R>> on_device_with_fast_math(function f, const std::vector<arguments<R>>& at) {
  return on_device<argand::complex<R>, fast_math_build>(f, at);
}

template std::vector<point<float>> on_device_with_fast_math(function, const std::vector<arguments<float>>&);
template std::vector<point<double>> on_device_with_fast_math(function, const std::vector<arguments<double>>&);

} // namespace math_test
