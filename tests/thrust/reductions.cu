#include "access.hpp"

#include <argand/scalar.hpp>

#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/inner_product.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <numeric>

namespace {

using test::wide;
using test::widen;

constexpr int n = 3000;

} // namespace

TEST_EVERY_ACCESS("Thrust's reductions") {
  TestType::require();
  using Z = typename TestType::value_type;
  const auto values = test::small_integers<Z>(n);
  const auto exact = widen(values);
  const wide sum = std::accumulate(exact.begin(), exact.end(), wide{});
  const TestType x(values);
  const TestType same(values);
  CHECK(widen(THRUST_CALL(reduce, x.begin(), x.end())) == sum);
  CHECK(widen(THRUST_CALL(reduce, x.begin(), x.end(), Z{1, 2})) == sum + wide(1, 2));
  CHECK(widen(THRUST_CALL(transform_reduce, x.begin(), x.end(), thrust::negate<Z>{}, Z{}, thrust::plus<Z>{})) == -sum);
  CHECK(widen(THRUST_CALL(inner_product, x.begin(), x.end(), same.begin(), Z{})) ==
        std::inner_product(exact.begin(), exact.end(), exact.begin(), wide{}));
  CHECK(THRUST_CALL(count, x.begin(), x.end(), Z{1, 2}) == std::count(exact.begin(), exact.end(), wide(1, 2)));
  CHECK(THRUST_CALL(equal, x.begin(), x.end(), same.begin()));
  CHECK(!THRUST_CALL(equal, x.begin() + 1, x.end(), same.begin()));
}

TEST_EVERY_ACCESS("Thrust's scans") {
  TestType::require();
  using Z = typename TestType::value_type;
  const auto values = test::small_integers<Z>(n);
  auto sums = widen(values);
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  const TestType x(values);
  const TestType out(values);
  THRUST_CALL(inclusive_scan, x.begin(), x.end(), out.begin());
  CHECK(widen(out.read()) == sums);
  THRUST_CALL(exclusive_scan, x.begin(), x.end(), out.begin());
  CHECK(test::first_wrong(out.read(), [&](std::size_t i) { return sums[i] - widen(values[i]); }) == -1);
}

TEST_EVERY_ACCESS("thrust::reduce_by_key and sort") {
  TestType::require();
  using Z = typename TestType::value_type;
  const TestType keys(std::vector<Z>{{1, 1}, {1, 1}, {1, 2}, {0, 0}, {0, 0}});
  const TestType x(std::vector<Z>{{5, 6}, {1, 2}, {-7, 8}, {3, 4}, {0, 1}});
  const TestType unique(std::vector<Z>(3));
  const TestType sums(std::vector<Z>(3));
  THRUST_CALL(reduce_by_key, keys.begin(), keys.end(), x.begin(), unique.begin(), sums.begin());
  CHECK(widen(unique.read()) == std::vector<wide>{{1, 1}, {1, 2}, {0, 0}});
  CHECK(widen(sums.read()) == std::vector<wide>{{6, 8}, {-7, 8}, {3, 5}});
  THRUST_CALL(sort, x.begin(), x.end(), argand::op::less_abs{});
  CHECK(widen(x.read()) == std::vector<wide>{{0, 1}, {1, 2}, {3, 4}, {5, 6}, {-7, 8}});
}
