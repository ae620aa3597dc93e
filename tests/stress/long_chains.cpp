// The error bound where one thread of the host adds 2^30 floats and more, each too small to change the sum's error.
#include <algorithm/common.hpp>

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

namespace {

constexpr float second = 4.5e-8F;

/// 1, then `second`, and then `rest` for ever.
auto terms(float rest) {
  return thrust::make_transform_iterator(thrust::counting_iterator<int64_t>(0), [rest](int64_t i) {
    const float after_first = i == 1 ? second : rest;
    return i == 0 ? 1 : after_first;
  });
}

long double error_of(float sum, int64_t n, float rest) {
  const long double exact = 1.0L + second + static_cast<long double>(n - 2) * rest;
  return std::abs(sum - exact) / (test::eps<float> * exact);
}

} // namespace

TEST_CASE("a host scatter of more than 2^30 floats to one bin") {
  constexpr int64_t n = (int64_t{1} << 30) + 1;
  constexpr float rest = 1.7e-15F;
  float bin = 0;
  const auto first = terms(rest);
  argand::scatter_add(thrust::host, first, first + n, thrust::constant_iterator<int, int64_t>(0), &bin, &bin + 1);
  CHECK(error_of(bin, n, rest) <= 4);
}

TEST_CASE("a host scan of 2^33 floats") {
  constexpr int64_t n = int64_t{1} << 33;
  constexpr float rest = 1.7e-15F / 16;
  float last = 0;
  const auto keep_last =
      thrust::make_transform_output_iterator(thrust::make_discard_iterator(), [&](float sum) { return last = sum; });
  const auto first = terms(rest);
  argand::inclusive_scan(thrust::host, first, first + n, keep_last);
  CHECK(error_of(last, n, rest) <= 4);
}
