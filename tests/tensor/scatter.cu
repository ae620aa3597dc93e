#include <algorithm/common.hpp>

namespace {

/// Evenly spread, or with nine in ten on one element.
std::vector<int> random_indices(int64_t n, int64_t bins, bool skewed) {
  std::mt19937_64 engine(9);
  std::vector<int> indices(static_cast<size_t>(n));
  for (int& index : indices) {
    index = static_cast<int>(
        skewed && engine() % 10 != 0 ? bins / 2 : static_cast<int64_t>(engine() % static_cast<uint64_t>(bins)));
  }
  return indices;
}

template <class System, class Z> void check_scatter(int64_t n, int64_t bins, bool skewed) {
  CAPTURE(n, bins, skewed);
  const auto policy = System::policy();
  const auto indices = random_indices(n, bins, skewed);
  const test::array<System, int> places(indices);
  const auto sums_of = [&](const std::vector<Z>& before, const std::vector<Z>& values) {
    std::vector<test::reference_sum> sums(before.size());
    for (size_t i = 0; i < before.size(); ++i) {
      sums[i].add(widen(before[i]));
    }
    for (size_t i = 0; i < values.size(); ++i) {
      sums[static_cast<size_t>(indices[i])].add(widen(values[i]));
    }
    return sums;
  };
  const auto scattered = [&](auto scatter, const std::vector<Z>& before, const std::vector<Z>& values, size_t offset) {
    const test::array<System, Z> x(values, offset);
    const test::array<System, Z> out(before, offset);
    scatter(policy, x.begin(), x.end(), places.begin(), out.begin(), out.end());
    return out.read();
  };

  const auto before = test::small_integers<Z>(bins, 2);
  const auto values = test::random_values<Z>(n, 1, -0.2);
  const auto sums = sums_of(before, values);
  const auto result = scattered(argand::scatter_add, before, values, 0);
  REQUIRE(
      std::equal(sums.begin(), sums.end(), result.begin(), [](const auto& sum, Z z) { return sum.error_of(z) <= 4; }));
  REQUIRE(test::same_bits(scattered(argand::scatter_add, before, values, sizeof(argand::real_t<Z>)), result));

  const auto integers = test::small_integers<Z>(n);
  const auto exact = sums_of(before, integers);
  for (const size_t offset : {size_t{0}, sizeof(argand::real_t<Z>)}) {
    REQUIRE(first_wrong(scattered(argand::scatter_add_atomic, before, integers, offset),
                        [&](size_t i) { return exact[i].sum; }) == -1);
  }
}

} // namespace

TEST_ON_ALL_SYSTEMS("scatter_add is accurate and repeatable, with even and skewed indices") {
  for (const auto& [n, bins] : std::vector<std::pair<int, int>>{{0, 3},
                                                                {1, 1},
                                                                {100, 7},
                                                                {5000, 256},
                                                                {5000, 257},
                                                                {4097, 100000},
                                                                {300, 1000003},
                                                                {70001, 70001},
                                                                {400003, 1},
                                                                {1400003, 1000}}) {
    check_scatter<TestType, c64>(n, bins, false);
    check_scatter<TestType, c64>(n, bins, true);
    check_scatter<TestType, c128>(n, bins, n % 2 == 0);
  }
}

TEST_ON_ALL_SYSTEMS("an index out of range is counted, or refused before anything is written") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x({{1, 0}, {2, 0}, {4, 0}, {8, 0}, {16, 0}});
  const test::array<TestType, int> indices({0, -1, 1, 2, 0});
  const auto check = [&](auto scatter) {
    const test::array<TestType, c64> out(std::vector<c64>(2));
    const test::array<TestType, uint64_t> rejected(std::vector<uint64_t>{10});
    CHECK_REFUSED(scatter(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end()),
                  "2 of the 5 scatter indices are outside the output of 2");
    CHECK_REFUSED(scatter(policy, x.begin(), x.end(), indices.begin(), x.begin(), x.end()), "overlaps");
    scatter(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end(), rejected.begin());
    CHECK(widen(out.read()) == std::vector<wide>{17, 4});
    scatter(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.begin(), rejected.begin());
    CHECK(widen(out.read()) == std::vector<wide>{17, 4});
    CHECK(rejected.read()[0] == 17);
  };
  check(argand::scatter_add);
  check(argand::scatter_add_atomic);
}

