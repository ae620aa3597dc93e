// Each algorithm on views, and the types that expressions have.
#include <algorithm/common.hpp>

#include <thrust/iterator/counting_iterator.h>

#include <list>

namespace {

using argand::iota;
using argand::view;
using wides = std::vector<wide>;

struct weighted {
  __host__ __device__ c64 operator()(c64 z, int64_t i, int factor) const { return op::multiplies{}(z, i * factor); }
};

struct result_is_hidden {
  __device__ auto operator()(c64 z) const { return z.x; }
};

template <class System> test::array<System, c64> two_by_three() {
  return test::array<System, c64>(std::vector<c64>{{1, 1}, {2, 0}, {0, 3}, {4, -1}, {-5, 0}, {0, 6}});
}

} // namespace

TEST_ON_ALL_SYSTEMS("the elementwise algorithms take views, numbers and mdspans together") {
  const auto policy = TestType::policy();
  const auto x = two_by_three<TestType>();
  const test::array<TestType, c64> y(6);
  const test::array<TestType, float> two(std::vector<float>{2});
  const auto a = view(x.begin(), 2, 3);
  const auto b = view(y.begin(), {3, 2}).permute({1, 0});
  argand::fill(policy, b, 1);
  argand::axpy(policy, a.at(0, 0), b.flip(1), two.begin());
  CHECK(widen(y.read()) == wides{{1, 6}, {1, 6}, 5, 5, {3, 2}, {3, 2}});
  argand::axpby(policy, a, b, -1, 0);
  CHECK(widen(y.read()) == wides{{-1, -1}, {-4, 1}, -2, 5, {0, -3}, {0, -6}});
  argand::transform(policy, cuda::std::mdspan<c64, cuda::std::dextents<int, 2>>(x.begin(), 2, 3), iota(3), 10, b,
                    weighted{});
  CHECK(widen(y.read()) == wides{0, 0, 20, -50, {0, 60}, {0, 120}});
  argand::copy(policy, 1 - lazy(weighted{}, a, iota(2).reshape(2, 1), 2) / 2.0, b);
  CHECK(widen(y.read()) == wides{1, {-3, 1}, 1, 6, 1, {1, -6}});
  argand::copy(policy, fma(-abs(a.at(0, 0).slice(0, 1, 3)), 2, exp(iota(1))).template as<float>(), b.permute({1, 0}));
  CHECK(widen(y.read()) == wides{-3, -5, -3, -5, -3, -5});
  argand::kron(policy, a.at(1, 1).flip(0), conj(a.at(0, 0)).roll(0, 1), view(y.begin(), 6));
  CHECK(widen(y.read()) == wides{{0, 15}, {-5, 5}, -10, {0, -6}, {2, -2}, 4});
}

TEST_ON_ALL_SYSTEMS("the reductions take views, in their _into and exact forms too") {
  const auto policy = TestType::policy();
  const auto x = two_by_three<TestType>();
  const auto a = view(x.begin(), 2, 3);
  const auto ends = a.slice(1, 0, 3, 2);
  CHECK(widen(argand::reduce(policy, ends)) == wide(5, 9));
  CHECK(widen(argand::reduce(policy, ends, 10, argand::exact)) == wide(15, 9));
  CHECK(widen(argand::dot(policy, ends, ends.flip(1))) == wide(6, 54));
  CHECK(widen(argand::dotc(policy, ends, iota(2).as<int>(), argand::exact)) == wide(0, -9));
  CHECK(argand::nrm2(policy, ends) == 8);
  CHECK(argand::nrm2(policy, ends, argand::exact) == 8);
  CHECK(argand::asum(policy, ends) == 16);
  CHECK(argand::reduce(policy, real(ends), -9, [] __host__ __device__(float p, float q) { return p < q ? q : p; }) ==
        4);
  CHECK(argand::reduce(policy, real(ends.slice(0, 0, 0)), 7) == 7);
  const test::array<TestType, c128> results(3);
  argand::reduce_into(policy, ends, results.begin());
  argand::dotc_into(policy, ends, ends, view(results.begin(), 3).at(0, 1));
  argand::asum_into(policy, ends, results.begin() + 2, argand::exact);
  CHECK(widen(results.read()) == wides{{5, 9}, 64, 16});
  argand::transform_reduce_axis(policy, a.roll(1, 1), iota(2).reshape(2, 1), 0, view(results.begin(), 3),
                                op::multiplies{});
  CHECK(widen(results.read()) == wides{{0, 6}, {4, -1}, -5});
  const test::array<TestType, int64_t> peaks(2);
  argand::argmax_axis(policy, a.flip(1).pad(1, 1, 0), 1, view(peaks.begin(), 2).flip(0));
  CHECK(peaks.read() == std::vector<int64_t>{1, 1});
}

TEST_ON_ALL_SYSTEMS("a view that joins into one contiguous run has the bits of its range") {
  const auto policy = TestType::policy();
  constexpr int n = 60 * 70 * 80;
  const test::array<TestType, c64> x(test::random_values<c64>(n, 1));
  const auto turned = view(x.begin(), 60, 70, 80).permute({2, 0, 1}).flip(1);
  CHECK(widen(argand::reduce(policy, turned)) == widen(argand::reduce(policy, x.begin(), x.end())));
  CHECK(widen(argand::dotc(policy, turned, turned)) == widen(argand::dotc(policy, x.begin(), x.end(), x.begin())));
}

