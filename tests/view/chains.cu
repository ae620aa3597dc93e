// Random chains of members as inputs, against plain loops over indices.
#include <view/random_chain.hpp>

namespace {

using test::value_for;

/// `build(chain, view)` applies the members. `check(view, model)` compares.
template <class System, class Z, class Build, class Check>
void for_random_chains(unsigned count, Build build, Check check) {
  for (unsigned seed = 1; seed <= count; ++seed) {
    test::random_chain<System> chain(seed, test::size_for<System>(seed), false);
    const test::array<System, Z> x(test::values_for<Z>(chain.expected.elements), seed % 4 == 0 ? sizeof(Z) / 2 : 0);
    const auto view = build(chain, chain.strided(argand::view(x.begin(), chain.expected.shape)));
    INFO("seed " << seed << ": " << chain.log.str());
    REQUIRE(view.size() == test::product_of(chain.expected.shape));
    check(view, chain.expected);
  }
}

template <class System, class Z> struct copies {
  template <class View> void operator()(const View& view, const test::model& expected) const {
    const test::array<System, Z> out(view.size());
    argand::copy(System::policy(), view, argand::view(out.begin(), expected.shape));
    REQUIRE(first_wrong(out.read(), [&](size_t i) { return widen(value_for<Z>(expected.elements[i])); }) == -1);
  }
};

/// In doubles the sums are exact.
template <class System> struct sums {
  template <class View> void operator()(const View& view, const test::model& expected) const {
    const size_t axis = expected.elements.size() % expected.rank();
    const int64_t length = expected.shape[axis];
    const int64_t inner = test::product_of({expected.shape.begin() + static_cast<int>(axis) + 1, expected.shape.end()});
    test::index_list kept = expected.shape;
    kept[axis] = 1;
    std::vector<wide> along(static_cast<size_t>(test::product_of(kept)));
    for (int64_t i = 0; i < view.size(); ++i) {
      along[static_cast<size_t>(i / inner / length * inner + i % inner)] +=
          widen(value_for<c64>(expected.elements[static_cast<size_t>(i)]));
    }
    const test::array<System, c128> out(test::product_of(kept));
    argand::reduce_axis(System::policy(), view, static_cast<int>(axis), argand::view(out.begin(), kept));
    REQUIRE(widen(out.read()) == along);
    REQUIRE(widen(argand::reduce(System::policy(), view, c128{})) ==
            std::accumulate(along.begin(), along.end(), wide{}));
  }
};

constexpr auto only_strides = [](auto& chain, auto view) { return chain.strided(view); };
constexpr auto roll_then_pad = [](auto& chain, auto view) { return chain.padded(chain.rolled(view)); };
constexpr auto every_map = [](auto& chain, auto view) { return chain.shifted(chain.taken(chain.padded(view))); };

} // namespace

TEST_ON_ALL_SYSTEMS("a copy of a random chain of members has the elements that index loops give") {
  TestType::policy();
  for_random_chains<TestType, c64>(200, only_strides, copies<TestType, c64>{});
  for_random_chains<TestType, c128>(100, only_strides, copies<TestType, c128>{});
  for_random_chains<TestType, c128>(100, roll_then_pad, copies<TestType, c128>{});
  for_random_chains<TestType, c64>(100, every_map, copies<TestType, c64>{});
}

TEST_ON_ALL_SYSTEMS("sums of a random chain of members, whole and along an axis, are those of index loops") {
  TestType::policy();
  for_random_chains<TestType, c64>(100, only_strides, sums<TestType>{});
  for_random_chains<TestType, c64>(60, every_map, sums<TestType>{});
}

TEST_ON_ALL_SYSTEMS("an expression of arrays in different orders can be reshaped as a whole") {
  const auto policy = TestType::policy();
  for (unsigned seed = 1; seed <= 60; ++seed) {
    test::random_chain<TestType> chain(seed, test::size_for<TestType>(seed), false);
    const test::index_list shape = chain.expected.shape;
    std::vector<size_t> backwards(shape.size());
    std::iota(backwards.rbegin(), backwards.rend(), 0);
    const test::model transposed = chain.expected.permuted(backwards);
    const test::array<TestType, c64> a(test::values_for<c64>(chain.expected.elements));
    const test::array<TestType, c128> b(test::values_for<c128>(transposed.elements));
    const auto sum = argand::view(a.begin(), shape) +
                     conj(argand::view(b.begin(), transposed.shape).permute(backwards)) * 2 +
                     argand::iota(shape.back());
    const auto view = chain.rolled(chain.padded(chain.strided(sum)));
    INFO("seed " << seed << ": " << chain.log.str());
    const test::array<TestType, c128> out(view.size());
    argand::copy(policy, view, argand::view(out.begin(), chain.expected.shape));
    REQUIRE(first_wrong(out.read(), [&](size_t i) {
              const int64_t place = chain.expected.elements[i];
              const wide z = widen(value_for<c64>(place));
              return place == test::model::gap ? z
                                               : z + 2.0L * conj(z) + static_cast<long double>(place % shape.back());
            }) == -1);
  }
}

TEST_ON_ALL_SYSTEMS("permutations of up to 22 axes of extent 2 move each element to its place") {
  const auto policy = TestType::policy();
  std::mt19937 engine(1);
  for (const size_t rank : {size_t{5}, size_t{12}, size_t{TestType::is_device ? 22 : 16}}) {
    const test::index_list shape(rank, 2);
    const test::model counted = test::model::counting(shape);
    const test::array<TestType, int64_t> in(counted.elements);
    const test::array<TestType, int> out(static_cast<int64_t>(counted.elements.size()));
    std::vector<size_t> order(rank);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), engine);
    argand::copy(policy, argand::view(in.begin(), shape).permute(order), argand::view(out.begin(), shape));
    const auto moved = counted.permuted(order).elements;
    CHECK((out.read() == std::vector<int>(moved.begin(), moved.end())));
  }
}
