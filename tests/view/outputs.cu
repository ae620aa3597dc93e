// Views as outputs, and outputs that overlap an input.
#include <view/random_chain.hpp>

#include <thrust/iterator/reverse_iterator.h>

namespace {

using argand::view;
using ints = std::vector<int>;

template <class System, class Build> void check_random_outputs(unsigned count, Build build) {
  for (unsigned seed = 1; seed <= count; ++seed) {
    test::random_chain<System> chain(seed, test::size_for<System>(seed), true);
    std::vector<c64> expected(chain.expected.elements.size(), c64{-1, -1});
    const test::array<System, c64> target(expected);
    const auto out = build(chain, chain.strided(view(target.begin(), chain.expected.shape)));
    INFO("seed " << seed << ": " << chain.log.str());
    const auto values = test::values_for<c64>(test::model::counting(chain.expected.shape).elements);
    const test::array<System, c64> in(values);
    argand::copy(System::policy(), view(in.begin(), chain.expected.shape), out);
    argand::scale(System::policy(), out, 2);
    for (size_t i = 0; i < values.size(); ++i) {
      expected[static_cast<size_t>(chain.expected.elements[i])] = {2 * values[i].x, 2 * values[i].y};
    }
    REQUIRE(first_wrong(target.read(), [&](size_t i) { return widen(expected[i]); }) == -1);
  }
}

struct chooses_first {
  __host__ __device__ int64_t operator()(int64_t i) const { return i; }
};
struct chooses_last {
  __host__ __device__ int64_t operator()(int64_t i) const { return 99999 - i; }
};

} // namespace

TEST_ON_ALL_SYSTEMS("a random chain of members as an output writes its own elements and no others") {
  TestType::policy();
  check_random_outputs<TestType>(100, [](auto& /*chain*/, auto out) { return out; });
  check_random_outputs<TestType>(100, [](auto& chain, auto out) { return chain.shifted(chain.taken(out)); });
}

TEST_ON_ALL_SYSTEMS("a zip is an output, under a roll too") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> z(std::vector<c64>{{1, 2}, {3, 4}, {5, 6}});
  const test::array<TestType, int> parts(6);
  const auto in = view(z.begin(), 3);
  const auto planes = view(parts.begin(), 3, 2);
  argand::copy(policy, zip(real(in), imag(in)), zip(planes.at(1, 1), planes.at(1, 0)).roll(0, 1));
  CHECK(parts.read() == ints{4, 3, 6, 5, 2, 1});
}

TEST_ON_ALL_SYSTEMS("an input that may reach the output through a map or an iterator is read first") {
  const auto policy = TestType::policy();
  constexpr int n = 100000;
  const test::array<TestType, int> x(n);
  const auto all = view(x.begin(), n);
  const auto check = [&](const auto& in, const auto& out, auto expected) {
    argand::copy(policy, argand::iota(n), all);
    argand::copy(policy, in, out);
    CHECK(first_wrong(x.read(), [&](size_t i) { return wide(expected(static_cast<int>(i))); }) == -1);
  };
  check(all.fftshift(), all, [](int i) { return (i + n / 2) % n; });
  check(all, all.roll(0, 7), [](int i) { return (i + 7) % n; });
  check(all.roll(0, 1), all.roll(0, 8), [](int i) { return (i + 7) % n; });
  check(all.slice(0, 0, -1).pad(0, 1, 0), all, [](int i) { return std::max(i - 1, 0); });
  check(all.take(0, n - 1 - all), all, [](int i) { return n - 1 - i; });
  check(view(thrust::make_reverse_iterator(x.end()), n / 4, 4).flip(1), all.reshape(-1, 4),
        [](int i) { return n - 4 - i / 4 * 4 + i % 4; });
  check(all.take(0, lazy(chooses_last{}, argand::iota(n))), all.take(0, lazy(chooses_first{}, argand::iota(n))),
        [](int i) { return n - 1 - i; });
}

TEST_ON_ALL_SYSTEMS("an output that overlaps a strided input elsewhere, or itself, is refused") {
  const auto policy = TestType::policy();
  const ints before{0, 1, 2, 3, 4, 5, 6, 7, 8};
  const test::array<TestType, int> x(before);
  const test::array<TestType, int> twice(ints{1, 1});
  const auto m = view(x.begin(), 3, 3);
  CHECK_REFUSED(argand::copy(policy, m.permute({1, 0}), m), "overlaps the input");
  CHECK_REFUSED(argand::copy(policy, m + m.flip(0), m), "overlaps the input");
  CHECK_REFUSED(argand::copy(policy, m / m.at(0, 1), m), "overlaps the input");
  CHECK_REFUSED(argand::scale(policy, m.flip(1), x.begin() + 4), "overlaps the input");
  CHECK_REFUSED(argand::reduce_axis(policy, m, 0, m.at(0, 0)), "overlaps the input");
  CHECK_REFUSED(argand::swap_ranges(policy, m.at(0, 0), m.at(1, 2)), "overlaps");
  CHECK_REFUSED(argand::swap_ranges(policy, m.at(0, 0).roll(0, 1), m.at(0, 0)), "overlaps another output");
  CHECK_REFUSED(argand::fill(policy, m.windows(0, 2), 1), "overlaps itself");
  CHECK_REFUSED(argand::fill(policy, m.windows(0, 2).roll(0, 1), 1), "overlaps itself");
  CHECK_REFUSED(argand::fill(policy, m.roll(0, 1).windows(0, 2), 1), "overlaps itself");
  CHECK_REFUSED(argand::fill(policy, m.take(0, view(twice.begin(), 2)), 1), "overlaps itself");
  CHECK_REFUSED(argand::fill(policy, m.take(0, m.at(0, 0)), 1), "overlaps its own indices");
  CHECK(x.read() == before);
  argand::swap_ranges(policy, m.at(1, 0), m.at(1, 2).flip(0));
  CHECK(x.read() == ints{8, 1, 6, 5, 4, 3, 2, 7, 0});
}
