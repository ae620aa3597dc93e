#include <argand/algorithm/exact.hpp>
#include <exact/samples.hpp>
#include <support/systems.hpp>

using argand::exact;
using test::bits_of;
using single = std::complex<float>;
using c128 = cuDoubleComplex;

TEST_ON_ALL_SYSTEMS("every exact form counts its initial value before it rounds") {
  const auto policy = TestType::policy();
  const auto a = test::spread_values<float>(5000, {-30, 30}, 1);
  const auto b = test::spread_values<float>(5000, {-30, 30}, 2);
  const test::array<TestType, single> x(a);
  const test::array<TestType, single> y(b);
  test::true_results<float> truth(a, b);

  // Each initial value cancels the leading bits of its sum.
  const single sum_init = -truth.sum.rounded<float>();
  truth.sum.add(sum_init);
  const auto conjugates = argand::transform_reduce(policy, x.begin(), x.end(), argand::op::conj{}, std::conj(sum_init),
                                                   thrust::plus<>{}, exact);
  CHECK(bits_of(std::conj(conjugates)) == bits_of(truth.sum.rounded<float>()));

  const std::complex<double> dot_init = -truth.dot.rounded<double>();
  truth.dot.add(dot_init);
  const test::array<TestType, c128> stored(1);
  argand::dot_into(policy, x.begin(), x.end(), y.begin(), stored.begin(), dot_init, exact);
  CHECK(bits_of(stored.read()[0]) == bits_of(truth.dot.rounded<double>()));
  argand::dot_into(policy, x.begin(), x.begin(), y.begin(), stored.begin(), dot_init, exact);
  CHECK(bits_of(stored.read()[0]) == bits_of(dot_init));

  const float sizes_init = -truth.sizes.rounded<float>();
  truth.sizes.add(sizes_init);
  CHECK(bits_of(argand::asum(policy, x.begin(), x.end(), sizes_init, exact)) == bits_of(truth.sizes.rounded<float>()));
}

TEST_CASE("exact sums share scratch memory with other kernels, and replay in a graph") {
  test::require_gpu();
  const auto values = test::spread_values<double>(700000, {-200, 200}, 1);
  const auto expected = test::true_results<double>(values, values).sum.rounded<double>();
  const test::array<test::device, std::complex<double>> x(values);
  const test::stream stream;
  const auto policy = thrust::cuda::par_nosync.on(stream);
  const auto plain = argand::reduce(policy, x.begin(), x.end());

  const test::array<test::device, std::complex<double>> sums(200);
  for (auto* sum = sums.begin(); sum != sums.end(); sum += 2) {
    argand::reduce_into(policy, x.begin(), x.end(), sum, exact);
    argand::reduce_into(policy, x.begin(), x.end(), sum + 1);
  }
  stream.wait();
  CHECK(test::first_wrong(sums.read(), [&](std::size_t i) { return i % 2 == 0 ? expected : plain; }) == -1);

  const test::graph graph(stream, [&] { argand::reduce_into(policy, x.begin(), x.end(), sums.begin(), exact); });
  for (int replay = 0; replay < 3; ++replay) {
    test::check(cudaMemsetAsync(sums.begin(), 0, sizeof expected, stream));
    graph.launch(stream);
    stream.wait();
    CHECK(bits_of(sums.read()[0]) == bits_of(expected));
  }
}