TEST_ON_ALL_SYSTEMS("sums over long strided views keep the error bound, and exact ones are exact") {
  const auto policy = TestType::policy();
  constexpr int rows = 3001;
  constexpr int width = 1003;
  const auto values = test::random_values<c64>(int64_t{rows} * width, 2);
  const test::array<TestType, c64> x(values);
  const auto inner = view(x.begin(), rows, width).slice(1, 1, -1);
  const test::array<TestType, c64> dense(inner.size());
  argand::copy(policy, inner, view(dense.begin(), rows, width - 2));
  long double squares = 0;
  for (const c64 z : dense.read()) {
    squares += norm(widen(z));
  }
  CHECK(std::abs(argand::reduce(policy, norm(inner)) - squares) <= 4 * 0x1p-23 * squares);
  CHECK(widen(argand::reduce(policy, inner, argand::exact)) ==
        widen(argand::reduce(policy, dense.begin(), dense.end(), argand::exact)));
}

TEST_ON_ALL_SYSTEMS("a sum forms an expression's products in its own type") {
  const auto policy = TestType::policy();
  const test::array<TestType, std::int16_t> x(std::vector<std::int16_t>(1000, 1000));
  const auto v = view(x.begin(), 1000);
  CHECK(argand::reduce(policy, v * v) == 1000000000);
  CHECK(argand::reduce(policy, (v * v * v + v).roll(0, 3)) == 1000001000000);
  CHECK(argand::dot(policy, v * v, v) == 1000000000000);
}

TEST_CASE("an expression has the type that argand::op gives, and a real number takes the view's precision") {
  const std::vector<std::complex<float>> z{{1, 2}};
  const std::vector<int> k{3};
  const auto sum = [](const auto& any) { return argand::reduce(thrust::host, any); };
  const auto zs = view(z.begin(), 1);
  STATIC_CHECK(std::is_same_v<decltype(sum(zs * 0.5)), std::complex<float>>);
  STATIC_CHECK(std::is_same_v<decltype(sum(0.5 + norm(zs))), float>);
  STATIC_CHECK(std::is_same_v<decltype(sum(view(k.data(), 1) * 0.5)), double>);
  STATIC_CHECK(std::is_same_v<decltype(sum(zs * c128{})), std::complex<double>>);
  STATIC_CHECK(std::is_same_v<decltype(sum(zs.as<c128>())), c128>);
  CHECK(sum(std::complex<float>(0, 1) * zs + view(k.data())) == std::complex<float>(1, 1));
  CHECK(sum(view(thrust::counting_iterator<int>(5), 2, 3).at(1, -1)) == 17);
}

TEST_CASE("a view is captured in a graph, and may hold a function whose result only the device knows") {
  test::require_gpu();
  const auto x = two_by_three<test::device>();
  const test::array<test::device, float> out(6);
  const test::stream stream;
  const test::graph graph(stream, [&] {
    argand::copy(thrust::cuda::par_nosync.on(stream), lazy(result_is_hidden{}, view(x.begin(), 2, 3).fftshift()),
                 view(out.begin(), 2, 3));
  });
  graph.launch(stream);
  stream.wait();
  CHECK(out.read() == std::vector<float>{0, 4, -5, 0, 1, 2});
}

TEST_ON_ALL_SYSTEMS("fill_n, copy_n, swap_ranges, transform_exclusive_scan and minmax_element are Thrust's") {
  const auto policy = TestType::policy();
  const auto x = two_by_three<TestType>();
  const test::array<TestType, c128> y(6);
  CHECK(argand::fill_n(policy, y.begin(), 6U, 7) == y.end());
  CHECK(argand::fill_n(policy, y.begin(), -1, 8) == y.begin());
  CHECK(argand::copy_n(policy, x.begin(), 2, y.begin()) == y.begin() + 2);
  CHECK(argand::swap_ranges(policy, x.begin() + 4, x.end(), y.begin() + 1) == y.begin() + 3);
  CHECK(widen(y.read()) == wides{{1, 1}, -5, {0, 6}, 7, 7, 7});
  CHECK(argand::transform_exclusive_scan(policy, x.begin(), x.end(), y.begin(), op::norm{}, 100, op::plus{}) ==
        y.end());
  CHECK(widen(y.read()) == wides{100, 102, 106, 115, 132, 136});
  const auto [least, greatest] = argand::minmax_element(policy, x.begin(), x.end());
  CHECK((least == x.begin() && greatest == x.begin() + 5));
  CHECK(argand::minmax_element(policy, x.end(), x.end()).second == x.end());

  std::vector<int> many(300000, 5);
  many[70001] = many[200000] = 9;
  many[123457] = many[299999] = 1;
  const test::array<TestType, int> k(many);
  const auto reversed = argand::minmax_element(policy, k.begin(), k.end(), thrust::greater<int>{});
  CHECK((reversed.first == k.begin() + 70001 && reversed.second == k.begin() + 123457));
  const std::list<int> listed{1, 2, 3};
  argand::copy_n(listed.begin(), 2, many.begin());
  CHECK((many[1] == 2 && many[2] == 5));
}
