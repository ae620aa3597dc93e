// An input that overlaps the output through an iterator gives the result of reading first.
#include "common.hpp"

#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#if __has_include(<cuda/__iterator/zip_iterator.h>)
#include <cuda/iterator>
#endif

#include <numeric>

namespace {

constexpr int n = 100000;

struct plus_one {
  __host__ __device__ int operator()(int x) const { return x + 1; }
};

struct line {
  int start;
  int step;
  __host__ __device__ int operator()(int i) const { return start + step * i; }
};

struct sum_of_pair {
  template <class Pair> __host__ __device__ int operator()(const Pair& pair) const {
    return thrust::get<0>(pair) + thrust::get<1>(pair);
  }
};

auto along(int* x, int start, int step) {
  return thrust::make_permutation_iterator(
      x, thrust::make_transform_iterator(thrust::counting_iterator<int>(0), line{start, step}));
}

/// Runs `call(policy, x)` on 0, 1, 2 and so on, under a policy that waits and one that does not.
template <class System, class Call, class Expected> void check_becomes(Call call, Expected expected) {
  std::vector<int> counting(n);
  std::iota(counting.begin(), counting.end(), 0);
  const auto is_right = [&](const auto& x) {
    return first_wrong(x.read(), [&](size_t i) { return wide(expected(static_cast<int>(i))); }) == -1;
  };
  const test::array<System, int> x(counting);
  call(System::policy(), x.begin());
  CHECK(is_right(x));
#ifdef __CUDACC__
  if constexpr (System::is_device) {
    const test::stream stream;
    const test::array<System, int> y(counting);
    const test::graph graph(stream, [&] { call(thrust::cuda::par_nosync.on(stream), y.begin()); });
    graph.launch(stream);
    stream.wait();
    CHECK(is_right(y));
  }
#endif
}

int reversed(int i) { return n - 1 - i; }

} // namespace

#define CHECK_BECOMES(call, expected) \
  UNSCOPED_INFO(#call);               \
  check_becomes<TestType>([&](auto policy, int* x) { call; }, [&]([[maybe_unused]] int i) { return expected; })

TEST_ON_ALL_SYSTEMS("an array is copied onto itself through reverse, permutation and transform iterators") {
  static_cast<void>(TestType::policy());
  using backward = thrust::reverse_iterator<int*>;
  CHECK_BECOMES(argand::copy(policy, backward(x + n), backward(x), x), reversed(i));
  CHECK_BECOMES(argand::copy(policy, x, x + n, backward(x + n)), reversed(i));
  CHECK_BECOMES(argand::copy(policy, along(x, n - 1, -1), along(x, n - 1, -1) + n, x), reversed(i));
  CHECK_BECOMES(argand::copy(policy, x, x + n, along(x, n - 1, -1)), reversed(i));
  CHECK_BECOMES(argand::copy(policy, along(x, 0, 1), along(x, 0, 1) + n, along(x, n - 1, -1)), reversed(i));
  CHECK_BECOMES(argand::copy(policy, thrust::make_transform_iterator(x, plus_one{}),
                             thrust::make_transform_iterator(x + n - 1, plus_one{}), x + 1),
                i);
  CHECK_BECOMES(argand::copy(policy, x, x + n - 1, thrust::make_transform_output_iterator(x + 1, plus_one{})), i);
}

TEST_ON_ALL_SYSTEMS("zips, coefficients, scans, stored sums and scatters read an overlapping input first") {
  static_cast<void>(TestType::policy());
  using backward = thrust::reverse_iterator<int*>;
  const auto both_ways = [](int* x) { return thrust::make_zip_iterator(thrust::make_tuple(x, backward(x + n))); };
  CHECK_BECOMES(argand::transform(policy, both_ways(x), both_ways(x) + n, x, sum_of_pair{}), n - 1);
  CHECK_BECOMES(argand::scale(policy, x, x + n, thrust::make_transform_iterator(x + 2, plus_one{})), 3 * i);
  CHECK_BECOMES(argand::inclusive_scan(policy, backward(x + 100), backward(x), x),
                i < 100 ? (198 - i) * (i + 1) / 2 : i);

  const test::array<TestType, int64_t> sum(1);
  CHECK_BECOMES(
      argand::transform_store_reduce_into(policy, backward(x + n), backward(x), x, sum.begin(), plus_one{}, op::conj{}),
      n - i);
  CHECK(sum.read()[0] == int64_t{n} * (n + 1) / 2);

  const test::array<TestType, uint64_t> rejected(std::vector<uint64_t>{0});
  CHECK_BECOMES(argand::scatter_add_atomic(policy, backward(x + n), backward(x), thrust::counting_iterator<int>(0), x,
                                           x + n, rejected.begin()),
                n - 1);
}

TEST_ON_ALL_SYSTEMS("iterators that share a buffer without harm keep working") {
  static_cast<void>(TestType::policy());
  constexpr int half = n / 2;
  CHECK_BECOMES(argand::copy(policy, along(x, half - 1, -1), along(x, half - 1, -1) + half, x + half),
                std::min(i, reversed(i)));
  CHECK_BECOMES(argand::copy(policy, along(x, 0, 2), along(x, 0, 2) + half, along(x, 1, 2)), i / 2 * 2);
  CHECK_BECOMES(argand::transform(policy, along(x, 1, 2), along(x, 1, 2) + half, along(x, 1, 2), plus_one{}),
                i + i % 2);
}

TEST_ON_ALL_SYSTEMS("outputs that overlap each other through iterators are refused") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> z(std::vector<c64>(4, {1, 2}));
  const test::array<TestType, float> parts(std::vector<float>(8));
  using backward = thrust::reverse_iterator<float*>;
  CHECK_REFUSED(argand::split(policy, z.begin(), z.end(), parts.begin(), backward(parts.end() - 1)), "another output");
  CHECK(parts.read() == std::vector<float>(8));
  argand::split(policy, z.begin(), z.end(), parts.begin(), backward(parts.end()));
  CHECK(parts.read() == std::vector<float>{1, 1, 1, 1, 2, 2, 2, 2});
}

