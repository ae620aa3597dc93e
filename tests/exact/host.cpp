// The host back end under a plain C++ compiler, and on OpenMP.
#include <argand/algorithm/exact.hpp>
#include <exact/samples.hpp>

#include <omp.h>
#include <thrust/system/omp/execution_policy.h>

using argand::exact;
using test::bits_of;

TEST_CASE("exact forms take reals, integers and a user's own type") {
  const auto policy = thrust::host;
  const std::vector<int> weights{(1 << 24) + 1, -(1 << 24)};
  const std::vector<backwards> z{{2, 1}, {2, 1}};
  CHECK(test::widen(argand::dotc(policy, z.begin(), z.end(), weights.begin(), exact)) == test::wide(1, -2));
  CHECK(argand::reduce(policy, weights.begin(), weights.end(), 0.5F, exact) == 1.5F);
  CHECK(argand::reduce(policy, weights.begin(), weights.end(), exact) == 1);

  const std::vector<double> reals{3, -4};
  double norm = 0;
  argand::nrm2_into(policy, reals.begin(), reals.end(), &norm, 12, exact);
  CHECK(norm == 13);
  CHECK_THROWS_WITH(argand::reduce(policy, reals.end(), reals.begin(), exact), test::ContainsSubstring("reversed"));
}

TEST_CASE("an exact sum is the same on any number of threads") {
  const auto x = test::spread_values<double>(100000, {-500, 500}, 1);
  const auto expected = test::true_results<double>(x, x).sum.rounded<double>();
  for (const int threads : {1, 2, 5}) {
    omp_set_num_threads(threads);
    CHECK(bits_of(argand::reduce(thrust::omp::par, x.begin(), x.end(), exact)) == bits_of(expected));
  }
}

#ifdef __x86_64__
#include <xmmintrin.h>

TEST_CASE("exact sums keep subnormals on a CPU that another library has set to flush them") {
  const auto check = [](auto speck) {
    const std::vector<decltype(speck)> x{3 * speck, -speck, 5 * speck};
    const std::vector<decltype(speck)> y{2, 4, 1};
    const volatile auto expected = 7 * speck;
    constexpr unsigned flush_inputs_and_results = 0x8040;
    const unsigned before = _mm_getcsr();
    _mm_setcsr(before | flush_inputs_and_results);
    const volatile auto sum = argand::reduce(thrust::host, x.begin(), x.end(), argand::exact);
    const volatile auto dot = argand::dot(thrust::host, x.begin(), x.end(), y.begin(), argand::exact);
    _mm_setcsr(before);
    CHECK(+sum == +expected);
    CHECK(+dot == +expected);
  };
  check(std::numeric_limits<float>::denorm_min());
  check(std::numeric_limits<double>::denorm_min());
}
#endif
