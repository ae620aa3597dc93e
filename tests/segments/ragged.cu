// reduce_segments, against plain loops.
#include <exact/samples.hpp>
#include <segments/lengths.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

using argand::view;
using test::index_list;

template <class T> auto whole(const T& array) { return view(array.begin(), array.end() - array.begin()); }

struct quotient {
  int64_t divisor;
  __host__ __device__ int64_t operator()(int64_t i) const { return i / divisor; }
};
struct greater_of {
  __host__ __device__ int64_t operator()(int64_t a, int64_t b) const { return a < b ? b : a; }
};

} // namespace

TEST_ON_ALL_SYSTEMS("each segment's sum is within 4 eps, and its peak is found, however the lengths are spread") {
  const auto policy = TestType::policy();
  for (const int64_t n : test::lengths_for<TestType>()) {
    const auto values = test::random_values<c64>(n + 9, 1, 0);
    const test::array<TestType, c64> x(values);
    for (index_list cuts : test::ways_to_cut(n)) {
      const auto count = static_cast<int64_t>(cuts.size()) - 1;
      CAPTURE(n, count);
      std::for_each(cuts.begin(), cuts.end(), [](int64_t& offset) { offset += 5; });
      const test::array<TestType, int> offsets(std::vector<int>(cuts.begin(), cuts.end()));
      const test::array<TestType, c64> sums(count);
      const test::array<TestType, c64> sums_again(count);
      const test::array<TestType, int64_t> peaks(count);
      argand::reduce_segments(policy, whole(x), whole(offsets), whole(sums));
      argand::reduce_segments(policy, whole(x), whole(offsets), argand::zip(whole(sums_again), whole(peaks)),
                              reducer::each{reducer::sum{}, reducer::argmax{}});
      const auto got = sums.read();
      REQUIRE(test::same_bits(got, sums_again.read()));
      REQUIRE(first_wrong(peaks.read(), [&](size_t i) {
                test::reference_sum sum;
                const auto first = values.begin() + cuts[i];
                const auto last = values.begin() + cuts[i + 1];
                std::for_each(first, last, [&](c64 z) { sum.add(widen(z)); });
                const auto peak =
                    std::max_element(first, last, [](c64 a, c64 b) { return norm(widen(a)) < norm(widen(b)); });
                const int64_t index = first == last ? -1 : peak - first;
                return widen(sum.error_of(got[i]) <= 4 ? index : -2);
              }) == -1);
    }
  }
}

TEST_ON_ALL_SYSTEMS("segments of a reversed view take an initial value once, and narrow unsigned offsets") {
  const auto policy = TestType::policy();
  const test::array<TestType, std::uint8_t> offsets(std::vector<std::uint8_t>{0, 0, 3, 3, 200, 200});
  const test::array<TestType, int64_t> out(5);
  argand::reduce_segments(policy, argand::iota(200).flip(0), whole(offsets), whole(out).flip(0),
                          reducer::fold{1000, op::plus{}});
  CHECK(out.read() == index_list{1000, 1000 + 196 * 197 / 2, 1000, 1000 + 199 + 198 + 197, 1000});
}

TEST_ON_ALL_SYSTEMS("exact sums of segments are the true sums") {
  const auto policy = TestType::policy();
  using Z = std::complex<double>;
  auto values = test::echoed(test::spread_values<double>(3000, {-400, 400}, 1), -1, {{0.25, -3}}, 2);
  values.insert(values.end(), {{1, 0}, {0x1p-53, 0}, {0x1p-200, 0}});
  const test::array<TestType, Z> x(values);
  const test::array<TestType, int64_t> offsets(index_list{0, 6001, 6001, 6004});
  const test::array<TestType, Z> out(3);
  argand::reduce_segments(policy, whole(x), whole(offsets), whole(out), reducer::exact_sum{});
  CHECK(out.read() == std::vector<Z>{{0.25, -3}, {0, 0}, {1 + 0x1p-52, 0}});
}

