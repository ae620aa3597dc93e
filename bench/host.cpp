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

#include <array>
#include <chrono>
#include <memory>
#include <random>

namespace {

bool any_wrong = false;

constexpr auto by_norm = [](auto a, auto b) { return argand::norm(a) < argand::norm(b); };

constexpr long lengths[] = {1, 37, 1000, 5003, 1L << 16, 777777, 1L << 22};
constexpr long longest = 1L << 22;

/// Two inputs and an output, the same for every row and both sides. They start on different cache sets.
template <class Z> const std::array<Z*, 3>& arrays() {
  constexpr long spacing = longest + 1104;
  static std::vector<Z> data;
  static const std::array<Z*, 3> starts = [] {
    std::mt19937 engine(1);
    std::uniform_real_distribution<argand::real_t<Z>> part(0, 4);
    std::generate_n(std::back_inserter(data), 3 * spacing, [&] { return Z{part(engine), part(engine)}; });
    return std::array<Z*, 3>{data.data(), &data[spacing], &data[2 * spacing]};
  }();
  return starts;
}

template <class Z, class Run> double microseconds_of(const Run& run, long n) {
  const long calls = (1L << 18) / std::max(n, 256L) + 1;
  const auto [x, y, out] = arrays<Z>();
  const auto start = std::chrono::steady_clock::now();
  for (long call = 0; call < calls; ++call) {
    benchmark::DoNotOptimize(run(x, x + n, y, out));
    benchmark::ClobberMemory();
  }
  const std::chrono::duration<double, std::micro> all = std::chrono::steady_clock::now() - start;
  return all.count() / static_cast<double>(calls);
}

template <class Z, class Run> std::complex<double> result_of(const Run& run, long n) {
  const auto [x, y, out] = arrays<Z>();
  std::fill_n(out, n, Z{});
  return argand::complex_cast<std::complex<double>>(run(x, x + n, y, out));
}

/// `ours` and `theirs` take (x, x_end, y, out), and return their result or an element that they wrote.
template <class Z, long Shortest = 1, class Ours, class Theirs>
void add(const std::string& op, const Ours& ours, const Theirs& theirs) {
  for (const long n : lengths) {
    if (n < Shortest) {
      continue;
    }
    const auto time = [=](benchmark::State& state) {
      const auto expected = result_of<Z>(theirs, n);
      // Thrust's own float sums drift by a few parts in a thousand at the largest size.
      if (!(std::abs(result_of<Z>(ours, n) - expected) <= 0.02 * std::abs(expected))) {
        any_wrong = true;
        return state.SkipWithError("the result is wrong");
      }
      std::vector<double> times[2];
      for ([[maybe_unused]] auto round : state) {
        // Each side follows itself as often as it follows the other.
        for (const int side : {0, 1, 1, 0}) {
          times[side].push_back(side == 0 ? microseconds_of<Z>(ours, n) : microseconds_of<Z>(theirs, n));
        }
      }
      for (const int side : {0, 1}) {
        std::sort(times[side].begin(), times[side].end());
        state.counters[side == 0 ? "us:waiting:argand" : "us:waiting:Thrust"] = times[side][times[side].size() / 2];
      }
    };
    benchmark::RegisterBenchmark(("host/" + op + (sizeof(Z) == 8 ? "/c64/" : "/c128/") + std::to_string(n)).c_str(),
                                 time)
        ->Iterations(8);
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

// Algorithms that Thrust lacks stand beside the plainest Thrust call that does the work.
#define PAIR_FROM(shortest, name, ours, ...)                                                                        \
  add<Z, shortest>(                                                                                                 \
      name + (" on " + system), [=](Z* x, Z* end, [[maybe_unused]] Z* y, [[maybe_unused]] Z* out) { return ours; }, \
      [=](Z* x, Z* end, [[maybe_unused]] Z* y, [[maybe_unused]] Z* out) { return __VA_ARGS__; })
#define PAIR(...) PAIR_FROM(1, __VA_ARGS__)
#define MATRIX_PAIR(...) PAIR_FROM(1000, __VA_ARGS__)
#define SECOND_OUTPUT(...) (__VA_ARGS__, out[end - x > 1 ? 1 : 0])

template <class Z, class Policy> void add_own_calls(const std::string& system, Policy policy) {
  using R = argand::real_t<Z>;
  PAIR("axpy", SECOND_OUTPUT(argand::axpy(policy, x, end, out, R{3})),
       SECOND_OUTPUT(thrust::transform(policy, x, end, out, out, [](Z a, Z b) { return R{3} * a + b; })));
  PAIR("dotc", argand::dotc(policy, x, end, y),
       thrust::inner_product(policy, x, end, y, Z{}, thrust::plus<Z>{}, argand::op::conj_multiplies{}));
  PAIR("nrm2", argand::nrm2(policy, x, end),
       std::sqrt(thrust::transform_reduce(policy, x, end, argand::op::norm{}, R{0}, thrust::plus<R>{})));
  PAIR("min_element by modulus", *argand::min_element(policy, x, end), *thrust::min_element(policy, x, end, by_norm));
}

template <class T> auto vector(T* data, long n) { return cuda::std::mdspan<T, cuda::std::dextents<long, 1>>(data, n); }
template <class T, class Layout = cuda::std::layout_right> auto matrix(T* data, long rows, long columns) {
  return cuda::std::mdspan<T, cuda::std::dextents<long, 2>, Layout>(data, rows, columns);
}

// The input as a matrix with one side of length `side`. Where that is a std::integral_constant, Thrust's loops are
// compiled for it. argand's never are.
#define OTHER_SIDE ((end - x) / side)

template <class Z, class Policy, class Side> void add_row_sums(const std::string& system, Policy policy, Side side) {
  MATRIX_PAIR("reduce_axis Nx" + std::to_string(side),
              SECOND_OUTPUT(argand::reduce_axis(policy, matrix(x, OTHER_SIDE, side), 1, vector(out, OTHER_SIDE))),
              SECOND_OUTPUT(thrust::tabulate(policy, out, out + OTHER_SIDE, [=](long row) {
                return thrust::reduce(thrust::seq, x + row * side, x + (row + 1) * side, Z{});
              })));
}

template <class Z, class Policy> void add_column_sums(const std::string& system, Policy policy, long side, bool tall) {
  const auto rows = [=](const Z* x, const Z* end) { return tall ? OTHER_SIDE : side; };
  const auto columns = [=](const Z* x, const Z* end) { return tall ? side : OTHER_SIDE; };
  MATRIX_PAIR("column sums " + (tall ? "Nx" + std::to_string(side) : std::to_string(side) + "xN"),
              SECOND_OUTPUT(argand::reduce_axis(policy, matrix(x, rows(x, end), columns(x, end)), 0,
                                                vector(out, columns(x, end)))),
              SECOND_OUTPUT(thrust::tabulate(policy, out, out + columns(x, end),
                                             [in = matrix(x, rows(x, end), columns(x, end))](long column) {
                                               Z sum{};
                                               for (long row = 0; row < in.extent(0); ++row) {
                                                 sum += in(row, column);
                                               }
                                               return sum;
                                             })));
}

template <class Z, class Policy> void add_row_maxima(const std::string& system, Policy policy, long side) {
  static std::vector<std::int64_t> indices(longest);
  std::int64_t* const found = indices.data();
  MATRIX_PAIR("argmax_axis Nx" + std::to_string(side),
              (argand::argmax_axis(policy, matrix(x, OTHER_SIDE, side), 1, vector(found, OTHER_SIDE)), x[found[1]]),
              (thrust::tabulate(policy, found, found + OTHER_SIDE,
                                [=](long row) {
                                  return thrust::max_element(thrust::seq, x + row * side, x + (row + 1) * side,
                                                             by_norm) -
                                         (x + row * side);
                                }),
               x[found[1]]));
}

template <class Z, class Policy, class Side>
void add_row_products(const std::string& system, Policy policy, Side side) {
  MATRIX_PAIR("multiply_by_row Nx" + std::to_string(side),
              SECOND_OUTPUT(argand::transform(policy, matrix(x, OTHER_SIDE, side), vector(y, side),
                                              matrix(out, OTHER_SIDE, side), argand::op::multiplies{})),
              SECOND_OUTPUT(
                  thrust::tabulate(policy, out, out + OTHER_SIDE * side, [=](long i) { return x[i] * y[i % side]; })));
}

template <class Z, class Policy> void add_transpose(const std::string& system, Policy policy, long side) {
  MATRIX_PAIR("conjugate transpose Nx" + std::to_string(side),
              SECOND_OUTPUT(argand::transform(policy, matrix<Z, cuda::std::layout_left>(x, side, OTHER_SIDE),
                                              matrix(out, side, OTHER_SIDE), argand::op::conj{})),
              SECOND_OUTPUT(thrust::tabulate(policy, out, out + OTHER_SIDE * side, [=, rows = OTHER_SIDE](long i) {
                return argand::conj(x[i % rows * side + i / rows]);
              })));
}

/// A matrix of 10 columns times a square one.
template <class Z, class Policy> void add_kron(const std::string& system, Policy policy, long side) {
  const long width = 10 * side;
  const auto rows = [=](const Z* x, const Z* end) { return OTHER_SIDE / width; };
  MATRIX_PAIR("kron Nx10 by " + std::to_string(side) + "x" + std::to_string(side),
              SECOND_OUTPUT(argand::kron(policy, matrix(x, rows(x, end), 10), matrix(y, side, side),
                                         matrix(out, rows(x, end) * side, width))),
              SECOND_OUTPUT(thrust::tabulate(policy, out, out + rows(x, end) * side * width, [=](long i) {
                const long row = i / width;
                const long column = i % width;
                return x[row / side * 10 + column / side] * y[row % side * side + column % side];
              })));
}

/// Thrust's loop neither checks the indices nor bounds the error. `scatter_add_atomic` does only the first.
template <class Z, class Policy, class Scatter>
void add_scatter(const std::string& system, Policy policy, const std::string& name, Scatter scatter, int bins) {
  std::mt19937 engine(2);
  const auto drawn = std::make_shared<std::vector<int>>(longest);
  std::generate(drawn->begin(), drawn->end(), [&] { return std::uniform_int_distribution<int>(0, bins - 1)(engine); });
  PAIR(name + " to " + std::to_string(bins),
       (out[drawn->front()] = {}, scatter(policy, x, end, drawn->data(), out, out + bins), out[drawn->front()]),
       (out[drawn->front()] = {},
        thrust::for_each_n(policy, thrust::counting_iterator<long>(0), end - x,
                           [=, indices = drawn->data()](long i) { out[indices[i]] += x[i]; }),
        out[drawn->front()]));
}

template <class Z, class Policy> void add_all(const std::string& system, Policy policy) {
  add_same_calls<Z>(system, policy);
  add_own_calls<Z>(system, policy);
  add_row_sums<Z>(system, policy, std::integral_constant<long, 40>{});
  for (const long side : {3, 13, 333}) {
    add_row_sums<Z>(system, policy, side);
  }
  add_column_sums<Z>(system, policy, 13, true);
  add_column_sums<Z>(system, policy, 5, false);
  add_row_maxima<Z>(system, policy, 5);
  add_row_products<Z>(system, policy, std::integral_constant<long, 40>{});
  add_row_products<Z>(system, policy, 3L);
  add_transpose<Z>(system, policy, 37);
  add_kron<Z>(system, policy, 2);
  // Threads would race in Thrust's loop.
  if constexpr (std::is_same_v<const Policy, decltype(thrust::host)>) {
    for (const int bins : {1000, 1000003}) {
      add_scatter<Z>(system, policy, "scatter_add", argand::scatter_add, bins);
      add_scatter<Z>(system, policy, "scatter_add_atomic", argand::scatter_add_atomic, bins);
    }
  }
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
