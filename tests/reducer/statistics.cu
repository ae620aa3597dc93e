// What each reducer gives, and one of the caller's own.
#include <reducer/groups.hpp>

namespace {

using argand::view;
using cuda::std::get;

struct moments {
  wide mean;
  long double squares = 0;

  explicit moments(const std::vector<wide>& values) {
    test::reference_sum sum;
    std::for_each(values.begin(), values.end(), [&](wide z) { sum.add(z); });
    mean = sum.sum / static_cast<long double>(values.size());
    std::for_each(values.begin(), values.end(), [&](wide z) { squares += norm(z - mean); });
  }
};

struct count_above {
  float threshold;

  [[nodiscard]] __host__ __device__ static int64_t identity() { return 0; }
  [[nodiscard]] __host__ __device__ int64_t add(int64_t count, float x) const {
    return count + (x > threshold ? 1 : 0);
  }
  [[nodiscard]] __host__ __device__ static int64_t merge(int64_t a, int64_t b) { return a + b; }
  [[nodiscard]] __host__ __device__ static int64_t finish(int64_t count) { return count + 100; }
};

struct doubled {
  template <class T> __host__ __device__ T operator()(T x) const { return x + x; }
};

} // namespace

TEST_ON_ALL_SYSTEMS("a variance in float is within 8 eps when the mean is a million times the spread") {
  const auto policy = TestType::policy();
  constexpr int64_t n = 1 << 20;
  auto values = test::random_values<c64>(n);
  std::for_each(values.begin(), values.end(), [](c64& z) { z = {z.x + 1e6F, z.y - 3e5F}; });
  values[0] = {1e6F + 500, -3e5F}; // A first element that is far out would spoil a sum about it.
  const test::array<TestType, c64> x(values);
  const reducer::each both{reducer::mean{}, reducer::variance{1}};
  const auto check = [&](const test::index_list& places, c64 mean, float variance) {
    std::vector<wide> own(places.size());
    std::transform(places.begin(), places.end(), own.begin(),
                   [&](int64_t i) { return widen(values[static_cast<size_t>(i)]); });
    const moments expected(own);
    const long double wanted = expected.squares / static_cast<long double>(own.size() - 1);
    return abs(widen(mean) - expected.mean) <= 5 * test::eps<c64> * abs(expected.mean) &&
           std::abs(variance - wanted) <= 8 * test::eps<c64> * wanted;
  };

  const auto [mean, variance] = argand::reduce(policy, x.begin(), x.end(), both);
  CHECK(check(test::model::counting({n}).elements, mean, variance));
  const test::array<TestType, float> stored(1);
  argand::reduce_into(policy, x.begin(), x.end(), stored.begin(), reducer::variance{1});
  CHECK(stored.read()[0] == variance);

  const auto all = test::model::counting({3, 331, 5, 211});
  for (const std::vector<size_t>& axes :
       std::vector<std::vector<size_t>>{{0}, {1}, {3}, {0, 1}, {2, 3}, {1, 3}, {0, 2}, {0, 1, 3}}) {
    CAPTURE(axes);
    const test::groups expected(all, axes);
    const test::array<TestType, c64> means(expected.size());
    const test::array<TestType, float> variances(expected.size());
    argand::reduce_axis(policy, view(x.begin(), all.shape), axes,
                        argand::zip(view(means.begin(), expected.kept), view(variances.begin(), expected.kept)), both);
    const auto got_means = means.read();
    const auto got_variances = variances.read();
    CHECK(first_wrong(got_variances, [&](size_t i) {
            return check(expected.members[i], got_means[i], got_variances[i]) ? got_variances[i] : -1;
          }) == -1);
  }
}

