// Under -rdc=true the device linker checks a kernel's limit on registers against each function that it calls.
#include <tensor/shapes.hpp>

#include <thrust/iterator/transform_iterator.h>

#ifndef BUILD_NAME
#define BUILD_NAME ""
#endif

/// Its argument, by way of more registers than a kernel with several resident blocks may have.
__device__ __noinline__ float roundabout(float x) {
  constexpr int count = 160;
  float terms[count];
#pragma unroll
  for (int i = 0; i < count; ++i) {
    terms[i] = x + static_cast<float>(i);
  }
  for (int round = 0; round < static_cast<int>(x) - 100; ++round) {
#pragma unroll
    for (int i = 0; i < count; ++i) {
      terms[i] = terms[i] * terms[(i + 7) % count] + x;
    }
  }
  return terms[0];
}

namespace {

struct calls_far {
  __device__ float operator()(float x) const { return roundabout(x); }
};

} // namespace

TEST_CASE("relocatable kernels call a function that takes many registers" BUILD_NAME) {
  const auto policy = test::device::policy();
  constexpr int n = 3000000;
  const test::array<test::device, float> x(std::vector<float>(n, 2));
  const test::array<test::device, float> out(n);
  argand::transform_inclusive_scan(policy, x.begin(), x.end(), out.begin(), calls_far{});
  CHECK(first_wrong(out.read(), [](size_t i) { return wide(2 * (i + 1)); }) == -1);
  CHECK(argand::transform_reduce(policy, x.begin(), x.end(), calls_far{}, 0, argand::exact) == 2 * n);

  const auto values = thrust::make_transform_iterator(x.begin(), calls_far{});
  const test::array<test::device, int> zeros{std::vector<int>(n)};
  const test::array<test::device, float> bin(std::vector<float>(1));
  argand::scatter_add(policy, values, values + n, zeros.begin(), bin.begin(), bin.end());
  argand::scatter_add_atomic(policy, values, values + n, zeros.begin(), bin.begin(), bin.end());
  CHECK(bin.read()[0] == 4 * n);
  argand::transform_reduce_axis(policy, row_major(x.begin(), 1, n), 1, row_major(bin.begin(), 1), calls_far{});
  CHECK(bin.read()[0] == 2 * n);
}
