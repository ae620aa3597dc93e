// The algorithms on runs of equal keys, against plain loops.
#include <segments/lengths.hpp>

#include <thrust/iterator/discard_iterator.h>

namespace {

using test::index_list;

/// The offsets without empty segments.
index_list distinct(index_list cuts) {
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  return cuts;
}

/// Keys come back, so only neighbours may be compared.
std::vector<int> keys_for(const index_list& cuts) {
  std::vector<int> keys;
  for (size_t i = 1; i < cuts.size(); ++i) {
    keys.resize(static_cast<size_t>(cuts[i]), static_cast<int>(i % 3));
  }
  return keys;
}

struct same_tens {
  __host__ __device__ bool operator()(int a, int b) const { return a / 10 == b / 10; }
};

} // namespace

TEST_ON_ALL_SYSTEMS("keyed sums and scans are within 4 eps, however the lengths are spread") {
  const auto policy = TestType::policy();
  for (const int64_t n : test::lengths_for<TestType>()) {
    const auto values = test::random_values<c64>(n, 1, 0);
    for (const index_list& way : test::ways_to_cut(n)) {
      const index_list cuts = distinct(way);
      const auto count = static_cast<int64_t>(cuts.size()) - 1;
      CAPTURE(n, count);
      const test::array<TestType, int> keys(keys_for(cuts));
      const test::array<TestType, c64> x(values);
      const test::array<TestType, int> firsts(count);
      const test::array<TestType, c64> sums(count);
      const auto ends =
          argand::reduce_by_key(policy, keys.begin(), keys.end(), x.begin(), firsts.begin(), sums.begin());
      REQUIRE((ends.first == firsts.end() && ends.second == sums.end()));
      REQUIRE(argand::inclusive_scan_by_key(policy, keys.begin(), keys.end(), x.begin(), x.begin()) == x.end());
      const auto totals = sums.read();
      const auto running = x.read();
      REQUIRE(first_wrong(firsts.read(), [&](size_t i) {
                test::reference_sum sum;
                bool is_right = true;
                for (auto place = static_cast<size_t>(cuts[i]); place < static_cast<size_t>(cuts[i + 1]); place += 1) {
                  sum.add(widen(values[place]));
                  is_right = is_right && sum.error_of(running[place]) <= 4;
                }
                return widen(is_right && sum.error_of(totals[i]) <= 4 ? (i + 1) % 3 : 9);
              }) == -1);
    }
  }
}

TEST_ON_ALL_SYSTEMS("keyed algorithms keep the order of an operator that does not commute") {
  const auto policy = TestType::policy();
  const int64_t n = test::lengths_for<TestType>().back();
  std::vector<test::affine> maps(static_cast<size_t>(n));
  std::generate(maps.begin(), maps.end(), [place = 0]() mutable { return test::affine_for(place++); });
  const test::array<TestType, test::affine> x(maps);
  for (const index_list& way : test::ways_to_cut(n)) {
    const index_list cuts = distinct(way);
    std::vector<test::affine> totals(cuts.size() - 1, {1, 0});
    std::vector<test::affine> before;
    for (size_t i = 0; i < totals.size(); ++i) {
      for (int64_t place = cuts[i]; place < cuts[i + 1]; ++place) {
        before.push_back(test::composed{}({5, 7}, totals[i]));
        totals[i] = test::composed{}(totals[i], test::affine_for(place));
      }
    }
    const test::array<TestType, int> keys(keys_for(cuts));
    const test::array<TestType, test::affine> reduced(static_cast<int64_t>(totals.size()));
    const test::array<TestType, test::affine> scanned(n);
    argand::reduce_by_key(policy, keys.begin(), keys.end(), x.begin(), thrust::make_discard_iterator(), reduced.begin(),
                          std::equal_to<>{}, test::composed{});
    argand::exclusive_scan_by_key(policy, keys.begin(), keys.end(), x.begin(), scanned.begin(), test::affine{5, 7},
                                  op::equal_to{}, test::composed{});
    REQUIRE(test::same_bits(reduced.read(), totals));
    REQUIRE(test::same_bits(scanned.read(), before));
  }
}

TEST_ON_ALL_SYSTEMS("a keyed scan may overwrite its keys, and a keyed sum may lie just before its input") {
  const auto policy = TestType::policy();
  constexpr int n = 100000;
  std::vector<int> numbers(n);
  std::iota(numbers.begin(), numbers.end(), 0);
  const test::array<TestType, int> x(numbers);
  CHECK_REFUSED(argand::reduce_by_key(policy, x.begin() + 20, x.begin() + 90, x.begin() + 20, x.begin(), x.begin() + 14,
                                      same_tens{}),
                "overlaps");
  CHECK_REFUSED(
      argand::inclusive_scan_by_key(policy, x.begin(), x.end() - 1, x.begin() + 1, x.begin() + 1, same_tens{}),
      "overlaps");
  CHECK(argand::reduce_by_key(policy, x.begin(), x.begin(), x.begin(), x.begin(), x.begin(), same_tens{}).first ==
        x.begin());
  CHECK(x.read() == numbers);
  argand::inclusive_scan_by_key(policy, x.begin(), x.end(), x.begin(), x.begin(), same_tens{});
  CHECK(first_wrong(x.read(), [](size_t i) { return widen((i % 10 + 1) * (2 * i - i % 10) / 2); }) == -1);

  const test::array<TestType, int> y(std::vector{0, 0, 0, 0, 12, 17, 11, 25});
  argand::reduce_by_key(policy, y.begin() + 4, y.end(), y.begin() + 4, y.begin(), y.begin() + 2, same_tens{});
  CHECK(y.read() == std::vector{12, 25, 40, 25, 12, 17, 11, 25});
}
