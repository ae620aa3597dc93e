// A call that needs no memory of the caller's.
#pragma once

#include <argand/algorithm/reduce.hpp>

#include <thrust/iterator/constant_iterator.h>

static bool sums_right() {
  constexpr int n = 1000000;
  const thrust::constant_iterator<cuComplex> values(cuComplex{1, 2});
  return argand::op::equal_to{}(argand::reduce(thrust::device, values, values + n), cuComplex{n, 2 * n});
}
