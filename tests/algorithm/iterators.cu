// Every way to name an array or a policy.
#include "common.hpp"

#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <forward_list>
#include <list>
#include <numeric>
#include <sstream>

namespace {

using c = argand::complex<float>;

struct product_and_sum {
  __host__ __device__ thrust::tuple<c, float> operator()(const thrust::tuple<c64, c64, int>& t) const {
    return thrust::make_tuple(c(thrust::get<0>(t)) * thrust::get<1>(t),
                              thrust::get<0>(t).x + static_cast<float>(thrust::get<2>(t)));
  }
};

struct twice {
  __host__ __device__ int operator()(int i) const { return 2 * i; }
};

/// A policy of a library's own, as RMM has.
struct own_policy : thrust::cuda_cub::execute_on_stream {
  explicit own_policy(cudaStream_t stream) : execute_on_stream(stream) {}
};

/// Even numbers, from an iterator that tells only libcu++ of its types.
struct evens {
  int64_t at;
  __host__ __device__ int64_t operator*() const { return 2 * at; }
  __host__ __device__ evens operator+(int64_t n) const { return {at + n}; }
  __host__ __device__ int64_t operator-(evens other) const { return at - other.at; }
};

} // namespace

template <> struct cuda::std::iterator_traits<evens> {
  using iterator_category = cuda::std::random_access_iterator_tag;
  using value_type = int64_t;
  using difference_type = int64_t;
  using pointer = void;
  using reference = int64_t;
};

// nvcc takes __device__ lambdas only in functions that it can name.
double norm_through_lambdas(c64* first, c64* last) {
  argand::transform(thrust::device, first, last, first, [] __device__(c64 z) { return c(z) * 2; });
#if CUDART_VERSION >= 12030
  const int zero = 0;
#else
  const float zero = 0; // Host code cannot see even a declared result.
#endif
  const float declared = argand::transform_reduce(
      thrust::device, first, last, [] __device__(c64 z) -> float { return z.x * z.x; }, zero, op::plus{});
  return argand::transform_reduce(
      thrust::device, first, last, [] __device__(c64 z) { return z.y * z.y; }, double{declared},
      [] __device__(double a, double b) { return a + b; });
}

TEST_CASE("device lambdas, with and without a declared result") {
  test::require_gpu();
  const test::array<test::device, c64> x(std::vector<c64>(3, {0.25, 0.75}));
  CHECK(norm_through_lambdas(x.begin(), x.end()) == 7.5);
}

TEST_ON_ALL_SYSTEMS("zips go in and out") {
  const auto policy = TestType::policy();
  constexpr int n = 3001;
  const auto a = test::small_integers<c64>(n, 1);
  const auto b = test::small_integers<c64>(n, 2);
  const test::array<TestType, c64> x(a);
  const test::array<TestType, c64> y(b, 4);
  const test::array<TestType, double> sums(n);
  const auto in =
      thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin(), thrust::counting_iterator<int>(0)));
  argand::transform(policy, in, in + n, thrust::make_zip_iterator(thrust::make_tuple(y.begin(), sums.begin())),
                    product_and_sum{});
  CHECK(first_wrong(y.read(), [&](size_t i) { return widen(a[i]) * widen(b[i]); }) == -1);
  CHECK(first_wrong(sums.read(), [&](size_t i) { return wide(a[i].x) + wide(i); }) == -1);
}

TEST_ON_ALL_SYSTEMS("strided, reversed and discarding iterators") {
  const auto policy = TestType::policy();
  constexpr int n = 5001;
  const auto values = test::random_values<c64>(2 * n);
  std::vector<c64> even(n);
  for (size_t i = 0; i < even.size(); ++i) {
    even[i] = values[2 * i];
  }
  const test::array<TestType, c64> x(values);
  const test::array<TestType, c64> packed(even);
  const auto strided = thrust::make_permutation_iterator(
      x.begin(), thrust::make_transform_iterator(thrust::counting_iterator<int>(0), twice{}));
  const c64 sum = argand::reduce(policy, packed.begin(), packed.end());
  CHECK(test::same_bits(argand::reduce(policy, strided, strided + n), sum));
  CHECK(test::same_bits(argand::transform_store_reduce(policy, packed.begin(), packed.end(),
                                                       thrust::make_discard_iterator(), op::conj{}, op::conj{}),
                        sum));

  const test::array<TestType, c128> out(n);
  argand::copy(policy, strided, strided + n, thrust::make_reverse_iterator(out.end()));
  CHECK(first_wrong(out.read(), [&](size_t i) { return widen(even[n - 1 - i]); }) == -1);
}

TEST_ON_ALL_SYSTEMS("an output iterator's functor gets the values unconverted") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x(std::vector<c64>(3, {1.5, 0}));
  const test::array<TestType, int> out(3);
  const auto norms = thrust::make_transform_output_iterator(out.begin(), op::norm{});
  argand::inclusive_scan(policy, x.begin(), x.end(), norms);
  CHECK(out.read() == std::vector<int>{2, 9, 20});
  argand::fill(policy, norms, norms + 3, 2.5);
  CHECK(out.read() == std::vector<int>{6, 6, 6});
}

