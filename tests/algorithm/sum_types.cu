// One rule gives the type of every sum.
#include <tensor/shapes.hpp>

#include <cuda_fp16.h>

namespace {

enum colour : unsigned char { green = 200 };

/// Converts to one number, as a proxy or a unit of measure does.
struct metres {
  double length;
  __host__ __device__ operator double() const { return length; }
};

struct own_plus {
  template <class T> __host__ __device__ T operator()(T a, T b) const { return static_cast<T>(a + b); }
};

struct own_maximum {
  template <class T> __host__ __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};

template <class Expected, class T> bool is(const T& value, Expected expected) {
  return std::is_same_v<T, Expected> && value == static_cast<T>(expected);
}

} // namespace

TEST_ON_ALL_SYSTEMS("integers are multiplied and summed in 64 bits") {
  const auto policy = TestType::policy();
  const test::array<TestType, int16_t> x(std::vector<int16_t>(1000, 1000));
  CHECK(is<int64_t>(argand::reduce(policy, x.begin(), x.end()), 1000000));
  CHECK(is<int64_t>(argand::dot(policy, x.begin(), x.end(), x.begin()), 1000000000));
  CHECK(is<int64_t>(argand::reduce(policy, x.begin(), x.end(), int16_t{0}, thrust::plus<int16_t>{}), 1000000));

  const test::array<TestType, int> large(std::vector<int>(3, -2000000000 / 2));
  constexpr int64_t squares = 3 * int64_t{1000000000} * 1000000000;
  CHECK(is<int64_t>(argand::inner_product(policy, large.begin(), large.end(), large.begin(), 0), squares));
  CHECK(is<int64_t>(argand::transform_reduce(policy, large.begin(), large.end(), thrust::square<int>{}, 0), squares));
  CHECK(is<int64_t>(argand::dotc(policy, large.begin(), large.end(), large.begin(), argand::exact), squares));
  CHECK(is<int64_t>(argand::inner_product(policy, large.begin(), large.end(), x.begin(), 0, op::plus{}, op::minus{}),
                    -3000003000));
  CHECK(is<int64_t>(
      argand::transform_store_reduce(policy, large.begin(), large.end(), large.begin(), op::conj{}, op::negate{}),
      3000000000));

  const test::array<TestType, float> real(1);
  const auto row = row_major(x.begin(), 1, 1000);
  argand::transform_reduce_axis(policy, row, row, 1, row_major(real.begin(), 1), op::multiplies{});
  CHECK(real.read()[0] == 1e9F);

  const test::array<TestType, colour> colours(std::vector<colour>(300, green));
  CHECK(argand::reduce(policy, colours.begin(), colours.end(), uint8_t{0}) == 60000);
  CHECK(is<int64_t>(argand::transform_reduce(policy, x.begin(), x.end(), op::isfinite{}, false), 1000));
}

TEST_ON_ALL_SYSTEMS("a 0 does not make unsigned values signed") {
  const auto policy = TestType::policy();
  const test::array<TestType, uint32_t> x(std::vector<uint32_t>{3000000000, 1});
  CHECK(is<uint64_t>(argand::reduce(policy, x.begin(), x.end(), 0), 3000000001));
  CHECK(is<uint64_t>(argand::reduce(policy, x.begin(), x.end(), 0, own_maximum{}), 3000000000));
  CHECK(is<uint64_t>(argand::dot(policy, x.begin(), x.end(), x.begin(), 0), 9000000000000000001ULL));

  constexpr uint64_t top = uint64_t{1} << 63U;
  const test::array<TestType, uint64_t> widest(std::vector<uint64_t>{top, 1});
  CHECK(is<uint64_t>(argand::reduce(policy, widest.begin(), widest.end(), int64_t{0}), top + 1));
  CHECK(is<uint64_t>(argand::reduce(policy, widest.begin(), widest.end(), 0, own_maximum{}), top));

  const test::array<TestType, uint32_t> out(2);
  argand::inclusive_scan(policy, x.begin(), x.end(), out.begin(), 0, own_maximum{});
  CHECK(out.read() == std::vector<uint32_t>{3000000000, 3000000000});

  CHECK(argand::reduce(policy, x.begin(), x.end(), -1, own_maximum{}) == 3000000000);
  CHECK(argand::reduce(policy, x.begin(), x.end(), -5) == 2999999996);
  CHECK_REFUSED(argand::reduce(policy, x.begin() + 1, x.end(), -5), "int64_t");
  CHECK(is<int64_t>(argand::reduce(policy, x.begin() + 1, x.end(), int64_t{-5}), -4));
}

