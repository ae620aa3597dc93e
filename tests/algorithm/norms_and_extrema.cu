#include "common.hpp"

namespace {

struct by_real_part {
  __host__ __device__ bool operator()(c64 a, c64 b) const { return a.x < b.x; }
};

/// Random values times 2^e, with e from `lowest` to `highest`.
template <class Z> std::vector<Z> spread_values(int64_t n, int lowest, int highest) {
  auto values = test::random_values<Z>(n);
  std::mt19937 engine(3);
  for (Z& z : values) {
    const int exponent = lowest + static_cast<int>(engine() % static_cast<unsigned>(highest - lowest + 1));
    z = {std::ldexp(z.x, exponent), std::ldexp(z.y, exponent)};
  }
  return values;
}

template <class System, class Z> void check_across_the_range() {
  using limits = std::numeric_limits<argand::real_t<Z>>;
  const auto policy = System::policy();
  constexpr int top = limits::max_exponent - 20;
  constexpr int bottom = limits::min_exponent - 10;
  std::vector<std::pair<int, int>> ranges{{0, 0}, {bottom, top}, {top, top}, {bottom + 14, bottom + 14}};
  for (int low = bottom; low + 12 < top; low += limits::max_exponent / 32 + 3) {
    ranges.emplace_back(low + 12, low + 14);
  }
  for (const auto& [lowest, highest] : ranges) {
    for (const int64_t n : {1, 37, 9001}) {
      CAPTURE(lowest, highest, n);
      const auto values = spread_values<Z>(n, lowest, highest);
      const auto exact = widen(values);
      test::reference_sum squares;
      test::reference_sum sizes;
      for (const wide z : exact) {
        squares.add(std::norm(z));
        sizes.add(std::abs(z.real()) + std::abs(z.imag()));
      }
      const test::array<System, Z> x(values, 8);
      const long double norm = std::sqrt(squares.sum.real());
      REQUIRE(std::abs(argand::nrm2(policy, x.begin(), x.end()) - norm) <=
              2.5L * test::eps<Z> * norm + limits::denorm_min());
      REQUIRE(sizes.error_of(argand::asum(policy, x.begin(), x.end())) <= 4);
      const auto less = [](wide a, wide b) { return std::norm(a) < std::norm(b); };
      REQUIRE(argand::max_element(policy, x.begin(), x.end()) - x.begin() ==
              std::max_element(exact.begin(), exact.end(), less) - exact.begin());
      REQUIRE(argand::min_element(policy, x.begin(), x.end()) - x.begin() ==
              std::min_element(exact.begin(), exact.end(), less) - exact.begin());
    }
  }
}

} // namespace

TEST_ON_ALL_SYSTEMS("norms and extrema are right across the exponent range") {
  check_across_the_range<TestType, c64>();
  check_across_the_range<TestType, c128>();
}

TEST_ON_ALL_SYSTEMS("nrm2 of huge, tiny, empty and non-finite values") {
  const auto policy = TestType::policy();
  const auto nrm2 = [&](const std::vector<c64>& values) {
    const test::array<TestType, c64> x(values);
    return argand::nrm2(policy, x.begin(), x.end());
  };
  constexpr float least = std::numeric_limits<float>::denorm_min();
  constexpr float inf = std::numeric_limits<float>::infinity();
  CHECK(std::abs(nrm2({{3e20F, 0}, {0, 4e20F}}) - 5e20F) <= 5e20F * test::eps<float>);
  CHECK(nrm2({{3 * least, 0}, {0, 4 * least}}) == 5 * least);
  CHECK(nrm2({}) == 0);
  CHECK(nrm2(std::vector<c64>(5000)) == 0);
  std::vector<c64> ones(5000, {1, 0});
  ones[4000].y = inf;
  CHECK(nrm2(ones) == inf);
  ones[10].x = std::nanf("");
  CHECK(std::isnan(nrm2(ones)));

  const test::array<TestType, float> reals(std::vector<float>{3, -4});
  const test::array<TestType, double> stored(2);
  argand::nrm2_into(policy, reals.begin(), reals.end(), stored.begin(), 12.0);
  argand::asum_into(policy, reals.begin(), reals.end(), stored.begin() + 1);
  CHECK(stored.read() == std::vector<double>{13, 7});
}

TEST_ON_ALL_SYSTEMS("the first index wins a tie, and the first NaN wins") {
  const auto policy = TestType::policy();
  for (const size_t first : {0U, 1U, 511U, 2048U, 99990U}) {
    CAPTURE(first);
    const auto expected = static_cast<int64_t>(first);
    std::vector<c64> values(100000, {1, 1});
    values[first] = {3, 4};
    values[first + 3] = {-5, 0};
    values.back() = {4, 3};
    const test::array<TestType, c64> tied(values);
    CHECK(argand::max_element(policy, tied.begin(), tied.end()) - tied.begin() == expected);
    CHECK(argand::min_element(policy, tied.begin(), tied.end()) - tied.begin() == (first == 0 ? 1 : 0));

    values[first + 2].y = values.back().x = std::nanf("");
    const test::array<TestType, c64> spoilt(values);
    CHECK(argand::max_element(policy, spoilt.begin(), spoilt.end()) - spoilt.begin() == expected + 2);
    CHECK(argand::min_element(policy, spoilt.begin(), spoilt.end()) - spoilt.begin() == expected + 2);
  }
}

TEST_ON_ALL_SYSTEMS("extrema of reals, with a comparator, and of an empty range") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x({{-3, 0}, {-2, 0}, {-5, 0}});
  CHECK(argand::max_element(policy, x.begin(), x.end(), by_real_part{}) == x.begin() + 1);
  CHECK(argand::max_element(policy, x.begin(), x.begin()) == x.begin());

  const test::array<TestType, double> reals({-3, -2, -5, -2});
  const test::array<TestType, int64_t> indices(3);
  argand::max_element_into(policy, reals.begin(), reals.end(), indices.begin());
  argand::min_element_into(policy, reals.begin(), reals.end(), indices.begin() + 1);
  argand::min_element_into(policy, reals.begin(), reals.begin(), indices.begin() + 2);
  CHECK(indices.read() == std::vector<int64_t>{1, 2, -1});
}

TEST_ON_ALL_SYSTEMS("a NaN beside an infinity is a NaN") {
  const auto policy = TestType::policy();
  constexpr float inf = std::numeric_limits<float>::infinity();
  const test::array<TestType, c64> x({{inf, 0}, {inf, std::nanf("")}, {std::nanf(""), 0}, {1, 0}});
  CHECK(argand::max_element(policy, x.begin(), x.end()) == x.begin() + 1);
  CHECK(argand::min_element(policy, x.begin(), x.end()) == x.begin() + 1);
}
