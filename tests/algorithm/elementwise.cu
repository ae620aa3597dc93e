#include "common.hpp"

namespace {

struct index_and_one {
  __host__ __device__ c128 operator()(int64_t i) const { return {static_cast<double>(i), 1}; }
};

struct needs_cuda_complex {
  template <class T> __host__ __device__ T operator()(const T& z) { // Not const, as Thrust allows.
    static_assert(std::is_same_v<T, cuda::std::complex<double>>);
    return z * 2.0;
  }
};

template <class System, class Z> void check_every_length_and_alignment() {
  const auto policy = System::policy();
  for (const int64_t n : test::lengths_up_to(4096)) {
    const auto a = test::small_integers<Z>(n, 1);
    const auto b = test::small_integers<Z>(n, 2);
    for (const size_t offset : offsets_of<Z>()) {
      CAPTURE(n, offset);
      const test::array<System, Z> x(a, offset);
      const test::array<System, Z> y(b, 8);
      const test::array<System, Z> out(n, offset / 8 * 8);
      REQUIRE(argand::transform(policy, x.begin(), x.end(), y.begin(), out.begin(), op::multiplies{}) == out.end());
      REQUIRE(first_wrong(out.read(), [&](size_t i) { return widen(a[i]) * widen(b[i]); }) == -1);
      argand::transform(policy, x.begin(), x.end(), x.begin(), op::conj{});
      REQUIRE(first_wrong(x.read(), [&](size_t i) { return std::conj(widen(a[i])); }) == -1);
      argand::sequence(policy, x.begin(), x.end(), 2, 3);
      REQUIRE(first_wrong(x.read(), [](size_t i) { return wide(2 + 3 * i); }) == -1);
    }
  }
}

} // namespace

TEST_ON_ALL_SYSTEMS("transform and sequence at every length and alignment") {
  check_every_length_and_alignment<TestType, c64>();
  check_every_length_and_alignment<TestType, std::complex<double>>();
  check_every_length_and_alignment<TestType, float>();
}

TEST_ON_ALL_SYSTEMS("fill, tabulate and sequence take scalars of any type") {
  const auto policy = TestType::policy();
  const test::array<TestType, c128> psi(32);
  argand::sequence(policy, psi.begin(), psi.end(), c128{0, 0.1}, std::complex<double>(0.2, 0.2));
  CHECK(first_wrong(
            psi.read(), [](size_t i) { return wide(0, 0.1) + wide(0.2, 0.2) * wide(i); }, 8 * test::eps<c128>) == -1);
  argand::sequence(policy, psi.begin(), psi.end());
  CHECK(first_wrong(psi.read(), [](size_t i) { return wide(i); }) == -1);
  argand::fill(policy, psi.begin(), psi.end(), backwards{2, 1});
  CHECK(first_wrong(psi.read(), [](size_t) { return wide(1, 2); }) == -1);
  argand::tabulate(policy, psi.begin(), psi.end(), index_and_one{});
  CHECK(first_wrong(psi.read(), [](size_t i) { return wide(i, 1); }) == -1);

  const test::array<TestType, short> whole(5);
  argand::sequence(policy, whole.begin(), whole.end(), 3, -2);
  CHECK(whole.read() == std::vector<short>{3, 1, -1, -3, -5});
}

TEST_ON_ALL_SYSTEMS("a functor gets std::complex as cuda::std::complex") {
  const auto policy = TestType::policy();
  const test::array<TestType, std::complex<double>> x({{1, 2}, {3, 4}}, 8);
  const test::array<TestType, backwards> out(2);
  argand::transform(policy, x.begin(), x.end(), out.begin(), needs_cuda_complex{});
  CHECK(widen(out.read()) == std::vector<wide>{{2, 4}, {6, 8}});
}

TEST_ON_ALL_SYSTEMS("copy converts, and split and interleave undo each other") {
  const auto policy = TestType::policy();
  constexpr int64_t n = 5001;
  const auto values = test::random_values<c64>(n);
  const test::array<TestType, c64> x(values);
  const test::array<TestType, std::complex<double>> widened(n, 8);
  CHECK(argand::copy(policy, x.begin(), x.end(), widened.begin()) == widened.end());
  CHECK(widen(widened.read()) == widen(values));

  const test::array<TestType, float> re(n, 4);
  const test::array<TestType, double> im(n);
  const auto ends = argand::split(policy, x.begin(), x.end(), re.begin(), im.begin());
  CHECK((ends.first == re.end() && ends.second == im.end()));
  CHECK(first_wrong(re.read(), [&](size_t i) { return wide(values[i].x); }) == -1);
  CHECK(first_wrong(im.read(), [&](size_t i) { return wide(values[i].y); }) == -1);
  const test::array<TestType, backwards> joined(n);
  argand::interleave(policy, re.begin(), re.end(), im.begin(), joined.begin());
  CHECK(widen(joined.read()) == widen(values));

  const auto integers = test::small_integers<int>(n);
  const test::array<TestType, int> whole(integers);
  argand::copy(policy, whole.begin(), whole.end(), x.begin());
  CHECK(widen(x.read()) == widen(integers));
}

TEST_ON_ALL_SYSTEMS("a real beyond an integer's range saturates, and a NaN gives 0") {
  const auto policy = TestType::policy();
  const test::array<TestType, float> x({130, 1e10F, 1e30F, -1e30F, std::nanf(""), -2.9F, 127.9F});
  const auto as = [&](auto zero) {
    const test::array<TestType, decltype(zero)> out(7);
    argand::copy(policy, x.begin(), x.end(), out.begin());
    return out.read();
  };
  CHECK(as(int8_t{}) == std::vector<int8_t>{127, 127, 127, -128, 0, -2, 127});
  CHECK(as(uint32_t{}) == std::vector<uint32_t>{130, UINT32_MAX, UINT32_MAX, 0, 0, 0, 127});
  CHECK(as(int64_t{}) == std::vector<int64_t>{130, 10000000000, INT64_MAX, INT64_MIN, 0, -2, 127});
}

TEST_ON_ALL_SYSTEMS("sequence does not round an index that no float holds") {
  const auto policy = TestType::policy();
  constexpr int64_t exact_indices = 1 << 24;
  const test::array<TestType, c64> z(exact_indices + 1000);
  for (const c64 init : {c64{-exact_indices, 1}, c64{0.5F, -5033165}}) {
    const c64 step{1, 0.3F};
    argand::sequence(policy, z.begin(), z.end(), init, step);
    std::vector<c64> last(2000);
    TestType::copy(last.data(), z.end() - last.size(), last.size() * sizeof(c64));
    int64_t index = exact_indices - 1000;
    CHECK(std::all_of(last.begin(), last.end(), [&](c64 term) {
      const auto is_within_1_ulp = [i = static_cast<double>(index++)](float found, float start, float each) {
        return std::abs(found - (start + each * i)) <= 0x1p-23 * std::abs(start + each * i);
      };
      return is_within_1_ulp(term.x, init.x, step.x) && is_within_1_ulp(term.y, init.y, step.y);
    }));
  }
}
