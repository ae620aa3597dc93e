// reducer::exact_sum along axes and beside other reducers, against big integers.
#include <exact/samples.hpp>
#include <reducer/groups.hpp>

namespace {

using argand::view;
using test::bits_of;

template <class System, class R>
void check_exact(const std::vector<std::complex<R>>& values, const test::index_list& shape,
                 const std::vector<size_t>& axes) {
  CAPTURE(shape, axes);
  const test::groups expected(test::model::counting(shape), axes);
  const test::array<System, std::complex<R>> x(values);
  const test::array<System, std::complex<R>> out(expected.size());
  argand::reduce_axis(System::policy(), view(x.begin(), shape), axes, view(out.begin(), expected.kept),
                      reducer::exact_sum{});
  const auto sums = out.read();
  for (size_t i = 0; i < sums.size(); ++i) {
    test::big_complex sum;
    for (const int64_t place : expected.members[i]) {
      sum.add(values[static_cast<size_t>(place)]);
    }
    REQUIRE(bits_of(sums[i]) == bits_of(sum.rounded<R>()));
  }
}

template <class System, class R> void check_all_data() {
  using Z = std::complex<R>;
  const test::exponents all = test::whole_range<R>;
  for (const test::exponents range :
       std::vector<test::exponents>{{-2, 2}, all, {all.least, all.least + 30}, {all.most - 2, all.most}}) {
    CAPTURE(range.least, range.most);
    const auto values = test::spread_values<R>(3 * 40 * 101, range, 1);
    for (const std::vector<size_t>& axes : std::vector<std::vector<size_t>>{{1}, {2}, {0, 2}, {0, 1}}) {
      check_exact<System>(values, {3, 40, 101}, axes);
    }
    check_exact<System>(values, {300, 2}, {1});
    // Each row cancels down to its few survivors.
    for (const int64_t pairs : {3, 60000}) {
      std::vector<Z> rows;
      for (unsigned row = 0; row < 3; ++row) {
        const auto next = test::echoed(test::spread_values<R>(pairs, range, row), -1,
                                       test::spread_values<R>(3, {all.least, -20}, row), row);
        rows.insert(rows.end(), next.begin(), next.end());
      }
      check_exact<System>(rows, {3, 2 * pairs + 3}, {1});
    }
  }
}

struct real_of_second {
  template <class Tuple> __host__ __device__ double operator()(const Tuple& sums) const {
    return cuda::std::get<1>(sums).real();
  }
};

} // namespace

TEST_ON_ALL_SYSTEMS("exact sums along axes are the true sums, rounded once, however they cancel") {
  TestType::policy();
  check_all_data<TestType, float>();
  check_all_data<TestType, double>();
}

TEST_ON_ALL_SYSTEMS("exact sums along an axis give what addition gives for infinities and NaNs") {
  const auto policy = TestType::policy();
  using Z = std::complex<double>;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr double most = std::numeric_limits<double>::max();
  const test::array<TestType, Z> x(
      {{most, infinity}, {most, 1}, {-infinity, 2}, {infinity, most}, {-infinity, most}, {0, -most}});
  const test::array<TestType, Z> out(2);
  argand::reduce_axis(policy, view(x.begin(), 2, 3), std::vector{1}, view(out.begin(), 2), reducer::exact_sum{});
  CHECK(out.read()[0] == Z(-infinity, infinity));
  CHECK((std::isnan(out.read()[1].real()) && out.read()[1].imag() == most));
}

TEST_ON_ALL_SYSTEMS("an exact sum of a whole array is exact alone, in a tuple and before a function") {
  const auto policy = TestType::policy();
  for (const int64_t pairs : {0, 5, 300000}) {
    const auto values = test::echoed(test::spread_values<double>(pairs, {-300, 300}, 1), -1,
                                     test::spread_values<double>(9, {-40, 0}, 2), 3);
    test::big_complex sum;
    std::for_each(values.begin(), values.end(), [&](auto z) { sum.add(z); });
    const test::array<TestType, std::complex<double>> x(values);
    const auto in = view(x.begin(), 2 * pairs + 9);
    CHECK(argand::reduce(policy, in, reducer::exact_sum{}) == sum.rounded<double>());
    CHECK(argand::reduce(policy, argand::zip(norm(in), in).flip(0), reducer::exact_sum{}.then(real_of_second{})) ==
          sum.re.rounded<double>());
  }
}