TEST_ON_ALL_SYSTEMS("offsets that fall or leave the input throw before anything is written, or are counted") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x(std::vector<c64>(10, {1, 0}));
  const test::array<TestType, int> offsets(std::vector{0, 5, 3, 10, 11, -1, 2, 4});
  const std::vector<c64> before(7, {-1, 0});
  const test::array<TestType, c64> out(before);
  CHECK_REFUSED(argand::reduce_segments(policy, whole(x), whole(offsets), whole(out)), "4 of the 7 segments");
  CHECK_REFUSED(argand::reduce_segments(policy, whole(x), whole(offsets), view(out.begin(), 6)), "(10), (8) and (6)");
  CHECK_REFUSED(argand::reduce_segments(policy, whole(x), view(offsets.begin(), 2), view(x.begin(), 1)), "overlaps");
  CHECK(test::same_bits(out.read(), before));
  const test::array<TestType, std::uint64_t> rejected(std::vector<std::uint64_t>{100});
  argand::reduce_segments(policy, whole(x), whole(offsets), whole(out), rejected.begin());
  CHECK(rejected.read()[0] == 104);
  CHECK(widen(out.read()) == std::vector<wide>{5, -1, 7, -1, -1, -1, 2});
}

#ifdef __CUDACC__
TEST_CASE("segments and scans along an axis replay in a graph") {
  test::device::policy();
  constexpr int64_t rows = 300;
  constexpr int64_t length = 1000;
  const test::array<test::device, c64> x(std::vector<c64>(rows * length, {1, 0}));
  const test::array<test::device, c64> running(rows * length);
  const test::array<test::device, c64> out(rows);
  const test::array<test::device, std::uint64_t> rejected(std::vector<std::uint64_t>{0});
  const test::stream stream;
  const auto policy = thrust::cuda::par_nosync.on(stream);
  const auto offsets = argand::iota(rows + 1) * length;
  CHECK_REFUSED(argand::reduce_segments(policy, whole(x), offsets, whole(out)), "needs the `rejected` counter");
  const test::graph graph(stream, [&] {
    argand::inclusive_scan_axis(policy, view(x.begin(), rows, length), 0, view(running.begin(), rows, length));
    argand::reduce_segments(policy, whole(running), offsets, whole(out), rejected.begin());
  });
  for (int value = 1; value <= 3; ++value) {
    argand::fill(policy, whole(x), value);
    graph.launch(stream);
    stream.wait();
    CHECK(first_wrong(out.read(), [&](size_t i) { return widen((i + 1) * length * value); }) == -1);
  }
  CHECK(rejected.read()[0] == 0);
}

TEST_CASE("segments, keys and scans along an axis go beyond 2^32 elements") {
  const auto policy = test::device::policy();
  constexpr int64_t length = (int64_t{1} << 31) + 5;
  const auto ones = argand::iota(3 * length) * 0 + 1;
  const test::array<test::device, int64_t> out(3);
  argand::reduce_segments(policy, ones, argand::iota(4) * length, whole(out));
  CHECK(out.read() == index_list(3, length));

  const thrust::counting_iterator<int64_t> index(0);
  const auto keys = thrust::make_transform_iterator(index, quotient{length});
  const test::array<test::device, int64_t> firsts(3);
  argand::reduce_by_key(policy, keys, keys + 3 * length, index, firsts.begin(), out.begin(), cuda::std::equal_to<>{},
                        greater_of{});
  CHECK(out.read() == index_list{length - 1, 2 * length - 1, 3 * length - 1});

  const auto memory = test::device::allocate(3 * length);
  const auto bytes = view(reinterpret_cast<std::uint8_t*>(memory.get()), 3, length);
  argand::inclusive_scan_axis(policy, argand::iota(length) * 0 + argand::iota(3).reshape(3, 1) * 2 + 1, 1, bytes);
  argand::copy(policy, bytes.at(1, length - 1), whole(out));
  CHECK(out.read() == index_list{5, 15, 25});
}
#endif
