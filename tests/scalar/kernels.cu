// The scalar layer in a user's own kernels.
#include <argand/operators.hpp>
#include <argand/scalar.hpp>
#include <support/systems.hpp>
#include <support/values.hpp>

namespace {

using c64 = argand::complex<float>;
using test::wide;
using test::widen;
template <class T> using array = test::array<test::device, T>;

constexpr unsigned all_lanes = 0xffffffffU;

__constant__ c64 factor{0, 1};

__global__ void use_every_storage(volatile c64* global, const __grid_constant__ cuComplex single,
                                  const __grid_constant__ argand::complex<double> twice,
                                  std::complex<double> standard) {
  __shared__ c64 staged[2];
  staged[threadIdx.x] = global[threadIdx.x];
  __syncthreads();
  const c64 other = staged[1 - threadIdx.x];
  global[threadIdx.x] = other * factor + single + twice + argand::conj(standard);
  global[threadIdx.x].real(global[threadIdx.x].re() + 3);
}

template <class T> struct box {
  T content;
};
static_assert(!argand::is_complex_v<box<float>>, "nvcc checks this once more in the code that it writes for the host");

template <class Z> __global__ void shuffle(Z* out) {
  const auto lane = static_cast<argand::real_t<Z>>(threadIdx.x);
  const Z z = argand::complex_traits<Z>::make(lane, -lane);
  out += threadIdx.x;
  out[0] = argand::shfl(all_lanes, z, 3, 8);
  out[32] = argand::shfl_up(all_lanes, z, 1);
  out[64] = argand::shfl_down(all_lanes, z, 2, 16);
  out[96] = argand::shfl_xor(all_lanes, z, 5);
  out[128] = argand::warp_sum(z);
  out[160] = threadIdx.x < 16 ? argand::warp_sum(0xffffU, z, 4) : z;
}

template <class Z> __global__ void add_atomically(Z* totals) {
  __shared__ alignas(Z) char bytes[sizeof(Z)];
  Z* const in_block = reinterpret_cast<Z*>(bytes);
  if (threadIdx.x == 0) {
    *in_block = argand::complex_cast<Z>(0);
  }
  __syncthreads();
  argand::atomic_add(&totals[1], argand::atomic_add(&totals[0], cuComplex{1, -1}));
  argand::atomic_add(in_block, cuComplex{1, -1});
  __syncthreads();
  if (threadIdx.x == 0) {
    totals[2] = *in_block;
  }
}

template <class Z> __global__ void multiply(const Z* values, Z* forward, Z* backward, Z* squares) {
  const Z a = values[threadIdx.x];
  const Z b = values[threadIdx.x + 1];
  forward[threadIdx.x] = a * b;
  backward[threadIdx.x] = b * a;
  squares[threadIdx.x] = a * argand::conj(a);
}

} // namespace

TEST_CASE("complex values are constant, shared, volatile and kernel arguments") {
  test::require_gpu();
  const array<c64> values({c64(1, 2), c64(3, 4)});
  use_every_storage<<<1, 2>>>(values.begin(), {10, 20}, {100, 200}, {1000, 2000});
  test::finish_kernel();
  CHECK(widen(values.read()) == std::vector<wide>{{1109, -1777}, {1111, -1779}});
}

TEMPLATE_TEST_CASE("shuffles and warp_sum", "", cuComplex, argand::complex<double>, std::complex<double>, backwards) {
  test::require_gpu();
  const array<TestType> out(6 * 32);
  shuffle<<<1, 32>>>(out.begin());
  test::finish_kernel();
  CHECK(test::first_wrong(out.read(), [](std::size_t i) {
          const std::size_t lane = i % 32;
          const std::size_t expected[] = {lane / 8 * 8 + 3,
                                          lane == 0 ? 0 : lane - 1,
                                          lane % 16 < 14 ? lane + 2 : lane,
                                          lane ^ 5U,
                                          496,
                                          lane < 16 ? lane / 4 * 16 + 6 : lane};
          const std::size_t k = expected[i / 32];
          return wide(1, -1) * wide(k);
        }) == -1);
}

TEMPLATE_TEST_CASE("atomic_add in global and shared memory", "", cuComplex, cuDoubleComplex, std::complex<float>,
                   backwards) {
  test::require_gpu();
  const array<TestType> totals(std::vector<TestType>(3), alignof(TestType));
  add_atomically<<<1, 1024>>>(totals.begin());
  test::finish_kernel();
  // The second total is the sum of the old values 0 to 1023.
  CHECK(widen(totals.read()) == std::vector<wide>{{1024, -1024}, {523776, -523776}, {1024, -1024}});
}

TEMPLATE_TEST_CASE("in a kernel, products commute and z * conj(z) is real", "", cuComplex, cuDoubleComplex) {
  test::require_gpu();
  constexpr int n = 512;
  auto values = test::random_values<TestType>(n + 1);
  values[0] = {0.1F, 0.3F};
  const array<TestType> in(values);
  const array<TestType> forward(n);
  const array<TestType> backward(n);
  const array<TestType> squares(n);
  multiply<<<1, n>>>(in.begin(), forward.begin(), backward.begin(), squares.begin());
  test::finish_kernel();
  CHECK(test::same_bits(forward.read(), backward.read()));
  CHECK(test::first_wrong(
            forward.read(), [&](std::size_t i) { return widen(values[i]) * widen(values[i + 1]); },
            3 * test::eps<TestType>) == -1);
  const auto real = squares.read();
  CHECK(std::all_of(real.begin(), real.end(), [](TestType z) { return z.y == 0 && z.x > 0; }));
}
