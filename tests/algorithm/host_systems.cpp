// The host back end under a plain C++ compiler, and on OpenMP.
#include "common.hpp"

#include <omp.h>
#include <thrust/system/omp/execution_policy.h>

TEST_CASE("no result depends on the number of host threads") {
  for (const int64_t n : {1, 1025, 100003, 3000001}) {
    const auto x = test::random_values<std::complex<float>>(n);
    const auto results_under = [&](auto policy) {
      auto y = x;
      argand::axpby(policy, x.begin(), x.end(), y.begin(), c64{0.3F, 0.1F}, 0.7);
      argand::inclusive_scan(policy, y.begin(), y.end(), y.begin());
      y.push_back(argand::dotc(policy, x.begin(), x.end(), y.begin()));
      y.emplace_back(argand::nrm2(policy, x.begin(), x.end()));
      y.push_back(*argand::max_element(policy, x.begin(), x.end()));
      return y;
    };
    const auto sequential = results_under(thrust::seq);
    for (const int threads : {1, 2, 7}) {
      CAPTURE(n, threads);
      omp_set_num_threads(threads);
      CHECK(test::same_bits(results_under(thrust::omp::par), sequential));
    }
  }
}

TEST_CASE("a host policy takes a plain function") {
  const std::vector<c128> x{{3, 4}, {5, 12}};
  std::vector<double> moduli(2);
  argand::transform(thrust::host, x.data(), x.data() + 2, moduli.data(), cuCabs);
  CHECK(first_wrong(moduli, [](size_t i) { return wide(i == 0 ? 5 : 13); }, 1e-14L) == -1);
}
