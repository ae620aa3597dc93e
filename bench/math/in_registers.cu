// Prints as CSV the picoseconds that a call costs a full GPU when no memory traffic hides it.
#include "other_libraries.hpp"
#include "workload.hpp"
#include <math/on_device.hpp>

#include <algorithm>
#include <chrono>
#include <iostream>

namespace math_bench {
namespace {

using math_test::check;

constexpr unsigned threads = 256;
constexpr unsigned blocks = 8192;
constexpr int calls_per_thread = 128;

template <class Z> __global__ void fill_operands(range r, Z* z, Z* w) {
  const unsigned i = blockIdx.x * threads + threadIdx.x;
  z[i] = value_at<Z>(r, i, 0);
  w[i] = value_at<Z>(r, i, 1);
}

// Every part drifts a little between calls, so that none of the work can leave the loop.
template <function F, class Z> __global__ void repeat(const Z* first, const Z* second, Z* out) {
  constexpr typename Z::value_type drift = 1 - 0x1p-16F;
  const unsigned i = blockIdx.x * threads + threadIdx.x;
  Z z = first[i];
  Z w = second[i];
  Z sum{};
#pragma unroll 1
  for (int call = 0; call < calls_per_thread; ++call) {
    sum += math_test::apply(math_test::function_constant<F>{}, z, w);
    z *= drift;
    w *= drift;
  }
  out[i] = sum;
}

template <function F, class Z> double picoseconds_per_call(range r) {
  constexpr std::size_t count = std::size_t{blocks} * threads;
  const auto z = math_test::device_array<Z>(count);
  const auto w = math_test::device_array<Z>(count);
  const auto out = math_test::device_array<Z>(count);
  fill_operands<<<blocks, threads>>>(r, z.get(), w.get());
  std::array<double, 5> times{};
  for (double& time : times) {
    check(cudaDeviceSynchronize());
    const auto start = std::chrono::steady_clock::now();
    repeat<F><<<blocks, threads>>>(z.get(), w.get(), out.get());
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    time = std::chrono::duration<double, std::pico>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2] / (count * calls_per_thread);
}

template <class R> void print_rows() {
  for_each_function([](auto constant) {
    constexpr function f = decltype(constant)::value;
    for (const range r : all_ranges) {
      std::cout << name_of(f) << ',' << type_name<R>() << ',' << name_of(r) << ','
                << picoseconds_per_call<f, argand::complex<R>>(r) << ','
                << picoseconds_per_call<f, thrust::complex<R>>(r) << ','
                << picoseconds_per_call<f, cuda::std::complex<R>>(r) << '\n';
    }
  });
}

} // namespace
} // namespace math_bench

int main() try {
  std::cout.precision(3);
  std::cout << "function,type,range,argand_ps,thrust_ps,cuda_std_ps\n";
  math_bench::print_rows<float>();
  math_bench::print_rows<double>();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "in_registers: " << error.what() << '\n';
  return 1;
}