TEST_CASE("the standard library's reverse and move iterators are seen through") {
  std::vector<int> x{1, 2, 3, 4};
  argand::copy(x.rbegin(), x.rend(), x.begin());
  CHECK(x == std::vector<int>{4, 3, 2, 1});
  argand::copy(std::make_move_iterator(x.begin()), std::make_move_iterator(x.end()), x.rbegin());
  CHECK(x == std::vector<int>{1, 2, 3, 4});
}

#ifdef __CUDACC__
TEST_CASE("work in place through one permutation, or between allocations, takes no temporary memory") {
  test::require_gpu();
  const test::stream stream;
  const test::array<test::device, int> x(n);
  const test::array<test::device, int> y(n);
  const auto policy = thrust::cuda::par_nosync.on(stream);
  const auto odd = along(x.begin(), 1, 2);
  cudaGraph_t graph = nullptr;
  test::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  argand::transform(policy, odd, odd + n / 2, odd, plus_one{});
  argand::copy(policy, odd, odd + n / 2, y.begin());
  test::check(cudaStreamEndCapture(stream, &graph));
  size_t nodes = 0;
  test::check(cudaGraphGetNodes(graph, nullptr, &nodes));
  CHECK(nodes == 2);
  test::check(cudaGraphDestroy(graph));
}
#endif

#if __has_include(<cuda/__iterator/zip_iterator.h>)
TEST_ON_ALL_SYSTEMS("libcu++'s iterators are seen through") {
  static_cast<void>(TestType::policy());
  const auto both_ways = [](int* x) { return cuda::make_zip_iterator(x, cuda::std::make_reverse_iterator(x + n)); };
  CHECK_BECOMES(argand::transform(policy, both_ways(x), both_ways(x) + n, x, sum_of_pair{}), n - 1);
  const auto evens = [](int* x) { return cuda::make_strided_iterator(x, 2); };
  CHECK_BECOMES(argand::copy(policy, x, x + n / 2, evens(x)), i % 2 == 0 ? i / 2 : i);
  const auto turned = [](int* x) {
    return cuda::make_permutation_iterator(
        x, cuda::make_transform_iterator(cuda::counting_iterator<int>(0), line{n - 1, -1}));
  };
  CHECK_BECOMES(argand::copy(policy, turned(x), turned(x) + n, x), reversed(i));
  const auto raised = [](int* x) { return cuda::make_transform_iterator(x, plus_one{}); };
  CHECK_BECOMES(argand::copy(policy, raised(x), raised(x + n - 1), x + 1), i);
}
#endif
