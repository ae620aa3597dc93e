// More than 2^32 elements.
#include <tensor/shapes.hpp>

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

constexpr int64_t n = (int64_t{1} << 32) + 4099;

template <class T> T element_at(const T* on_device) {
  T value{};
  test::device::copy(&value, on_device, sizeof value);
  return value;
}

void require_gibibytes(size_t needed) {
  test::require_gpu();
  size_t free = 0;
  size_t total = 0;
  test::check(cudaMemGetInfo(&free, &total));
  if (total < needed << 30U) {
    SKIP("the GPU has less than " << needed << " GiB");
  }
}

/// Room for n values of cuComplex: 32 GiB.
std::shared_ptr<char> large_memory() {
  require_gibibytes(36);
  return test::device::allocate(n * sizeof(c64));
}

struct last_three_bins {
  __host__ __device__ int64_t operator()(int64_t i) const { return n - 1 - i % 3 * (int64_t{1} << 31); }
};

struct one_of_1024 {
  __host__ __device__ int operator()(int64_t i) const { return static_cast<int>(i % 1024); }
};

struct equals_its_index {
  __host__ __device__ int64_t operator()(int64_t value, int64_t index) const { return value == index ? 1 : 0; }
};

} // namespace

TEST_ON_ALL_SYSTEMS("the sum of 2^31 + 1 ones") {
  const auto policy = TestType::policy();
  const thrust::constant_iterator<c128, int64_t> ones(c128{1, 0});
  CHECK(widen(argand::reduce(policy, ones, ones + ((int64_t{1} << 31) + 1))) == wide(2147483649.0, 0));
}

TEST_CASE("map, reduce and scan beyond 2^32 elements") {
  const auto memory = large_memory();
  const auto policy = thrust::device;
  auto* const z = reinterpret_cast<c64*>(memory.get());
  const c64 tenth{0.1F, 0.3F};
  argand::fill(policy, z, z + n, tenth);
  const wide sum = widen(tenth) * wide(n);
  const long double bound = 4 * test::eps<c64> * std::abs(sum);
  CHECK(std::abs(widen(argand::reduce(policy, z, z + n)) - sum) <= bound);
  CHECK(std::abs(argand::nrm2(policy, z, z + n) / std::sqrt(std::norm(widen(tenth)) * n) - 1) <= 2.5L * test::eps<c64>);
  CHECK(std::abs(widen(argand::reduce(policy, z, z + n, argand::exact)) - sum) <= bound / 8);
  argand::fill(policy, z + n - 2, z + n - 1, 1);
  CHECK(argand::max_element(policy, z, z + n) - z == n - 2);

  argand::fill(policy, z, z + n, tenth);
  argand::inclusive_scan(policy, z, z + n, z);
  CHECK(std::abs(widen(element_at(z + n - 1)) - sum) <= bound);

  argand::fill(policy, z, z + n, 1);
  constexpr double step = 0.1;
  argand::phase_ramp(policy, z, z + n, 0, step);
  for (const int64_t beyond : {0, 1, 4098}) {
    const long double turns = std::fmod(std::ldexp(step, 32), 1.0) + static_cast<long double>(step) * beyond;
    CHECK(std::abs(widen(element_at(z + (int64_t{1} << 32) + beyond)) -
                   std::polar(1.0L, 2 * std::acos(-1.0L) * turns)) <= 4 * test::eps<c64>);
  }

  // In integers, every element can be checked.
  auto* const whole = reinterpret_cast<int64_t*>(memory.get());
  const thrust::counting_iterator<int64_t> indices(0);
  argand::fill(policy, whole, whole + n, 1);
  argand::exclusive_scan(policy, whole, whole + n, whole);
  CHECK(argand::inner_product(policy, whole, whole + n, indices, 0, op::plus{}, equals_its_index{}) == n);
  CHECK(element_at(whole + n - 1) == n - 1);
}