TEST_ON_ALL_SYSTEMS("rejected indices among many others add to no bin, whatever their type") {
  const auto policy = TestType::policy();
  constexpr int n = 300007;
  constexpr int bins = 3000;
  std::vector<int> narrow = random_indices(n, int64_t{8} * bins, false);
  std::vector<int64_t> long_ones;
  std::vector<double> expected(bins);
  uint64_t outside = 0;
  for (int& index : narrow) {
    index -= 4 * bins;
    const bool is_inside = index >= 0 && index < bins;
    // Cut to 32 bits, these would pass for indices in range.
    long_ones.push_back(is_inside ? index : (int64_t{1} << 32) + std::abs(index) % bins);
    outside += is_inside ? 0 : 1;
    expected[static_cast<size_t>(is_inside ? index : 0)] += is_inside ? 1 : 0;
  }
  const test::array<TestType, float> ones(std::vector<float>(n, 1));
  const auto check = [&](auto scatter, const auto& places) {
    const test::array<TestType, typename std::decay_t<decltype(places)>::value_type> indices(places);
    const test::array<TestType, double> out(std::vector<double>(bins, 0));
    const test::array<TestType, uint64_t> rejected(std::vector<uint64_t>{0});
    scatter(policy, ones.begin(), ones.end(), indices.begin(), out.begin(), out.end(), rejected.begin());
    CHECK(out.read() == expected);
    CHECK(rejected.read()[0] == outside);
  };
  check(argand::scatter_add, narrow);
  check(argand::scatter_add, long_ones);
  check(argand::scatter_add_atomic, long_ones);
}

TEST_ON_ALL_SYSTEMS("indices at the ends of their type are taken by their value, and refused before any write") {
  const auto policy = TestType::policy();
  constexpr size_t n = 100;
  const test::array<TestType, float> ones(std::vector<float>(n, 1));
  const auto check = [&](auto last_index, size_t bins, bool is_inside) {
    CAPTURE(+last_index, bins);
    std::vector<decltype(last_index)> places(n);
    places.back() = last_index;
    const test::array<TestType, decltype(last_index)> indices(places);
    std::vector<float> expected(bins);
    const test::array<TestType, float> out(expected);
    const auto scatter = [&] {
      argand::scatter_add_atomic(policy, ones.begin(), ones.end(), indices.begin(), out.begin(), out.end());
    };
    if (is_inside) {
      scatter();
      expected[0] = n - 1;
      expected[static_cast<size_t>(last_index)] = 1;
    } else {
      CHECK_REFUSED(scatter(), "1 of the 100 scatter indices");
    }
    CHECK(out.read() == expected);
  };
  check(uint16_t{UINT16_MAX}, 70000, true);
  check(uint16_t{UINT16_MAX}, UINT16_MAX, false);
  check(int16_t{-1}, 70000, false);
  check(INT32_MIN, 5, false);
  check(INT32_MAX, 5, false);
  check(INT64_MIN, 5, false);
}

TEST_ON_ALL_SYSTEMS("scatter_add keeps an infinity, and a rejected value writes nothing") {
  const auto policy = TestType::policy();
  std::vector<c64> values(20000, {1, 1});
  std::vector<int> places(values.size(), 1);
  values[3].x = std::numeric_limits<float>::infinity();
  places[7] = -1;
  const test::array<TestType, c64> x(values);
  const test::array<TestType, int> indices(places);
  const test::array<TestType, c64> out(std::vector<c64>(2, {-0.0F, -0.0F}));
  const test::array<TestType, uint64_t> rejected(std::vector<uint64_t>{0});
  argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end(), rejected.begin());
  CHECK(test::same_bits(out.read(), {{-0.0F, -0.0F}, {values[3].x, 19999}}));
}

TEST_ON_ALL_SYSTEMS("scatter_add stays within its bound when every addition to a bin would round the same way") {
  const auto policy = TestType::policy();
  constexpr float small = 0x1.fp-25F;
  for (const int bins : {1, 100, 100000}) {
    for (int n = 1; n <= 40; ++n) {
      CAPTURE(bins, n);
      const test::array<TestType, float> x(std::vector<float>(static_cast<size_t>(n), small));
      const test::array<TestType, int> indices(std::vector<int>(static_cast<size_t>(n), bins - 1));
      const test::array<TestType, float> out(std::vector<float>(static_cast<size_t>(bins), 1));
      argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end());
      REQUIRE(std::abs(double{out.read().back()} - (1 + n * double{small})) <= 4 * 0x1p-23);
    }
  }
}

