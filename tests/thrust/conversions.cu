// Stock Thrust takes reals and other complex families on cuComplex. thrust::complex is the reference: each call is
// made on both, and must leave the same values.
#include <argand/scalar.hpp>
#include <argand/thrust.hpp>
#include <support/systems.hpp>
#include <support/values.hpp>

#include <thrust/adjacent_difference.h>
#include <thrust/complex.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/uninitialized_copy.h>
#include <thrust/uninitialized_fill.h>
#include <thrust/unique.h>

namespace {

using test::wide;
using test::widen;
using other = thrust::complex<double>;

constexpr int n = 6;

struct real_valued {
  __host__ __device__ float operator()() const { return 7; }
  __host__ __device__ float operator()(float x) const { return 2 * x; }
  __host__ __device__ float operator()(float x, float y) const { return x - y; }
};

struct is_large {
  template <class T> __host__ __device__ bool operator()(const T& z) const { return argand::real(z) > 2; }
};

/// What a sequence of calls left in an array of Z, and what they returned.
template <class System, class Z> class transcript {
public:
  test::array<System, float> reals{std::vector<float>{1, 1, 2, 3, 5, 5}};
  test::array<System, other> others{std::vector<other>{{1, 2}, {3, 4}, {0, 0}, {3, 4}, {5, 0}, {0, 1}}};
  test::array<System, int> places{std::vector<int>{5, 3, 1, 0, 2, 4}};
  test::array<System, int> keys{std::vector<int>{0, 0, 1, 1, 1, 2}};
  test::array<System, Z> array{std::vector<Z>(2 * n)};
  std::vector<wide> lines;

  void operator()(Z* end) { (*this)(end - array.begin()); }
  template <class T = int> void operator()(const T& returned = 0) {
    const auto now = widen(array.read());
    lines.insert(lines.end(), now.begin(), now.end());
    lines.push_back(widen(returned));
  }
};

template <class System, class Z> std::vector<wide> with_values() {
  const auto policy = System::policy();
  transcript<System, Z> note;
  Z* const z = note.array.begin();
  const float* const x = note.reals.begin();
  thrust::fill(policy, z, z + n, 0);
  note(thrust::fill_n(policy, z, 2, other(1, 2)));
  thrust::uninitialized_fill(policy, z + n, z + 2 * n, 2.5);
  thrust::replace(policy, z, z + n, 0, 1);
  note();
  thrust::replace_if(policy, z, z + n, x, is_large{}, 9);
  note(thrust::count(policy, z, z + n, 9));
  thrust::replace_if(policy, z, z + n, is_large{}, -1);
  note(thrust::find(policy, z, z + n, -1));
  note(thrust::replace_copy(policy, z, z + n, z + n, 1, 4));
  return note.lines;
}

template <class System, class Z> std::vector<wide> with_ranges() {
  const auto policy = System::policy();
  transcript<System, Z> note;
  Z* const z = note.array.begin();
  const float* const x = note.reals.begin();
  const other* const w = note.others.begin();
  const int* const places = note.places.begin();
  note(thrust::copy(policy, x, x + n, z));
  note(thrust::copy_n(policy, w, n, z));
  note(thrust::equal(policy, z, z + n, w));
  note(thrust::mismatch(policy, z, z + n - 2, w + 2).second - w);
  note(thrust::uninitialized_copy(policy, x, x + n, z));
  note(thrust::reverse_copy(policy, w, w + n, z));
  note(thrust::gather(policy, places, places + n, x, z));
  thrust::scatter(policy, w, w + n, places, z);
  note(thrust::copy_if(policy, x, x + n, z, is_large{}));
  note(thrust::remove_copy_if(policy, w, w + n, z, is_large{}));
  note(thrust::unique_copy(policy, x, x + n, z));
  note(thrust::stable_partition_copy(policy, x, x + n, z, z + n, is_large{}).second);
  note(thrust::merge(policy, x, x + n, x, x + n, z));
  note(thrust::set_difference(policy, x, x + n, x + 2, x + 4, z));
  note(thrust::adjacent_difference(policy, x, x + n, z));
  thrust::copy(policy, z, z + n, note.others.begin());
  note(note.others.read()[4]);
  return note.lines;
}

template <class System, class Z> std::vector<wide> with_functors_and_sums() {
  const auto policy = System::policy();
  transcript<System, Z> note;
  Z* const z = note.array.begin();
  const float* const x = note.reals.begin();
  const int* const keys = note.keys.begin();
  note(thrust::generate_n(policy, z, n, real_valued{}));
  note(thrust::transform(policy, x, x + n, z, real_valued{}));
  note(thrust::transform(policy, x, x + n - 1, x + 1, z, real_valued{}));
  note(thrust::transform_if(policy, x, x + n, z, real_valued{}, is_large{}));
  note(thrust::reduce(policy, x, x + n, Z{1, 2}));
  note(thrust::reduce(policy, z, z + n, other(1, 2)));
  note(thrust::transform_reduce(policy, x, x + n, real_valued{}, Z{1, 2}, thrust::plus<Z>{}));
  note(thrust::inner_product(policy, z, z + n, note.others.begin(), Z{}));
  note(thrust::inclusive_scan(policy, x, x + n, z));
  note(thrust::exclusive_scan(policy, x, x + n, z, Z{0, 1}));
  note(thrust::transform_inclusive_scan(policy, x, x + n, z, real_valued{}, thrust::plus<float>{}));
  note(thrust::inclusive_scan_by_key(policy, keys, keys + n, x, z));
  return note.lines;
}

} // namespace

