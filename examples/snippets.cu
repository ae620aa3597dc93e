// The short blocks of the manual, with what it takes to run them.
#include "support.hpp"

#include <argand/argand.hpp>

namespace {

__global__ void add_up(const cuComplex* x, cuComplex* total) {
  const argand::complex<float> z = x[threadIdx.x];
  const auto sum = argand::warp_sum(z * conj(z) + 1);
  if (threadIdx.x % 32 == 0) {
    argand::atomic_add(total, sum);
  }
}

bool take_logs(const cuComplex* in, int n, cuComplex* out) {
  cuComplex z{-1e30F, 1};
  cuComplex root = argand::sqrt(z); // (5e-16, 1e15)
  cuComplex turn = argand::cis<cuComplex>(0.25F);
  argand::transform(thrust::device, in, in + n, out, argand::op::log{});
  return root.x > 0 && turn.y > 0 && argand::nrm2(thrust::device, out, out + n) == 0;
}

void sum_areas(const cuComplex* image, cuComplex* sums, int rows, int cols) {
  const auto table = argand::view(sums, rows, cols);
  argand::inclusive_scan_axis(thrust::device, argand::view(image, rows, cols), 0, table);
  argand::inclusive_scan_axis(thrust::device, table, 1, table);
}

float correlate(const cuComplex* first, const cuComplex* second, const float* taper, cuComplex* shifted, int rows,
                int cols) {
  const auto a = argand::view(first, rows, cols);
  const auto b = argand::view(second, rows, cols);
  const auto window = argand::view(taper, cols);

  // Each call is one kernel and one pass over memory.
  argand::copy(thrust::device, (a * conj(b) * window).fftshift(), argand::view(shifted, rows, cols));
  const float distance = argand::nrm2(thrust::device, (a - b).slice(1, 1, -1));
  return distance;
}

} // namespace

int main() {
  return example::status_of([] {
    const example::buffer<cuComplex> memory(128);
    cuComplex* const ones = memory.get();
    cuComplex* const out = ones + 64;
    argand::fill(thrust::device, ones, out, 1);
    const bool logs_are_zero = take_logs(ones, 64, out);
    const bool are_alike = correlate(ones, ones, &ones->x, out, 4, 16) == 0 && example::download(out, 1)[0] == 1;
    sum_areas(ones, out, 4, 16);
    add_up<<<1, 64>>>(ones, out + 63);
    return logs_are_zero && are_alike && example::download(out, 64)[63] == 64 + 128;
  });
}
