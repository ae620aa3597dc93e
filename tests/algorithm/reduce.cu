#include "common.hpp"

namespace {

struct larger_real_part {
  __host__ __device__ c64 operator()(c64 a, c64 b) const { return a.x < b.x ? b : a; }
};

/// Not a number, and with no default constructor.
struct span {
  int low;
  int high;
  __host__ __device__ span(int least, int most) : low(least), high(most) {}
};
struct to_span {
  __host__ __device__ span operator()(int x) const { return {x, x}; }
  __host__ __device__ span operator()(span a, span b) const {
    return {a.low < b.low ? a.low : b.low, a.high < b.high ? b.high : a.high};
  }
};

template <class System, class Z> void check_every_length_and_alignment() {
  const auto policy = System::policy();
  for (const int64_t n : test::lengths_up_to(1 << 20)) {
    const auto a = test::random_values<Z>(n, 1, -0.2);
    const auto b = test::random_values<Z>(n, 2, -0.2);
    test::reference_sum sum;
    test::reference_sum dotc;
    for (size_t i = 0; i < a.size(); ++i) {
      sum.add(widen(a[i]));
      dotc.add(std::conj(widen(a[i])) * widen(b[i]));
    }
    const test::array<System, Z> y(b);
    const test::array<System, Z> stored(1, sizeof(argand::real_t<Z>));
    std::vector<Z> aligned;
    for (const size_t offset : offsets_of<Z>()) {
      CAPTURE(n, offset);
      const test::array<System, Z> x(a, offset);
      const std::vector<Z> results{argand::reduce(policy, x.begin(), x.end()),
                                   argand::dotc(policy, x.begin(), x.end(), y.begin())};
      aligned = offset == 0 ? results : aligned;
      REQUIRE(sum.error_of(results[0]) <= 4);
      REQUIRE(dotc.error_of(results[1]) <= 4);
      REQUIRE(test::same_bits(results, aligned));
      argand::reduce_into(policy, x.begin(), x.end(), stored.begin());
      REQUIRE(test::same_bits(stored.read()[0], results[0]));
    }
  }
}

} // namespace

TEST_ON_ALL_SYSTEMS("sums are accurate at every length, with the same bits at every alignment") {
  check_every_length_and_alignment<TestType, c64>();
  check_every_length_and_alignment<TestType, std::complex<double>>();
}

TEST_ON_ALL_SYSTEMS("the error of a sum does not grow with n") {
  const auto policy = TestType::policy();
  constexpr int64_t n = (1 << 24) + 5;
  const c64 z{0.1F, 0.3F};
  const test::array<TestType, c64> x(std::vector<c64>(n, z));
  const wide expected = widen(z) * wide(n);
  CHECK(std::abs(widen(argand::reduce(policy, x.begin(), x.end())) - expected) <= test::eps<c64> * std::abs(expected));
}

TEST_ON_ALL_SYSTEMS("a reduction is in the promotion of its values and its initial value") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> halves(std::vector<c64>(3, {0.5, 0.5}));
  const auto squares = argand::transform_reduce(policy, halves.begin(), halves.end(), op::norm{}, 0, thrust::plus<>{});
  STATIC_CHECK(std::is_same_v<decltype(squares), const float>);
  CHECK(squares == 1.5F);
  CHECK(widen(argand::reduce(policy, halves.begin(), halves.end(), 1)) == wide(2.5, 1.5));

  const test::array<TestType, c64> x({{4097, 0}, {1e-5F, 0}});
  const double small = 1e-5F;
  CHECK(argand::reduce(policy, x.begin(), x.end(), c128{}).x == 4097 + small);
  CHECK(argand::dot(policy, x.begin(), x.begin() + 1, x.begin(), c128{}).x == 4097.0 * 4097);
  CHECK(widen(argand::inner_product(policy, x.begin(), x.begin() + 1, halves.begin(), std::complex<double>(0, 1))) ==
        wide(2048.5, 2049.5));
  CHECK(widen(argand::reduce(policy, x.begin(), x.begin(), c64{7, 8})) == wide(7, 8));
}

TEST_ON_ALL_SYSTEMS("a sum keeps infinities and NaNs as addition does") {
  const auto policy = TestType::policy();
  constexpr double inf = std::numeric_limits<double>::infinity();
  std::vector<c128> values(100000, {1, 1});
  values[5] = {inf, inf};
  values[77777] = {1, -inf};
  const test::array<TestType, c128> x(values);
  const c128 sum = argand::reduce(policy, x.begin(), x.end());
  CHECK(sum.x == inf);
  CHECK(std::isnan(sum.y));
}

TEST_ON_ALL_SYSTEMS("reduce takes an operator of the caller's own, which needs no identity") {
  const auto policy = TestType::policy();
  for (const int64_t n : {0, 1, 33, 2049, 300001}) {
    CAPTURE(n);
    auto values = test::random_values<c64>(n);
    c64 expected{-10, 0};
    for (c64& z : values) {
      z.x -= 2;
      expected = larger_real_part{}(expected, z);
    }
    const test::array<TestType, c64> x(values);
    CHECK(argand::reduce(policy, x.begin(), x.end(), c64{-10, 0}, larger_real_part{}).x == expected.x);

    const test::array<TestType, c64> units(std::vector<c64>(values.size(), {0, 1}));
    const wide power = n % 4 == 0 ? wide(2, 0) : wide(0, 2);
    CHECK(widen(argand::reduce(policy, units.begin(), units.end(), 2, thrust::multiplies<c64>{})) == power);

    const thrust::counting_iterator<int> first(5);
    const span all = argand::transform_reduce(policy, first, first + n, to_span{}, span(5, 5), to_span{});
    CHECK((all.low == 5 && all.high == std::max<int64_t>(5, 4 + n)));
  }
}

TEST_ON_ALL_SYSTEMS("inner_product takes both operators, and mixes reals with complex values") {
  const auto policy = TestType::policy();
  const test::array<TestType, backwards> x({{2, 1}, {4, 3}});
  const test::array<TestType, int> weights(std::vector<int>{2, -1});
  const test::array<TestType, c128> stored(1);
  CHECK(widen(argand::inner_product(policy, x.begin(), x.end(), weights.begin(), 1, op::multiplies{}, op::plus{})) ==
        wide(-2, 16));
  CHECK(argand::dot(policy, weights.begin(), weights.end(), weights.begin()) == 5);
  argand::dot_into(policy, x.begin(), x.end(), weights.begin(), stored.begin());
  CHECK(widen(stored.read()[0]) == wide(-1, 0));
  argand::inner_product_into(policy, x.begin(), x.end(), x.begin(), stored.begin(), 10);
  CHECK(widen(stored.read()[0]) == wide(0, 28));
  argand::transform_reduce_into(policy, x.begin(), x.end(), stored.begin(), op::norm{}, 0.5, thrust::plus<double>{});
  CHECK(widen(stored.read()[0]) == wide(30.5, 0));
}
