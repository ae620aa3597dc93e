#include <argand/algorithm/exact.hpp>
#include <exact/samples.hpp>
#include <support/systems.hpp>

using argand::exact;
using test::bits_of;
using test::exponents;

namespace {

template <class R> using values = std::vector<std::complex<R>>;
template <class R> using limits = std::numeric_limits<R>;

template <class System, class R> auto sum_of(const values<R>& terms) {
  const test::array<System, std::complex<R>> x(terms);
  return argand::reduce(System::policy(), x.begin(), x.end(), exact);
}

template <class System, class R> auto dotc_of(const values<R>& a, const values<R>& b) {
  const test::array<System, std::complex<R>> x(a);
  const test::array<System, std::complex<R>> y(b, sizeof(R));
  return argand::dotc(System::policy(), x.begin(), x.end(), y.begin(), exact);
}

template <class System, class R> R nrm2_of(const values<R>& terms) {
  const test::array<System, std::complex<R>> x(terms);
  return argand::nrm2(System::policy(), x.begin(), x.end(), exact);
}

template <class System, class R> void require_true_results(const values<R>& x, const values<R>& y) {
  const test::true_results<R> truth(x, y);
  REQUIRE(bits_of(sum_of<System>(x)) == bits_of(truth.sum.template rounded<R>()));
  REQUIRE(bits_of(dotc_of<System>(x, y)) == bits_of(truth.dotc.template rounded<R>()));
  const R norm = nrm2_of<System>(x);
  REQUIRE(truth.is_norm(norm));
  REQUIRE(bits_of(norm) == bits_of(nrm2_of<test::host>(values<R>(x.rbegin(), x.rend()))));
}

/// Narrow ranges stay in a GPU's registers, wide ones never do, and those of 40 to 130 bits go back and forth.
template <class R> std::vector<exponents> ranges() {
  const auto [least, most] = test::whole_range<R>;
  return {{0, 0},
          {-10, 10},
          {-22, 22},
          {-42, 42},
          {-65, 65},
          {least, most},
          {least, least + 3},
          {least / 2 - 20, least / 2 + 40},
          {least, least + 60},
          {most - 12, most - 2},
          {most / 2 - 12, most / 2}};
}

template <class System, class R> void check_random_values() {
  unsigned seed = 0;
  for (const exponents range : ranges<R>()) {
    for (const std::int64_t n : {0, 1, 2, 3, 7, 33, 1023, 1024, 2049, 40001}) {
      CAPTURE(sizeof(R), range.least, range.most, n);
      seed += 2;
      require_true_results<System>(test::spread_values<R>(n, range, seed), test::spread_values<R>(n, range, seed + 1));
    }
  }
}

// All but a few small values cancel, so a bit lost anywhere shows.
template <class System, class R> void check_cancellation() {
  for (const exponents range : ranges<R>()) {
    const auto left = test::spread_values<R>(3, {range.least, range.least + 2}, 3);
    const auto right = test::spread_values<R>(3, {-2, 2}, 4);
    const test::true_results<R> truth(left, right);
    for (const std::int64_t n : {50, 3000, System::is_device ? 1200000 : 30000}) {
      CAPTURE(sizeof(R), range.least, range.most, n);
      const auto order = static_cast<unsigned>(n);
      const auto x = test::echoed(test::spread_values<R>(n, range, 1), -1, left, order);
      const auto y = test::echoed(test::spread_values<R>(n, range, 2), 1, right, order);
      REQUIRE(bits_of(sum_of<System>(x)) == bits_of(truth.sum.template rounded<R>()));
      REQUIRE(bits_of(dotc_of<System>(x, y)) == bits_of(truth.dotc.template rounded<R>()));
    }
  }
}

// With every exponent, the tie falls at every place within a digit.
template <class System, class R> void check_ties() {
  constexpr R speck = limits<R>::denorm_min();
  for (int exponent = limits<R>::min_exponent + 2; exponent < limits<R>::max_exponent; exponent += 7) {
    CAPTURE(sizeof(R), exponent);
    const R even = std::ldexp(R{1}, exponent);
    const R ulp = even * limits<R>::epsilon();
    const auto require_sum = [](R a, R b, R c, R expected) {
      REQUIRE(bits_of(sum_of<System, R>({{a, -c}, {b, -b}, {c, -a}})) == bits_of(std::complex<R>(expected, -expected)));
    };
    require_sum(even, ulp / 2, 0, even);
    require_sum(even, ulp / 2, speck, even + ulp);
    require_sum(even + ulp, ulp / 2, 0, even + 2 * ulp);
    require_sum(even + ulp, ulp / 2, -speck, even + ulp);
    require_sum(even, -ulp / 4, 0, even);
    require_sum(even, -ulp / 4, -speck, even - ulp / 2);
  }
}

template <class System, class R> void check_ends_of_the_range() {
  using Z = std::complex<R>;
  constexpr R most = limits<R>::max();
  constexpr R speck = limits<R>::denorm_min();
  constexpr R inf = limits<R>::infinity();
  const R half_ulp = (most - std::nextafter(most, R{0})) / 2;
  CHECK(sum_of<System, R>({{most, -most}, {half_ulp, -half_ulp}, {0, speck}}) == Z(inf, -most));
  CHECK(bits_of(sum_of<System, R>({{most, -0.0}, {-most, -0.0}})) == bits_of(Z(0, 0)));
  CHECK(dotc_of<System, R>({most, most, speck}, {{most, speck}, {-most, -speck}, {1, -1.5}}) == Z(speck, -2 * speck));
  CHECK(dotc_of<System, R>({speck, speck}, {0.5, speck}) == Z(speck, 0));
  CHECK(bits_of(dotc_of<System, R>({speck}, {{0.5, -speck}})) == bits_of(Z(0, -0.0)));
  CHECK(nrm2_of<System, R>({{3 * speck, 4 * speck}}) == 5 * speck);
  CHECK(nrm2_of<System, R>({{0, -most}, speck}) == most);
  CHECK(nrm2_of<System, R>({{most, most}}) == inf);

  // Equal terms fill the same digits again and again, so they carry, up into the room above the greatest number.
  values<R> heap(200000, {most, -most});
  std::fill(heap.begin() + 100000, heap.end(), Z(-most, most));
  heap.emplace_back(speck, 1);
  CHECK(sum_of<System>(heap) == Z(speck, 1));

  // Terms of one sign carry most often. The specks keep every batch out of a GPU's registers.
  constexpr int count = System::is_device ? 1 << 23 : 1 << 16;
  const R full = 2 - limits<R>::epsilon();
  values<R> one_sign(count, {full, -full});
  for (std::size_t i = 0; i < one_sign.size(); i += 3) {
    one_sign[i] = {speck, -speck};
  }
  constexpr int specks = (count + 2) / 3;
  test::big_sum expected;
  expected.add(full, count - specks);
  expected.add(speck, specks);
  CHECK(sum_of<System>(one_sign) == Z(expected.rounded<R>(), -expected.rounded<R>()));
}

template <class System, class R> void check_infinities() {
  using Z = std::complex<R>;
  constexpr R inf = limits<R>::infinity();
  constexpr R nan = limits<R>::quiet_NaN();
  const auto among_ones = [](Z a, Z b) {
    values<R> x(9000, {1, 1});
    x[5] = a;
    x[8888] = b;
    return x;
  };
  CHECK(sum_of<System>(among_ones({inf, 1}, {inf, 1})) == Z(inf, 9000));
  CHECK(bits_of(sum_of<System>(among_ones({inf, -inf}, {-inf, limits<R>::max()}))) == bits_of(Z(nan, -inf)));
  CHECK(bits_of(sum_of<System>(among_ones({1, -nan}, {1, inf}))) == bits_of(Z(9000, nan)));
  // A NaN's payload must not spill from its own part into the other.
  R loud = nan;
  std::memset(&loud, 0xff, sizeof loud);
  CHECK(bits_of(sum_of<System>(values<R>(9000, {loud, 1}))) == bits_of(Z(nan, 9000)));
  CHECK(dotc_of<System, R>({{limits<R>::denorm_min(), 1}}, {{inf, 0}}) == Z(inf, -inf));
  CHECK(bits_of(dotc_of<System, R>({{inf, 0}}, {{-2, 0}})) == bits_of(Z(-inf, nan)));
  CHECK(nrm2_of<System>(among_ones({-inf, 1}, {1, inf})) == inf);
  CHECK(std::isnan(nrm2_of<System>(among_ones({inf, 1}, {1, nan}))));
}

} // namespace

TEST_ON_ALL_SYSTEMS("exact results match big integers over every range") {
  TestType::policy();
  check_random_values<TestType, float>();
  check_random_values<TestType, double>();
}

TEST_ON_ALL_SYSTEMS("exact sums lose nothing to cancellation") {
  TestType::policy();
  check_cancellation<TestType, float>();
  check_cancellation<TestType, double>();
}

TEST_ON_ALL_SYSTEMS("exact sums round ties to even, and see the least subnormal") {
  TestType::policy();
  check_ties<TestType, float>();
  check_ties<TestType, double>();
}

TEST_ON_ALL_SYSTEMS("exact sums neither overflow nor underflow on the way") {
  TestType::policy();
  check_ends_of_the_range<TestType, float>();
  check_ends_of_the_range<TestType, double>();
  CHECK(sum_of<TestType, double>({{1e308, 1}, {1e308, 1e-300}, {-1e308, -1}, {-1e308, 0}, {1e-308, 0}}) ==
        std::complex<double>(1e-308, 1e-300));
}

TEST_ON_ALL_SYSTEMS("exact sums keep infinities and NaNs as addition does") {
  TestType::policy();
  check_infinities<TestType, float>();
  check_infinities<TestType, double>();
}
