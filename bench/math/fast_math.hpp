// argand's results on the GPU, from a file that is compiled with --use_fast_math.
#pragma once

#include <math/samples.hpp>

namespace math_test {

template <class R> std::vector<point<R>> on_device_with_fast_math(function f, const std::vector<arguments<R>>& at);

} // namespace math_test
