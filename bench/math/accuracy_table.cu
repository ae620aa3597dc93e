// Prints the worst errors on the GPU as CSV, and fails if one of argand's is past the bound.
// Usage: accuracy_table [millions of arguments for each function and precision, 2 by default]
#include "fast_math.hpp"
#include "other_libraries.hpp"
#include <math/on_device.hpp>
#include <math/reference.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <iostream>
#include <limits>
#include <mutex>
#include <string>
#include <thread>

namespace math_test {
namespace {

constexpr std::size_t batch_size = 125'000;
constexpr std::array libraries{"argand", "argand --use_fast_math", "thrust::complex", "cuda::std::complex"};
constexpr std::size_t fast_math = 1;

struct tally {
  std::size_t count = 0;
  std::size_t past_bound = 0;
  double worst = 0;
  std::string worst_case;

  void merge(const tally& other) {
    count += other.count;
    past_bound += other.past_bound;
    if (other.worst > worst) {
      worst = other.worst;
      worst_case = other.worst_case;
    }
  }
};

using row = std::array<tally, libraries.size()>;

template <class R> bool has_subnormal(const arguments<R>& at) {
  const std::array parts{at.z.re, at.z.im, at.w.re, at.w.im};
  return std::any_of(parts.begin(), parts.end(), [](R x) { return std::fpclassify(x) == FP_SUBNORMAL; });
}

template <class R> row measure_batch(function f, std::uint64_t seed) {
  const auto at = samples<R>(f, batch_size, seed);
  const std::array results{on_device<argand::complex<R>>(f, at), on_device_with_fast_math(f, at),
                           on_device<thrust::complex<R>>(f, at), on_device<cuda::std::complex<R>>(f, at)};
  row tallies;
  for (std::size_t i = 0; i < at.size(); ++i) {
    const wide expected = reference(f, at[i]);
    for (std::size_t library = 0; library < libraries.size(); ++library) {
      // The option turns subnormal floats into 0. What is measured is the error that it adds to that.
      const bool flushes = library == fast_math && std::is_same_v<R, float>;
      if (flushes && has_subnormal(at[i])) {
        continue;
      }
      const auto result = results.at(library)[i];
      const double error = error_of(f, at[i], result, expected, flushes ? std::numeric_limits<R>::min() : 0);
      auto& mine = tallies.at(library);
      mine.merge({1, error > ulp_bound ? 1U : 0U, error, error > mine.worst ? describe(f, at[i], result) : ""});
    }
  }
  return tallies;
}

template <class R> row measure(function f, std::size_t batches) {
  row total;
  std::mutex guard;
  std::atomic<std::size_t> next_seed{0};
  const auto work = [&] {
    for (std::size_t seed = next_seed++; seed < batches; seed = next_seed++) {
      const row batch = measure_batch<R>(f, seed);
      const std::scoped_lock lock(guard);
      for (std::size_t library = 0; library < libraries.size(); ++library) {
        total.at(library).merge(batch.at(library));
      }
    }
  };
  std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
  std::generate(workers.begin(), workers.end(), [&] { return std::async(std::launch::async, work); });
  for (auto& worker : workers) {
    worker.get();
  }
  return total;
}

/// Whether argand is within the bound.
template <class R> bool print(function f, const char* type, std::size_t batches) {
  const row total = measure<R>(f, batches);
  for (std::size_t library = 0; library < libraries.size(); ++library) {
    const tally& mine = total.at(library);
    std::cout << name_of(f) << ',' << type << ',' << libraries.at(library) << ',' << mine.count << ',' << mine.worst
              << ',' << mine.past_bound << ",\"" << mine.worst_case << "\"\n";
  }
  return total.front().past_bound == 0;
}

} // namespace
} // namespace math_test

int main(int argc, char** argv) try {
  using namespace math_test;
  const std::size_t batches = (argc > 1 ? std::stoul(argv[1]) : 2) * 1'000'000 / batch_size;
  std::cout.precision(3);
  std::cout << "function,type,library,arguments,worst_ulp,past_4_ulp,worst_case\n";
  bool is_within_bound = batches > 0;
  for (const function f : all_functions) {
    is_within_bound &= print<float>(f, "c64", batches);
    is_within_bound &= print<double>(f, "c128", batches);
  }
  return is_within_bound ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "accuracy_table: " << error.what() << '\n';
  return 1;
}
