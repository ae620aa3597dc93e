// Any set of axes, against plain loops over indices.
#include <reducer/groups.hpp>

namespace {

using argand::view;
using test::index_list;

/// So few values that most extrema are ties.
c64 tied_value(int64_t place) {
  const auto size = static_cast<float>(place * 2654435761 % 11);
  return place % 2 == 0 ? c64{size, 0} : c64{0, -size};
}

int64_t first_largest(const index_list& places) {
  const auto is_smaller = [](int64_t a, int64_t b) { return norm(widen(tied_value(a))) < norm(widen(tied_value(b))); };
  return std::max_element(places.begin(), places.end(), is_smaller) - places.begin();
}

template <class System, class Z> void check_sums(const test::model& all, const std::vector<size_t>& axes) {
  const test::groups expected(all, axes);
  const auto values = test::small_integers<Z>(static_cast<int64_t>(all.elements.size()));
  const test::array<System, Z> x(values);
  const test::array<System, Z> out(expected.size());
  argand::reduce_axis(System::policy(), view(x.begin(), all.shape), axes, view(out.begin(), expected.kept));
  CAPTURE(all.shape, axes);
  REQUIRE(first_wrong(out.read(), [&](size_t i) {
            wide sum;
            for (const int64_t place : expected.members[i]) {
              sum += widen(values[static_cast<size_t>(place)]);
            }
            return sum;
          }) == -1);
}

} // namespace

TEST_ON_ALL_SYSTEMS("sums and first maxima over random axes of a random view go to outputs in any layout") {
  const auto policy = TestType::policy();
  for (unsigned seed = 1; seed <= 200; ++seed) {
    test::random_chain<TestType> chain(seed, test::size_for<TestType>(seed), false);
    std::vector<c64> values(chain.expected.elements.size());
    std::transform(chain.expected.elements.begin(), chain.expected.elements.end(), values.begin(), tied_value);
    const test::array<TestType, c64> x(values, seed % 4 == 0 ? 4 : 0);
    const auto in = chain.strided(view(x.begin(), chain.expected.shape));
    const auto axes = test::some_axes(chain.expected.rank(), seed);
    INFO("seed " << seed << ": " << chain.log.str());
    CAPTURE(axes);
    const test::groups expected(chain.expected, axes);
    const test::array<TestType, c128> sums(expected.size());
    const test::array<TestType, int64_t> peaks(expected.size());
    std::vector<size_t> backwards(expected.kept.size());
    std::iota(backwards.rbegin(), backwards.rend(), 0);
    const auto column_major =
        view(peaks.begin(), index_list(expected.kept.rbegin(), expected.kept.rend())).permute(backwards);
    argand::reduce_axis(policy, in, argand::axes(axes), argand::zip(view(sums.begin(), expected.kept), column_major),
                        reducer::each{reducer::sum{}, reducer::argmax{}});

    REQUIRE(first_wrong(sums.read(), [&](size_t i) {
              return std::accumulate(expected.members[i].begin(), expected.members[i].end(), wide{},
                                     [](wide sum, int64_t place) { return sum + widen(tied_value(place)); });
            }) == -1);
    const index_list result_at = test::model::counting(expected.kept).permuted(backwards).elements;
    REQUIRE(first_wrong(peaks.read(), [&](size_t i) {
              return widen(first_largest(expected.members[static_cast<size_t>(result_at[i])]));
            }) == -1);
    REQUIRE(argand::reduce(policy, in, reducer::argmax{}) == first_largest(chain.expected.elements));
  }
}

TEST_ON_ALL_SYSTEMS("marginals of scattered bits and sums of blocks are those of index loops") {
  TestType::policy();
  const size_t bits = TestType::is_device ? 23 : 16;
  const auto state = test::model::counting(index_list(bits, 2));
  for (unsigned seed = 1; seed <= 6; ++seed) {
    check_sums<TestType, c64>(state, test::some_axes(bits, seed));
  }
  const int64_t side = TestType::is_device ? 600 : 40;
  check_sums<TestType, c64>(test::model::counting({side, 8, side + 1, 4}), {1, 3});
  check_sums<TestType, c64>(test::model::counting({side, 3, side + 1, 5}), {3, 1});
  check_sums<TestType, c64>(test::model::counting({9 * side, 2, 3, 7, 31}), {0, 2, 4});
}

TEST_ON_ALL_SYSTEMS("a partial trace is a sum over diagonals") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> density(test::values_for<c64>(test::model::counting({12, 12}).elements));
  const test::array<TestType, c64> out(4);
  const auto diagonals = view(density.begin(), 3, 2, 2, 3, 2, 2).diagonal(0, 3).diagonal(1, 3);
  argand::reduce_axis(policy, diagonals, argand::axes{2, 3}, view(out.begin(), 2, 2));
  CHECK(first_wrong(out.read(), [](size_t result) {
          wide sum;
          for (const int64_t others : {0, 1, 4, 5, 8, 9}) {
            const auto place = static_cast<int64_t>(result / 2 * 2 * 12 + result % 2 * 2) + 13 * others;
            sum += widen(test::value_for<c64>(place));
          }
          return sum;
        }) == -1);
}

TEST_ON_ALL_SYSTEMS("repeated axes, axes out of range and a wrong output throw, and write nothing") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x(test::small_integers<c64>(24));
  const auto before = test::small_integers<c64>(24, 2);
  const test::array<TestType, c64> out(before);
  const auto sum = [&](const std::vector<int>& axes, const index_list& shape) {
    argand::reduce_axis(policy, view(x.begin(), 2, 3, 4), axes, view(out.begin(), shape));
  };
  CHECK_REFUSED(sum({0, 0}, {3, 4}), "axis 0 is listed twice");
  CHECK_REFUSED(sum({0, 3}, {3}), "axis 3 is not an axis of the shape (2, 3, 4)");
  CHECK_REFUSED(sum({-1}, {2, 3}), "axis -1 is not an axis");
  for (const index_list& shape : std::vector<index_list>{{4}, {1, 3}, {2, 3, 1}, {}, {1, 1, 3, 1}}) {
    CHECK_REFUSED(sum({2, 0}, shape), "which is not (2, 3, 4) without the axes {0, 2}");
  }
  CHECK_REFUSED(argand::reduce_axis(policy, view(x.begin(), 2, 3, 4), argand::axes{0, 2}, view(x.begin() + 21, 3)),
                "overlaps");
  CHECK(test::same_bits(out.read(), before));
}
