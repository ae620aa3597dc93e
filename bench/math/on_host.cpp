// Prints as CSV the nanoseconds that a call costs one processor core, on arrays that stay in its cache.
#include "workload.hpp"

#include <algorithm>
#include <chrono>
#include <complex>
#include <iostream>
#include <limits>
#include <vector>

template <class R> struct math_test::polar_form<std::complex<R>> {
  static std::complex<R> make(R radius, R angle) { return std::polar(radius, angle); }
};

namespace math_bench {
namespace {

// Too many for the branch predictor to learn.
constexpr std::size_t count = 1 << 16;

template <function F, class Z> double nanoseconds_per_call(range r) {
  std::vector<Z> z(count);
  std::vector<Z> w(count);
  std::vector<Z> out(count);
  for (std::size_t i = 0; i < count; ++i) {
    z[i] = value_at<Z>(r, i, 0);
    w[i] = value_at<Z>(r, i, 1);
  }
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 7; ++run) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t i = 0; i < count; ++i) {
      out[i] = math_test::apply(math_test::function_constant<F>{}, z[i], w[i]);
    }
    __asm__ volatile("" : : "r"(out.data()) : "memory"); // The results count as used.
    best = std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  return best / count;
}

template <class R> void print_rows() {
  for_each_function([](auto constant) {
    constexpr function f = decltype(constant)::value;
    for (const range r : all_ranges) {
      std::cout << name_of(f) << ',' << type_name<R>() << ',' << name_of(r) << ','
                << nanoseconds_per_call<f, argand::complex<R>>(r) << ',' << nanoseconds_per_call<f, std::complex<R>>(r)
                << '\n';
    }
  });
}

} // namespace
} // namespace math_bench

int main() {
  std::cout.precision(3);
  std::cout << "function,type,range,argand_ns,std_ns\n";
  math_bench::print_rows<float>();
  math_bench::print_rows<double>();
}