TEST_CASE("host iterators need no policy") {
  std::vector<std::complex<float>> values(4);
  thrust::host_vector<thrust::complex<double>> copied(4);
  argand::sequence(values.begin(), values.end(), c64{0, 1});
  argand::copy(values.cbegin(), values.cend(), copied.begin());
  CHECK(widen(argand::reduce(copied.begin(), copied.end())) == wide(6, 4));
  CHECK(widen(argand::reduce(thrust::seq, values.data(), values.data() + 4)) == wide(6, 4));
}

TEST_CASE("device iterators need no policy, and every policy works") {
  test::require_gpu();
  thrust::device_vector<c128> v(4);
  argand::sequence(v.begin(), v.end(), c128{2, 0});
  argand::scale(v.begin() + 1, v.end(), v.data());
  argand::scale(v.data(), v.data() + 4, v[0]);
  CHECK(argand::max_element(v.cbegin(), v.cend()) == v.cbegin() + 3);
  const test::stream stream;
  thrust::device_allocator<char> allocator;
  const auto sum_under = [&](auto policy) { return widen(argand::reduce(policy, v.begin(), v.end())); };
  CHECK(sum_under(thrust::cuda::par.on(stream)) == wide(52));
  CHECK(sum_under(thrust::cuda::par_nosync) == wide(52));
  CHECK(sum_under(thrust::cuda::par(allocator).on(stream)) == wide(52));
  CHECK(sum_under(own_policy(stream)) == wide(52));
  const auto whole = thrust::cuda::par.on(stream);
  const thrust::execution_policy<std::remove_const_t<decltype(whole)>>& as_base = whole;
  CHECK(widen(argand::reduce(as_base, v.begin(), v.end())) == wide(52));
}

TEST_CASE("copy crosses between the host and the device") {
  test::require_gpu();
  for (const int64_t n : {0, 3, 2500000}) {
    const auto values = test::random_values<std::complex<float>>(n);
    const test::array<test::device, c64> single(n);
    const test::array<test::device, c128> twice_as_wide(n);
    const thrust::device_ptr<c64> narrow(single.begin());
    const thrust::device_ptr<c128> broad(twice_as_wide.begin());
    CHECK(argand::copy(values.begin(), values.end(), narrow) == narrow + n);
    argand::copy(values.begin(), values.end(), broad);
    CHECK((widen(single.read()) == widen(values)));
    CHECK((widen(twice_as_wide.read()) == widen(values)));

    std::vector<backwards> narrowed(values.size());
    std::vector<std::complex<double>> widened(values.size());
    argand::copy(broad, broad + n, narrowed.begin());
    argand::copy(narrow, narrow + n, widened.begin());
    CHECK((widen(narrowed) == widen(values)));
    CHECK((widen(widened) == widen(values)));
  }
}

TEST_CASE("managed and pinned memory") {
  test::require_gpu();
  constexpr int n = 10000;
  c128* managed = nullptr;
  c128* pinned = nullptr;
  test::check(cudaMallocManaged(&managed, n * sizeof(c128)));
  test::check(cudaMallocHost(&pinned, n * sizeof(c128)));
  std::fill_n(pinned, n, c128{1, 2});
  argand::inclusive_scan(thrust::device, pinned, pinned + n, managed);
  CHECK(widen(managed[n - 1]) == wide(n, 2 * n));
  argand::dotc_into(thrust::device, pinned, pinned + n, pinned, managed);
  CHECK(widen(managed[0]) == wide(5 * n));
  test::check(cudaFree(managed));
  test::check(cudaFreeHost(pinned));
}

TEST_ON_ALL_SYSTEMS("an iterator that has only libcu++'s traits") {
  const auto policy = TestType::policy();
  CHECK(argand::reduce(policy, evens{0}, evens{100}) == 9900);
}

TEST_CASE("copy takes lists, streams and inserters on the host") {
  const std::list<float> reals{1, 300};
  std::vector<c64> z;
  argand::copy(reals.begin(), reals.end(), std::back_inserter(z));
  CHECK(widen(z) == std::vector<wide>{1, 300});
  std::forward_list<int8_t> bytes(2);
  CHECK(argand::copy(thrust::host, reals.begin(), reals.end(), bytes.begin()) == bytes.end());
  CHECK(bytes == std::forward_list<int8_t>{1, 127});
  std::istringstream in("4 5");
  argand::copy(std::istream_iterator<int>(in), std::istream_iterator<int>(), z.begin());
  std::ostringstream out;
  argand::copy(z.begin(), z.end(), std::ostream_iterator<std::complex<double>>(out, " "));
  CHECK(out.str() == "(4,0) (5,0) ");
}

TEST_CASE("copy crosses between the device and lists, streams and inserters") {
  test::require_gpu();
  std::list<int> counted(600000);
  std::iota(counted.begin(), counted.end(), 0);
  thrust::device_vector<c64> z(counted.size());
  CHECK(argand::copy(counted.begin(), counted.end(), z.begin()) == z.end());
  std::vector<std::complex<double>> back;
  argand::copy(z.begin(), z.end(), std::back_inserter(back));
  CHECK((back.size() == counted.size() && first_wrong(back, [](size_t i) { return wide(i); }) == -1));
  std::ostringstream out;
  argand::copy(z.begin() + 7, z.begin() + 9, std::ostream_iterator<std::complex<float>>(out));
  CHECK(out.str() == "(7,0)(8,0)");
}
