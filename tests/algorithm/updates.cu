#include "common.hpp"

namespace {

/// exp(2πi · (start + k · step)), with the whole turns removed exactly: k · step has 53 + 24 bits at most.
wide turned(double start, double step, size_t k) {
  const auto upper = static_cast<long double>(static_cast<float>(step));
  const long double turns = std::fmod(start, 1.0L) + std::fmod(upper * k, 1.0L) + std::fmod((step - upper) * k, 1.0L);
  return std::polar(1.0L, 2 * std::acos(-1.0L) * turns);
}

template <class System, class Z> void check_phase_ramp(double start, double step) {
  CAPTURE(start, step);
  const auto policy = System::policy();
  const auto values = test::random_values<Z>(20000);
  const test::array<System, Z> x(values);
  argand::phase_ramp(policy, x.begin(), x.end(), start, step);
  const auto result = x.read();
  long double worst = 0;
  for (size_t k = 0; k < values.size(); ++k) {
    const long double ulp = std::ldexp(test::eps<Z>, std::ilogb(std::abs(widen(values[k]))));
    worst = std::max(worst, std::abs(widen(result[k]) - widen(values[k]) * turned(start, step, k)) / ulp);
  }
  CHECK(worst <= 4);
}

} // namespace

TEST_ON_ALL_SYSTEMS("scale, axpy and axpby, with values and pointers as coefficients") {
  const auto policy = TestType::policy();
  constexpr int64_t n = 3001;
  const auto a = test::small_integers<c64>(n, 1);
  const auto b = test::small_integers<c64>(n, 2);
  const test::array<TestType, c64> x(a);
  const test::array<TestType, c64> y(b, 8);
  const test::array<TestType, std::complex<double>> alpha({{2, -1}}, 8);
  const test::array<TestType, float> half(std::vector<float>{0.5F});
  auto expected = widen(b);
  const auto became = [&](wide of_x, wide of_y) {
    for (size_t i = 0; i < a.size(); ++i) {
      expected[i] = of_x * widen(a[i]) + of_y * expected[i];
    }
    return widen(y.read()) == expected;
  };
  argand::scale(policy, y.begin(), y.end(), 2.0);
  CHECK(became(0, 2));
  argand::scale(policy, y.begin(), y.end(), alpha.begin());
  CHECK(became(0, {2, -1}));
  argand::axpy(policy, x.begin(), x.end(), y.begin(), std::complex<double>(0, 3));
  CHECK(became({0, 3}, 1));
  argand::axpy(policy, x.begin(), x.end(), y.begin(), half.begin());
  CHECK(became(0.5, 1));
  argand::axpby(policy, x.begin(), x.end(), y.begin(), -2, alpha.begin());
  CHECK(became(-2, {2, -1}));

  const test::array<TestType, c64> unwritten(n);
  argand::axpby(policy, x.begin(), x.end(), unwritten.begin(), 1, 0);
  CHECK(widen(unwritten.read()) == widen(a));
}

TEST_ON_ALL_SYSTEMS("the updates on reals and integers") {
  const auto policy = TestType::policy();
  const test::array<TestType, double> reals({1, 2, 3});
  const test::array<TestType, int64_t> integers({(int64_t{1} << 60) + 1, 2, 3});
  argand::axpby(policy, reals.begin(), reals.end(), reals.begin(), 2, 0.5F);
  CHECK(reals.read() == std::vector<double>{2.5, 5, 7.5});
  argand::axpy(policy, integers.begin(), integers.end(), integers.begin(), 2);
  CHECK(integers.read() == std::vector<int64_t>{3 * ((int64_t{1} << 60) + 1), 6, 9});
}

TEST_ON_ALL_SYSTEMS("phase_ramp is within 4 ulp of the modulus") {
  for (const double step : {0.1, -0.37, 1e-7, 1234.56789, 0.25}) {
    check_phase_ramp<TestType, c64>(-12.3, step);
    check_phase_ramp<TestType, c128>(0.7, step);
  }
}

TEST_ON_ALL_SYSTEMS("transform_store_reduce writes and sums in one pass") {
  const auto policy = TestType::policy();
  for (const int64_t n : {0, 1, 1000, 70001}) {
    const auto a = test::small_integers<c128>(n, 1);
    const auto b = test::small_integers<c128>(n, 2);
    const test::array<TestType, c128> r(a);
    const test::array<TestType, c128> q(b, 8);
    const test::array<TestType, double> stored(1);
    long double expected = 0;
    for (size_t i = 0; i < a.size(); ++i) {
      expected += std::norm(widen(a[i]) - widen(b[i]));
    }
    CHECK(argand::transform_store_reduce(policy, r.begin(), r.end(), q.begin(), r.begin(), op::minus{}, op::norm{}) ==
          expected);
    CHECK(first_wrong(r.read(), [&](size_t i) { return widen(a[i]) - widen(b[i]); }) == -1);
    argand::transform_store_reduce_into(policy, r.begin(), r.end(), q.begin(), stored.begin(), op::negate{},
                                        op::norm{});
    CHECK(stored.read()[0] == expected);
    CHECK(first_wrong(q.read(), [&](size_t i) { return widen(b[i]) - widen(a[i]); }) == -1);
  }
}

TEST_ON_ALL_SYSTEMS("a negative coefficient does not wrap on an array of unsigned integers") {
  const auto policy = TestType::policy();
  const test::array<TestType, float> x(std::vector<float>{3});
  const test::array<TestType, uint32_t> y(std::vector<uint32_t>{200});
  const test::array<TestType, int> minus_one(std::vector<int>{-1});
  argand::axpy(policy, x.begin(), x.end(), y.begin(), -1);
  CHECK(y.read()[0] == 197);
  argand::axpby(policy, x.begin(), x.end(), y.begin(), 300, minus_one.begin());
  CHECK(y.read()[0] == 703);
}

TEST_ON_ALL_SYSTEMS("an alpha of zero ignores x") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x({{std::nanf(""), std::numeric_limits<float>::infinity()}});
  const test::array<TestType, c64> y({{2, -0.0F}});
  const test::array<TestType, c64> zero(std::vector<c64>(1));
  argand::axpy(policy, x.begin(), x.end(), y.begin(), 0);
  CHECK(test::same_bits(y.read()[0], c64{2, -0.0F}));
  argand::axpby(policy, x.begin(), x.end(), y.begin(), zero.begin(), 3);
  CHECK(widen(y.read()[0]) == wide(6));
}
