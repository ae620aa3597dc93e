// Scans along an axis, against plain loops over indices.
#include <segments/lengths.hpp>

namespace {

using argand::view;
using test::index_list;

/// The places in row-major order of each line along the axis.
std::vector<index_list> lines_of(const index_list& shape, size_t axis) {
  return test::groups(test::model::counting(shape), {axis}).members;
}

template <class System, class Z> void check_in_place(const index_list& shape) {
  CAPTURE(shape);
  const auto values = test::random_values<Z>(test::product_of(shape), 1, 0);
  const test::array<System, Z> x(values);
  const test::array<System, Z> again(values, sizeof(Z) / 2);
  for (Z* const first : {x.begin(), again.begin()}) {
    argand::inclusive_scan_axis(System::policy(), view(first, shape), 1, view(first, shape));
  }
  const auto sums = x.read();
  long double worst = 0;
  for (const index_list& line : lines_of(shape, 1)) {
    test::reference_sum sum;
    for (const int64_t place : line) {
      sum.add(widen(values[static_cast<size_t>(place)]));
      const long double error = sum.error_of(sums[static_cast<size_t>(place)]);
      worst = error <= worst || std::isnan(worst) ? worst : error;
    }
  }
  CHECK(worst <= 4);
  CHECK(test::same_bits(sums, again.read()));
}

} // namespace

TEST_ON_ALL_SYSTEMS("scans of rows, columns and a middle axis are within 4 eps in place, whatever the alignment") {
  TestType::policy();
  const int64_t n = TestType::is_device ? 2500000 : 60000;
  for (const index_list& shape : std::vector<index_list>{{n / 8, 8, 1},
                                                         {n / 100, 100, 1},
                                                         {2, n / 2, 1},
                                                         {1, n / 3, 3},
                                                         {1, n / 64, 64},
                                                         {1, n / 1001, 1001},
                                                         {7, n / 91, 13},
                                                         {n / 210, 3, 70},
                                                         {1, 1, 5},
                                                         {3, 0, 2}}) {
    check_in_place<TestType, c64>(shape);
  }
  check_in_place<TestType, c128>({1, n / 5, 5});
  check_in_place<TestType, c128>({n / 4096, 4096, 1});
}

TEST_ON_ALL_SYSTEMS("an exclusive scan along any axis of a random view keeps the order of its operator") {
  const auto policy = TestType::policy();
  for (unsigned seed = 1; seed <= 120; ++seed) {
    test::random_chain<TestType> chain(seed, test::size_for<TestType>(seed), false);
    std::vector<test::affine> maps(chain.expected.elements.size());
    std::transform(chain.expected.elements.begin(), chain.expected.elements.end(), maps.begin(), test::affine_for);
    const test::array<TestType, test::affine> x(maps);
    const auto in = chain.strided(view(x.begin(), chain.expected.shape));
    const size_t axis = chain.some_axis();
    INFO("seed " << seed << ", axis " << axis << ": " << chain.log.str());
    const test::array<TestType, test::affine> out(in.size());
    argand::exclusive_scan_axis(policy, in, static_cast<int>(axis), view(out.begin(), chain.expected.shape),
                                test::affine{5, 7}, test::composed{});
    std::vector<test::affine> expected(chain.expected.elements.size());
    for (const index_list& line : lines_of(chain.expected.shape, axis)) {
      test::affine so_far{5, 7};
      for (const int64_t place : line) {
        expected[static_cast<size_t>(place)] = so_far;
        so_far = test::composed{}(so_far, test::affine_for(chain.expected.elements[static_cast<size_t>(place)]));
      }
    }
    REQUIRE(test::same_bits(out.read(), expected));
  }
}

TEST_ON_ALL_SYSTEMS("a scan along an axis refuses a bad axis, another shape and a partial overlap") {
  const auto policy = TestType::policy();
  const auto before = test::small_integers<c64>(24);
  const test::array<TestType, c64> x(before);
  const auto in = view(x.begin(), 3, 4);
  CHECK_REFUSED(argand::inclusive_scan_axis(policy, in, 2, in), "axis 2 is not an axis");
  CHECK_REFUSED(argand::inclusive_scan_axis(policy, in, 0, view(x.begin() + 12, 4, 3)), "(4, 3), and the input (3, 4)");
  CHECK_REFUSED(argand::inclusive_scan_axis(policy, in, 0, in.flip(0)), "overlaps");
  CHECK(test::same_bits(x.read(), before));
}
