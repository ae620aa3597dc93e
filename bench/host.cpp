// The host back end beside stock Thrust on the same system. It needs no GPU.
#include <argand/argand.hpp>

#include <benchmark/benchmark.h>
#include <thrust/copy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/inner_product.h>
#include <thrust/system/omp/execution_policy.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include <chrono>
#include <random>

namespace {

bool any_wrong = false;

template <class Run> double microseconds_of(Run run, int calls) {
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < calls; ++call) {
    benchmark::DoNotOptimize(run());
    benchmark::ClobberMemory();
  }
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / calls;
}

/// `ours` and `theirs` take (x, x_end, y, out), and return their result or the last element that they wrote.
template <class Z, class Ours, class Theirs> void add(const std::string& op, Ours ours, Theirs theirs) {
  for (const std::size_t n : {1000U, 1U << 16U, 1U << 22U}) {
    const auto time = [=](benchmark::State& state) {
      std::mt19937 engine(1);
      std::uniform_real_distribution<argand::real_t<Z>> part(0, 4);
      std::vector<Z> data(3 * n);
      std::generate(data.begin(), data.end(), [&] { return Z{part(engine), part(engine)}; });
      const auto bound = [&](auto run) {
        return [&, run] { return run(data.data(), &data[n], &data[n], &data[2 * n]); };
      };
      const auto expected = argand::complex_cast<std::complex<double>>(bound(theirs)());
      // Thrust's own float sums drift by a few parts in a thousand at the largest size.
      if (std::abs(argand::complex_cast<std::complex<double>>(bound(ours)()) - expected) > 0.02 * std::abs(expected)) {
        any_wrong = true;
        return state.SkipWithError("the result is wrong");
      }
      const int calls = static_cast<int>((1U << 19U) / n) + 1;
      std::vector<double> times[2];
      for ([[maybe_unused]] auto round : state) {
        times[0].push_back(microseconds_of(bound(ours), calls));
        times[1].push_back(microseconds_of(bound(theirs), calls));
      }
      for (const int side : {0, 1}) {
        std::sort(times[side].begin(), times[side].end());
        state.counters[side == 0 ? "us:argand" : "us:Thrust"] = times[side][times[side].size() / 2];
      }
    };
    benchmark::RegisterBenchmark((op + (sizeof(Z) == 8 ? "/c64/" : "/c128/") + std::to_string(n)).c_str(), time)
        ->Iterations(21);
  }
}

template <class Z, class Policy> void add_same_calls(const std::string& system, Policy policy) {
  using R = argand::real_t<Z>;
#define BOTH(name, result, ...)                                           \
  add<Z>(                                                                 \
      #name " on " + system,                                              \
      [=](Z* x, Z* end, [[maybe_unused]] Z* y, [[maybe_unused]] Z* out) { \
        return result(argand::name(policy, __VA_ARGS__));                 \
      },                                                                  \
      [=](Z* x, Z* end, [[maybe_unused]] Z* y, [[maybe_unused]] Z* out) { \
        return result(thrust::name(policy, __VA_ARGS__));                 \
      })
#define LAST_OUTPUT(call) (call, out[end - x - 1])
  BOTH(fill, LAST_OUTPUT, out, out + (end - x), Z{1, 2});
  BOTH(sequence, LAST_OUTPUT, out, out + (end - x), Z{1, 2}, Z{3, 4});
  BOTH(transform, LAST_OUTPUT, x, end, y, out, argand::op::multiplies{});
  BOTH(reduce, +, x, end);
  BOTH(transform_reduce, +, x, end, argand::op::norm{}, R{0}, thrust::plus<R>{});
  BOTH(inner_product, +, x, end, y, Z{});
  BOTH(max_element, *, x, end, argand::op::less_abs{});
  BOTH(inclusive_scan, LAST_OUTPUT, x, end, out);
  BOTH(exclusive_scan, LAST_OUTPUT, x, end, out, Z{});
  BOTH(copy, LAST_OUTPUT, x, end, out);
#undef LAST_OUTPUT
#undef BOTH
}

/// Algorithms that Thrust lacks, beside the plainest Thrust call that does the work.
template <class Z, class Policy> void add_own_calls(const std::string& system, Policy policy) {
  using R = argand::real_t<Z>;
  using matrix = cuda::std::mdspan<Z, cuda::std::dextents<long, 2>>;
  using vector = cuda::std::mdspan<Z, cuda::std::dextents<long, 1>>;
  constexpr long side = 40;
#define PAIR(name, ours, ...)                                                                                   \
  add<Z>(                                                                                                       \
      name " on " + system, [=](Z* x, Z* end, [[maybe_unused]] Z* y, [[maybe_unused]] Z* out) { return ours; }, \
      [=](Z* x, Z* end, [[maybe_unused]] Z* y, [[maybe_unused]] Z* out) { return __VA_ARGS__; })
#define FIRST_OUTPUT(...) (__VA_ARGS__, out[1])
  const auto rows_in = [](const Z* x, const Z* end) { return (end - x) / side; };
  PAIR("axpy", FIRST_OUTPUT(out[1] = {}, argand::axpy(policy, x, end, out, R{3})),
       FIRST_OUTPUT(out[1] = {}, thrust::transform(policy, x, end, out, out, [](Z a, Z b) { return R{3} * a + b; })));
  PAIR("dotc", argand::dotc(policy, x, end, y),
       thrust::inner_product(policy, x, end, y, Z{}, thrust::plus<Z>{}, argand::op::conj_multiplies{}));
  PAIR("nrm2", argand::nrm2(policy, x, end),
       std::sqrt(thrust::transform_reduce(policy, x, end, argand::op::norm{}, R{0}, thrust::plus<R>{})));
  PAIR("min_element by modulus", *argand::min_element(policy, x, end),
       *thrust::min_element(policy, x, end, [](Z a, Z b) { return argand::norm(a) < argand::norm(b); }));
  PAIR("reduce_axis Nx40",
       FIRST_OUTPUT(argand::reduce_axis(policy, matrix(x, rows_in(x, end), side), 1, vector(out, rows_in(x, end)))),
       FIRST_OUTPUT(thrust::tabulate(policy, out, out + rows_in(x, end), [=](long row) {
         return thrust::reduce(thrust::seq, x + row * side, x + (row + 1) * side, Z{});
       })));
  PAIR("multiply_by_row Nx40",
       FIRST_OUTPUT(argand::transform(policy, matrix(x, rows_in(x, end), side), vector(y, side),
                                      matrix(out, rows_in(x, end), side), argand::op::multiplies{})),
       FIRST_OUTPUT(
           thrust::tabulate(policy, out, out + rows_in(x, end) * side, [=](long i) { return x[i] * y[i % side]; })));
#undef FIRST_OUTPUT
#undef PAIR
}

template <class Z, class Policy> void add_all(const std::string& system, Policy policy) {
  add_same_calls<Z>(system, policy);
  add_own_calls<Z>(system, policy);
}

} // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  add_all<cuComplex>("host", thrust::host);
  add_all<cuDoubleComplex>("host", thrust::host);
  add_all<cuComplex>("omp", thrust::omp::par);
  add_all<cuDoubleComplex>("omp", thrust::omp::par);
  benchmark::RunSpecifiedBenchmarks();
  return any_wrong ? 1 : 0;
}
