// Tuples are summed field by field.
#include <reducer/groups.hpp>

#include <thrust/iterator/zip_iterator.h>

namespace {

using argand::view;
using cuda::std::get;

struct with_norm {
  __host__ __device__ thrust::tuple<c64, float> operator()(c64 z) const { return {z, z.x * z.x}; }
};

/// Its states are too large for a letter to the host, or for one round through shared memory.
struct multiples {
  __host__ __device__ auto operator()(c128 z) const {
    const auto times = [&](double factor) { return op::multiplies{}(z, factor); };
    return cuda::std::make_tuple(z, times(2), times(3), times(4), times(5), times(6), times(7), times(8), times(9));
  }
};

} // namespace

TEST_ON_ALL_SYSTEMS("each field of a zip, of Thrust's zip and of a functor's tuple is within 4 eps") {
  const auto policy = TestType::policy();
  constexpr int64_t n = 3000017;
  const auto values = test::random_values<c64>(n, 1, 0);
  const auto weights = test::random_values<float>(n, 2, 0);
  test::reference_sum of_values;
  test::reference_sum of_weights;
  test::reference_sum of_squares;
  for (size_t i = 0; i < values.size(); ++i) {
    of_values.add(widen(values[i]));
    of_weights.add(widen(weights[i]));
    of_squares.add(widen(values[i].x * values[i].x));
  }
  const test::array<TestType, c64> x(values);
  const test::array<TestType, float> w(weights);

  const auto of_views = argand::reduce(policy, argand::zip(view(x.begin(), n), view(w.begin(), n)));
  CHECK(of_values.error_of(thrust::get<0>(of_views)) <= 4);
  CHECK(of_weights.error_of(thrust::get<1>(of_views)) <= 4);
  const auto zipped = thrust::make_zip_iterator(thrust::make_tuple(x.begin(), w.begin()));
  const auto of_iterators = argand::reduce(policy, zipped, zipped + n, thrust::make_tuple(0, 0.0));
  STATIC_CHECK(std::is_same_v<decltype(of_iterators), const thrust::tuple<c64, double>>);
  CHECK(of_values.error_of(thrust::get<0>(of_iterators)) <= 4);
  CHECK(of_weights.error_of(thrust::get<1>(of_iterators)) <= 4);

  const test::array<TestType, c64> sum(1);
  const test::array<TestType, double> squares(1);
  const auto check_outputs = [&] {
    CHECK(of_values.error_of(sum.read()[0]) <= 4);
    CHECK(of_squares.error_of(squares.read()[0]) <= 4);
    argand::fill_n(policy, sum.begin(), 1, 0);
  };
  argand::transform_reduce_into(policy, x.begin(), x.end(),
                                thrust::make_zip_iterator(thrust::make_tuple(sum.begin(), squares.begin())),
                                with_norm{}, thrust::tuple<c64, float>{});
  check_outputs();
  argand::transform_reduce_axis(policy, view(x.begin(), n), 0,
                                argand::zip(view(sum.begin(), 1), view(squares.begin(), 1)), with_norm{});
  check_outputs();
}

TEST_ON_ALL_SYSTEMS("the fields of a zip have their own reducers, and their own wide products") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> z({{1, 2}, {3, -4}, {2, 2}});
  const test::array<TestType, int> i({100000, 200000, 300000});
  const auto a = view(z.begin(), 3);
  const auto n = view(i.begin(), 3);
  const auto [energy, squares, peak] = argand::reduce(policy, argand::zip(norm(a), n * n, a),
                                                      reducer::each{reducer::sum{}, reducer::sum{}, reducer::argmax{}});
  CHECK((energy == 38 && squares == 140000000000 && peak == 1));
  const auto [of_z, of_i] = argand::reduce(policy, argand::zip(a, n), reducer::mean{});
  CHECK((widen(of_z) == wide(2, 0) && of_i == 200000));
}

TEST_ON_ALL_SYSTEMS("a scan of a zip runs in each field") {
  const auto policy = TestType::policy();
  const auto values = test::small_integers<c64>(10007);
  const test::array<TestType, c64> z(values);
  const test::array<TestType, int> ones(std::vector<int>(values.size(), 1));
  const auto both = thrust::make_zip_iterator(thrust::make_tuple(z.begin(), ones.begin()));
  argand::inclusive_scan(policy, both, both + 10007, both);
  wide sum;
  CHECK(first_wrong(z.read(), [&](size_t i) { return sum += widen(values[i]); }) == -1);
  CHECK(first_wrong(ones.read(), [](size_t i) { return widen(i + 1); }) == -1);
}

TEST_ON_ALL_SYSTEMS("a tuple of nine complex doubles is summed whole and along an axis") {
  const auto policy = TestType::policy();
  constexpr int64_t length = 20000;
  const test::array<TestType, c128> z(std::vector<c128>(3 * length, {1, -2}));
  const auto in = argand::lazy(multiples{}, view(z.begin(), length, 3));
  CHECK(widen(get<8>(argand::reduce(policy, in, reducer::sum{}))) == wide(27 * length, -54 * length));
  const test::array<TestType, decltype(multiples{}(c128{}))> out(3);
  argand::reduce_axis(policy, in, 0, view(out.begin(), 3));
  for (const auto& sums : out.read()) {
    CHECK(widen(get<0>(sums)) == wide(length, -2 * length));
    CHECK(widen(get<8>(sums)) == wide(9 * length, -18 * length));
  }
}

TEST_CASE("the host also sums the standard library's tuples") {
  const std::vector<std::pair<int, double>> pairs{{1, 0.5}, {2, 0.25}};
  CHECK(argand::reduce(pairs.begin(), pairs.end()) == std::pair<int64_t, double>(3, 0.75));
}
