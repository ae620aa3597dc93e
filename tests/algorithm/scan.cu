#include "common.hpp"

#include <numeric>

namespace {

/// x -> a x + b in wrapping integers. Composition is associative and does not commute.
struct affine {
  unsigned a;
  unsigned b;
  bool operator==(const affine& other) const { return a == other.a && b == other.b; }
};
struct then {
  __host__ __device__ affine operator()(affine f, affine g) const { return {g.a * f.a, g.a * f.b + g.b}; }
};

/// The worst error of an inclusive scan, in eps times the sum of the moduli so far.
template <class Z> long double worst_error(const std::vector<Z>& values, const std::vector<Z>& sums) {
  test::reference_sum sum;
  long double worst = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    sum.add(widen(values[i]));
    const long double error = sum.error_of(sums[i]);
    worst = error <= worst || std::isnan(worst) ? worst : error;
  }
  return worst;
}

template <class System, class Z> void check_every_length_and_alignment() {
  const auto policy = System::policy();
  auto lengths = test::lengths_up_to(1 << 18);
  lengths.insert(lengths.end(),
                 {1 << 19, (1 << 19) + 1, 1 << 20, (1 << 20) + 1, (1 << 21) + 2049, (1 << 22) + 4097 * 33});
  for (const int64_t n : lengths) {
    const auto values = test::random_values<Z>(n, 1, -0.2);
    const test::array<System, Z> x(values);
    const test::array<System, Z> out(n);
    CAPTURE(n);
    REQUIRE(argand::inclusive_scan(policy, x.begin(), x.end(), out.begin()) == out.end());
    const auto sums = out.read();
    REQUIRE(worst_error(values, sums) <= 4);
    for (const size_t offset : offsets_of<Z>()) {
      CAPTURE(offset);
      const test::array<System, Z> in_place(values, offset);
      argand::inclusive_scan(policy, in_place.begin(), in_place.end(), in_place.begin());
      REQUIRE(test::same_bits(in_place.read(), sums));
    }
  }
}

} // namespace

TEST_ON_ALL_SYSTEMS("scans are accurate at every length, with the same bits in place and at every alignment") {
  check_every_length_and_alignment<TestType, c64>();
  check_every_length_and_alignment<TestType, std::complex<double>>();
}

TEST_ON_ALL_SYSTEMS("a scan keeps its bound where every addition of a tree would round the same way") {
  const auto policy = TestType::policy();
  std::vector<c64> values(1 << 18);
  values[0] = {1, 0};
  for (size_t i = 1; i < values.size(); i *= 2) {
    values[i] = {0x1.fcp-25F, 0};
  }
  for (const auto& input : {values, std::vector<c64>(250000, {0.1F, 0.1F}), std::vector<c64>(500, {1, 1})}) {
    const test::array<TestType, c64> x(input);
    argand::inclusive_scan(policy, x.begin(), x.end(), x.begin());
    CHECK(worst_error(input, x.read()) <= 4);
    CHECK((input.size() != 500 || widen(x.read()[448]) == wide(449, 449)));
  }
}

TEST_ON_ALL_SYSTEMS("exclusive and transformed scans, with initial values") {
  const auto policy = TestType::policy();
  for (const int64_t n : {1, 16, 17, 4096, 4097, 140000}) {
    CAPTURE(n);
    const auto values = test::small_integers<c64>(n);
    std::vector<wide> sums{0};
    std::vector<wide> norms{0};
    for (const c64 z : values) {
      sums.push_back(sums.back() + widen(z));
      norms.push_back(norms.back() + std::norm(widen(z)));
    }
    const test::array<TestType, c64> x(values);
    const test::array<TestType, c128> out(n);
    const test::array<TestType, float> reals(n);
    argand::exclusive_scan(policy, x.begin(), x.end(), out.begin(), c128{0x1p-30, 1});
    CHECK(first_wrong(out.read(), [&](size_t i) { return sums[i] + wide(0x1p-30, 1); }) == -1);
    argand::inclusive_scan(policy, x.begin(), x.end(), out.begin(), 5, thrust::plus<>{});
    CHECK(first_wrong(out.read(), [&](size_t i) { return sums[i + 1] + wide(5); }) == -1);
    argand::transform_inclusive_scan(policy, x.begin(), x.end(), reals.begin(), op::norm{}, thrust::plus<float>{});
    CHECK(first_wrong(reals.read(), [&](size_t i) { return norms[i + 1]; }) == -1);
    argand::exclusive_scan(policy, x.begin(), x.end(), x.begin());
    CHECK(first_wrong(x.read(), [&](size_t i) { return sums[i]; }) == -1);
  }
}

TEST_ON_ALL_SYSTEMS("a scan takes an operator that does not commute") {
  const auto policy = TestType::policy();
  for (const size_t n : {1U, 31U, 4097U, 200000U, 4500000U}) {
    CAPTURE(n);
    std::mt19937 engine(1);
    std::vector<affine> maps(n);
    std::generate(maps.begin(), maps.end(),
                  [&] { return affine{static_cast<unsigned>(engine()) | 1U, static_cast<unsigned>(engine())}; });
    const test::array<TestType, affine> x(maps);
    const test::array<TestType, affine> out(static_cast<int64_t>(n));
    std::vector<affine> expected(n);
    argand::inclusive_scan(policy, x.begin(), x.end(), out.begin(), then{});
    std::partial_sum(maps.begin(), maps.end(), expected.begin(), then{});
    CHECK((out.read() == expected));
    argand::exclusive_scan(policy, x.begin(), x.end(), out.begin(), affine{3, 5}, then{});
    std::exclusive_scan(maps.begin(), maps.end(), expected.begin(), affine{3, 5}, then{});
    CHECK((out.read() == expected));
  }
}

TEST_ON_ALL_SYSTEMS("a scan keeps an infinity, as addition does") {
  const auto policy = TestType::policy();
  constexpr float inf = std::numeric_limits<float>::infinity();
  std::vector<c64> values(200000, {1, 1});
  values[3].x = inf;
  values[5].y = values[6].y = -std::numeric_limits<float>::max();
  const test::array<TestType, c64> x(values);
  argand::inclusive_scan(policy, x.begin(), x.end(), x.begin());
  const auto sums = x.read();
  CHECK(std::all_of(sums.begin() + 6, sums.end(), [&](c64 z) { return z.x == inf && z.y == -inf; }));
}