TEST_ON_ALL_SYSTEMS("a wider output widens the sum") {
  const auto policy = TestType::policy();
  const test::array<TestType, int16_t> x(std::vector<int16_t>(4, 20000));
  const test::array<TestType, int64_t> whole(4);
  argand::inclusive_scan(policy, x.begin(), x.end(), whole.begin());
  CHECK(whole.read() == std::vector<int64_t>{20000, 40000, 60000, 80000});
  argand::exclusive_scan(policy, x.begin(), x.end(), whole.begin(), int16_t{1}, own_plus{});
  argand::reduce_into(policy, x.begin(), x.end(), whole.begin());
  CHECK(whole.read() == std::vector<int64_t>{80000, 20001, 40001, 60001});
  const test::array<TestType, int> narrower(4);
  argand::exclusive_scan(policy, x.begin(), x.end(), narrower.begin(), -30000);
  CHECK(narrower.read() == std::vector<int>{-30000, -10000, 10000, 30000});

  constexpr float small = 0x1p-20F;
  const test::array<TestType, float> reals(std::vector<float>{1024, small});
  const test::array<TestType, double> out(6);
  double* const to = argand::inclusive_scan(policy, reals.begin(), reals.end(), out.begin());
  argand::reduce_into(policy, reals.begin(), reals.end(), to);
  argand::asum_into(policy, reals.begin(), reals.end(), to + 1);
  argand::reduce_into(policy, reals.begin(), reals.end(), to + 2, argand::exact);
  const test::array<TestType, c64> z({{1, 0x1p-14F}});
  argand::nrm2_into(policy, z.begin(), z.end(), to + 3);
  constexpr double sum = 1024.0 + small;
  CHECK(out.read() == std::vector<double>{1024, sum, sum, sum, sum, std::sqrt(1 + 0x1p-28)});

  const test::array<TestType, c128> product(1);
  argand::dotc_into(policy, z.begin(), z.end(), z.begin(), product.begin());
  CHECK(widen(product.read()[0]) == wide(1 + 0x1p-28L));
}

TEST_ON_ALL_SYSTEMS("running probabilities in double stay flat over the zero amplitudes of a cuComplex state") {
  const auto policy = TestType::policy();
  auto psi = test::random_values<c64>(1 << 20);
  for (size_t i = 1; i < psi.size(); i += 2) {
    psi[i] = {};
  }
  const test::array<TestType, c64> x(psi);
  const test::array<TestType, double> out(static_cast<int64_t>(psi.size()));
  argand::transform_inclusive_scan(policy, x.begin(), x.end(), out.begin(), op::norm{});
  const auto sums = out.read();
  double on_zeros = 0;
  for (size_t i = 1; i < sums.size(); i += 2) {
    on_zeros += std::abs(sums[i] - sums[i - 1]);
  }
  CHECK(on_zeros / sums.back() < 1e-9);
}

TEST_ON_ALL_SYSTEMS("a value that stands for a real is not cut to the initial value's integer") {
  const auto policy = TestType::policy();
  const test::array<TestType, metres> lengths(std::vector<metres>(1000, {0.25}));
  CHECK(is<double>(argand::reduce(policy, lengths.begin(), lengths.end(), 0), 250));
  const test::array<TestType, __half> halves(std::vector<__half>(100000, __half(0.25F)));
  CHECK(is<float>(argand::reduce(policy, halves.begin(), halves.end(), 0.0F), 25000));
}