TEST_ON_ALL_SYSTEMS("scatter_add stays within its bound in a few crowded bins among many others") {
  const auto policy = TestType::policy();
  constexpr int n = 20000;
  constexpr float small = 0x1.fp-25F;
  for (const int bins : {n, 100 * n}) {
    std::vector<int> places(n);
    std::vector<double> expected(static_cast<size_t>(bins), 1);
    for (int i = 0; i < n; ++i) {
      const int place = i % 50 == 49 ? i % 3 : i;
      places[static_cast<size_t>(i)] = place;
      expected[static_cast<size_t>(place)] += place < 3 ? small : 1;
    }
    std::vector<float> values(n);
    std::transform(places.begin(), places.end(), values.begin(), [&](int place) { return place < 3 ? small : 1; });
    const test::array<TestType, float> x(values);
    const test::array<TestType, int> indices(places);
    const test::array<TestType, float> out(std::vector<float>(expected.size(), 1));
    argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end());
    const auto found = out.read();
    CHECK(std::equal(found.begin(), found.end(), expected.begin(),
                     [](double a, double b) { return std::abs(a - b) <= 4 * 0x1p-23; }));
  }
}

TEST_ON_ALL_SYSTEMS("scatter_add sums values that are wider than the output before it narrows them") {
  const auto policy = TestType::policy();
  const test::array<TestType, double> x(std::vector<double>{1e300, -1e300, 2});
  const test::array<TestType, int> indices({70, 70, 3});
  const test::array<TestType, float> out(std::vector<float>(100, 1));
  argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end());
  std::vector<float> expected(100, 1);
  expected[3] = 3;
  CHECK(out.read() == expected);
}

TEST_ON_ALL_SYSTEMS("both scatters keep subnormals") {
  const auto policy = TestType::policy();
  constexpr float least = std::numeric_limits<float>::denorm_min();
  const test::array<TestType, c64> x({{least, 0}, {0, 0}, {2 * least, -least}, {0, 0}});
  const test::array<TestType, int> indices({0, 1, 0, 2});
  const test::array<TestType, c64> out(std::vector<c64>(3, {least, least}));
  argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end());
  argand::scatter_add_atomic(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end());
  CHECK(test::same_bits(out.read(), {{7 * least, -least}, {least, least}, {least, least}}));
}

#ifdef __CUDACC__
namespace {

struct odd_allocator {
  using value_type = char;
  std::shared_ptr<char> block;
  char* allocate(std::ptrdiff_t bytes) {
    block = test::device::allocate(static_cast<size_t>(bytes) + 1);
    return block.get() + 1;
  }
  static void deallocate(char* /*memory*/, size_t /*bytes*/) {}
};

struct failing_allocator {
  using value_type = char;
  static char* allocate(std::ptrdiff_t /*bytes*/) { throw std::bad_alloc(); }
  static void deallocate(char* /*memory*/, size_t /*bytes*/) {}
};

} // namespace

TEST_CASE("scatter_add with unaligned temporary memory, after an error that the caller left behind") {
  test::require_gpu();
  const test::array<test::device, c64> x(std::vector<c64>(1000, {1, 2}));
  const test::array<test::device, int> indices(std::vector<int>(1000, 999));
  const test::array<test::device, c64> out(std::vector<c64>(1000));
  odd_allocator allocator;
  REQUIRE(cudaSetDevice(-1) != cudaSuccess);
  argand::scatter_add(thrust::cuda::par(allocator), x.begin(), x.end(), indices.begin(), out.begin(), out.end());
  CHECK(widen(out.read().back()) == wide(1000, 2000));
}

TEST_CASE("scatter_add in a graph, and with an allocator that throws") {
  test::require_gpu();
  constexpr int n = 100000;
  const test::stream stream;
  const test::array<test::device, c64> x(std::vector<c64>(n, {1, 2}));
  const test::array<test::device, int> indices(std::vector<int>(n, 1));
  const test::array<test::device, c64> out(std::vector<c64>(2));
  const test::array<test::device, uint64_t> rejected(std::vector<uint64_t>{0});
  const auto policy = thrust::cuda::par_nosync.on(stream);
  failing_allocator allocator;
  CHECK_THROWS_AS(
      argand::scatter_add(thrust::cuda::par(allocator), x.begin(), x.end(), indices.begin(), out.begin(), out.end()),
      std::bad_alloc);
  CHECK_REFUSED(argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end()),
                "`rejected` counter");
  const test::graph both(stream, [&] {
    argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end(), rejected.begin());
    argand::scatter_add_atomic(policy, x.begin(), x.end(), indices.begin(), out.begin(), out.end(), rejected.begin());
  });
  both.launch(stream);
  both.launch(stream);
  stream.wait();
  CHECK(widen(out.read()) == std::vector<wide>{0, {4 * n, 8 * n}});
  CHECK(rejected.read()[0] == 0);
}
#endif
