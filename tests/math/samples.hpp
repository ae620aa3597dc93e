// Arguments that look for the worst error.
#pragma once

#include "functions.hpp"

#include <cstdint>
#include <vector>

namespace math_test {

template <class R> struct point {
  R re;
  R im;
};

template <class R> struct arguments {
  point<R> z;
  point<R> w;
};

/// Finite arguments over the whole exponent range, and dense ones beside the axes, the unit circle, the branch
/// points, the poles and each threshold in the library. One seed always gives the same ones.
template <class R> std::vector<arguments<R>> samples(function f, std::size_t count, std::uint64_t seed);

/// Every combination of zeros, infinities, NaN and a few finite values, with both signs, in the parts that f reads.
template <class R> std::vector<arguments<R>> special_values(function f);

} // namespace math_test