TEST_CASE("tensors and scatters beyond 2^32 elements") {
  const auto memory = large_memory();
  const auto policy = thrust::device;
  constexpr int64_t side = 65537;
  auto* const matrix = reinterpret_cast<int*>(memory.get());
  const test::array<test::device, int> vector(side);
  const test::array<test::device, int64_t> results(side);
  argand::sequence(policy, vector.begin(), vector.end());
  argand::transform(policy, row_major(vector.begin(), side, 1), row_major(vector.begin(), side),
                    row_major(matrix, side, side), op::minus{});
  argand::reduce_axis(policy, row_major(matrix, side, side), 1, row_major(results.begin(), side));
  CHECK(first_wrong(results.read(), [](size_t i) { return wide(side * (static_cast<int64_t>(i) - 32768)); }) == -1);
  argand::argmax_axis(policy, row_major(matrix, side, side), 0, row_major(results.begin(), side));
  CHECK(first_wrong(results.read(), [](size_t) { return wide(side - 1); }) == -1);

  const test::array<test::device, int> ones(std::vector<int>(side, 1));
  argand::kron(policy, row_major(vector.begin(), side), row_major(ones.begin(), side), row_major(matrix, side * side));
  argand::reduce_axis(policy, row_major(matrix, side, side), 1, row_major(results.begin(), side));
  CHECK(first_wrong(results.read(), [](size_t i) { return wide(side * i); }) == -1);

  constexpr int64_t width = 32769; // With 2 * side rows, more than 2^32 elements.
  auto* const shorts = reinterpret_cast<int16_t*>(memory.get());
  const auto transposed = row_major(shorts + 2 * side * width, width, 2 * side);
  argand::transform(policy, row_major(vector.begin(), width), row_major(shorts, 2 * side, width), op::negate{});
  argand::copy(
      policy,
      cuda::std::mdspan<int16_t, cuda::std::dextents<int64_t, 2>, cuda::std::layout_left>(shorts, width, 2 * side),
      transposed);
  argand::reduce_axis(policy, transposed, 1, row_major(results.begin(), width));
  CHECK(first_wrong(results.read(), [](size_t i) { return i < width ? -wide(2 * side * i) : wide(side * i); }) == -1);

  const auto indices = thrust::make_transform_iterator(thrust::counting_iterator<int64_t>(0), last_three_bins{});
  argand::fill(policy, matrix, matrix + n, 0);
  argand::scatter_add(policy, vector.begin(), vector.begin() + 6, indices, matrix, matrix + n);
  argand::scatter_add_atomic(policy, vector.begin(), vector.begin() + 6, indices, matrix, matrix + n);
  CHECK((element_at(matrix + indices[0]) == 6 && element_at(matrix + indices[1]) == 10 &&
         element_at(matrix + indices[2]) == 14));
  CHECK(argand::reduce(policy, matrix, matrix + n) == 30);
}

TEST_CASE("a scatter of more than 2^32 values") {
  require_gibibytes(56);
  const thrust::constant_iterator<int16_t, int64_t> ones(1);
  const auto indices = thrust::make_transform_iterator(thrust::counting_iterator<int64_t>(0), one_of_1024{});
  const test::array<test::device, int64_t> counts(std::vector<int64_t>(1024));
  argand::scatter_add(thrust::device, ones, ones + n, indices, counts.begin(), counts.end());
  argand::scatter_add_atomic(thrust::device, ones, ones + n, indices, counts.begin(), counts.end());
  constexpr int64_t rounds = n / 1024;
  CHECK(first_wrong(counts.read(), [](size_t i) { return wide(2 * (rounds + (i < n % 1024 ? 1 : 0))); }) == -1);
}

TEST_CASE("axis reductions that read ahead stay inside their input") {
  test::require_gpu();
  constexpr int64_t size = int64_t{1} << 23; // Whole pages, so that a fault follows the last element.
  const auto memory = test::device::allocate(size * sizeof(c64));
  auto* const z = reinterpret_cast<c64*>(memory.get());
  argand::fill(thrust::device, z, z + size, c64{1, 2});
  for (const int64_t length : {3, 21, 333}) {
    const int64_t rows = size / length;
    const test::array<test::device, c64> sums(rows);
    argand::reduce_axis(thrust::device, row_major(z + size % length, rows, length), 1, row_major(sums.begin(), rows));
    CHECK(first_wrong(sums.read(), [&](size_t) { return wide(length, 2 * length); }) == -1);
  }
}