TEST_ON_ALL_SYSTEMS("stock Thrust converts values, ranges and results to cuComplex as it does to thrust::complex") {
  static_cast<void>(TestType::policy());
  using reference = thrust::complex<float>;
  CHECK(with_values<TestType, cuComplex>() == with_values<TestType, reference>());
  CHECK(with_ranges<TestType, cuComplex>() == with_ranges<TestType, reference>());
  CHECK(with_functors_and_sums<TestType, cuComplex>() == with_functors_and_sums<TestType, reference>());
}

TEST_ON_ALL_SYSTEMS("stock Thrust compares cuComplex with another family at that one's precision") {
  const auto policy = TestType::policy();
  const test::array<TestType, cuComplex> z({{1, 2}, {0.1F, 0}, {1, 2}});
  CHECK(thrust::count(policy, z.begin(), z.end(), std::complex<double>(1, 2)) == 2);
  CHECK(thrust::find(policy, z.begin(), z.end(), other(0.1, 0)) == z.end());
  CHECK(thrust::remove(policy, z.begin(), z.end(), other(1, 2)) == z.begin() + 1);
}

TEST_CASE("Thrust's vectors of cuComplex are made from reals and other families") {
  test::require_gpu();
  const thrust::device_vector<cuDoubleComplex> from_reals = thrust::host_vector<float>(2, 3);
  const std::vector<std::complex<float>> values{{1, 2}, {3, 4}};
  thrust::device_vector<cuComplex> z(values.begin(), values.end());
  thrust::copy_n(from_reals.begin(), 1, z.begin());
  std::vector<std::complex<double>> back(2);
  thrust::copy(z.begin(), z.end(), back.begin());
  CHECK(widen(back) == std::vector<wide>{3, {3, 4}});
}

TEST_ON_ALL_SYSTEMS("Thrust's sort by less_parts brings equal values together for unique") {
  const auto policy = TestType::policy();
  const test::array<TestType, cuComplex> z({{3, 4}, {4, 3}, {3, 4}, {3, -1}});
  thrust::sort(policy, z.begin(), z.end(), argand::op::less_parts{});
  REQUIRE(thrust::unique(policy, z.begin(), z.end()) == z.begin() + 3);
  const auto kept = widen(z.read());
  CHECK(std::vector(kept.begin(), kept.begin() + 3) == std::vector<wide>{{3, -1}, {3, 4}, {4, 3}});
}