TEST_ON_ALL_SYSTEMS("each reducer gives its own type and value") {
  const auto policy = TestType::policy();
  const test::array<TestType, std::complex<double>> z({{3, 4}, {0, 1}, {0, -5}, {1, 0}});
  const auto all = argand::reduce(policy, view(z.begin(), 2, 2),
                                  reducer::each{reducer::mean{}, reducer::min{}, reducer::max{}, reducer::argmin{},
                                                reducer::nrm2{}, reducer::fold{2, op::multiplies{}}});
  using Z = std::complex<double>;
  STATIC_CHECK(std::is_same_v<decltype(all), const cuda::std::tuple<Z, Z, Z, int64_t, double, Z>>);
  CHECK(get<0>(all) == Z(1, 0));
  CHECK(get<1>(all) == Z(0, 1));
  CHECK(get<2>(all) == Z(3, 4));
  CHECK(get<3>(all) == 1);
  CHECK(get<4>(all) == std::sqrt(52.0));
  CHECK(get<5>(all) == Z(30, 40));

  const test::array<TestType, int> integers(std::vector{100000, 300000});
  const auto n = view(integers.begin(), 2);
  const auto of_squares =
      argand::reduce(policy, n * n, reducer::each{reducer::sum{}, reducer::mean{}, reducer::variance{}});
  STATIC_CHECK(std::is_same_v<decltype(of_squares), const cuda::std::tuple<int64_t, double, double>>);
  CHECK((of_squares == cuda::std::make_tuple(int64_t{100000000000}, 5e10, 16e20)));
}

TEST_ON_ALL_SYSTEMS("an empty reduction gives the identity, NaN for a mean or a variance, and -1 for an index") {
  const auto policy = TestType::policy();
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const auto none = view(static_cast<const float*>(nullptr), 0, 2, 3);
  const reducer::each all{reducer::sum{},
                          reducer::mean{},
                          reducer::variance{},
                          reducer::min{},
                          reducer::max{},
                          reducer::argmax{},
                          reducer::fold{7, op::plus{}}.then(doubled{}),
                          count_above{0}};
  using results = cuda::std::tuple<float, float, float, float, float, int64_t, float, int64_t>;
  const test::array<TestType, results> out(2);
  argand::reduce_axis(policy, none, argand::axes{0, 2}, view(out.begin(), 2), all);
  for (const results& each : {out.read()[0], out.read()[1], argand::reduce(policy, none, all)}) {
    const auto [sum, mean, variance, least, most, where, folded, counted] = each;
    CHECK((sum == 0 && std::isnan(mean) && std::isnan(variance) && least == infinity && most == -infinity));
    CHECK((where == -1 && folded == 14 && counted == 100));
  }
}

TEST_ON_ALL_SYSTEMS("a reducer of the caller's, an initial value and a last function each count once for a result") {
  const auto policy = TestType::policy();
  const auto all = test::model::counting({300, 3, 1001});
  const auto values = test::small_integers<float>(test::product_of(all.shape));
  const test::array<TestType, float> x(values);
  const reducer::each both{count_above{1}, reducer::fold{7, op::plus{}}.then(doubled{})};
  const auto reference = [&](const test::index_list& places) {
    std::pair<int64_t, float> result{100, 14};
    for (const int64_t place : places) {
      result.first += values[static_cast<size_t>(place)] > 1 ? 1 : 0;
      result.second += 2 * values[static_cast<size_t>(place)];
    }
    return result;
  };
  const auto [count, sum] = argand::reduce(policy, x.begin(), x.end(), both);
  CHECK(std::pair(count, sum) == reference(all.elements));
  for (const std::vector<size_t>& axes : std::vector<std::vector<size_t>>{{0}, {1}, {0, 2}, {0, 1, 2}}) {
    const test::groups expected(all, axes);
    const test::array<TestType, int64_t> counts(expected.size());
    const test::array<TestType, float> sums(expected.size());
    argand::reduce_axis(policy, view(x.begin(), all.shape), axes,
                        argand::zip(view(counts.begin(), expected.kept), view(sums.begin(), expected.kept)), both);
    CHECK(first_wrong(counts.read(), [&](size_t i) { return widen(reference(expected.members[i]).first); }) == -1);
    CHECK(first_wrong(sums.read(), [&](size_t i) { return widen(reference(expected.members[i]).second); }) == -1);
  }
}

TEST_CASE("a lambda may be written inside a reducer") {
  const std::vector<int> x{2, 3, 4};
  const auto [product, twice] = argand::reduce(x.begin(), x.end(),
                                               reducer::each{reducer::fold{1, [](int a, int b) { return a * b; }},
                                                             reducer::max{}.then([](int most) { return 2 * most; })});
  CHECK((product == 24 && twice == 8));
}
