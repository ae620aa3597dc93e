#include "shapes.hpp"

namespace {

template <class System, class Out, class A, class B, size_t Rank>
std::vector<Out> kron_of(const std::vector<A>& a, cuda::std::array<int64_t, Rank> of_a, const std::vector<B>& b,
                         cuda::std::array<int64_t, Rank> of_b) {
  const auto policy = System::policy();
  auto of_out = of_a;
  std::transform(of_a.begin(), of_a.end(), of_b.begin(), of_out.begin(), std::multiplies<>{});
  const test::array<System, A> x(a);
  const test::array<System, B> y(b);
  const test::array<System, Out> out(static_cast<int64_t>(a.size() * b.size()));
  argand::kron(policy, shape<Rank>(of_a).on(x.begin()), shape<Rank>(of_b).on(y.begin()),
               shape<Rank>(of_out).on(out.begin()));
  return out.read();
}

} // namespace

TEST_ON_ALL_SYSTEMS("kron of reals, of int16, and of complex float with double") {
  static_cast<void>(TestType::policy());
  CHECK(kron_of<TestType, double, double, double, 2>({1, 2, 3, 4}, {2, 2}, {0, 5, 6, 7}, {2, 2}) ==
        std::vector<double>{0, 5, 0, 10, 6, 7, 12, 14, 0, 15, 0, 20, 18, 21, 24, 28});
  CHECK(kron_of<TestType, short, short, short, 1>({1, -10, 100}, {3}, {5, 6}, {2}) ==
        std::vector<short>{5, 6, -50, -60, 500, 600});
  CHECK(widen(kron_of<TestType, c128, c64, double, 2>({{1, 2}, {0, -4}}, {1, 2}, {0.1, 3}, {2, 1})) ==
        std::vector<wide>{{0.1, 0.2}, {0, -0.4}, {3, 6}, {0, -12}});
  CHECK(kron_of<TestType, short, short, short, 1>({}, {0}, {5, 6}, {2}).empty());
}

TEST_ON_ALL_SYSTEMS("kron over random shapes and layouts") {
  const auto policy = TestType::policy();
  std::mt19937 engine(5);
  for (int round = 0; round < 60; ++round) {
    std::mt19937* const order = round % 2 == 0 ? nullptr : &engine;
    const shape<4> left(random_extents(engine, 600), order);
    const shape<4> right(random_extents(engine, 600), order);
    auto extents = left.extents;
    std::transform(extents.begin(), extents.end(), right.extents.begin(), extents.begin(), std::multiplies<>{});
    const shape<4> out(extents, order);
    CAPTURE_SHAPE(left);
    CAPTURE_SHAPE(right);
    const auto a = test::small_integers<c64>(left.span, 1);
    const auto b = test::small_integers<c64>(right.span, 2);
    const test::array<TestType, c64> x(a);
    const test::array<TestType, c64> y(b, 4);
    const test::array<TestType, c64> product(out.span);
    argand::kron(policy, left.on(x.begin()), right.on(y.begin()), out.on(product.begin()));
    const auto result = product.read();
    int64_t wrong = 0;
    out.for_each([&](const auto& at) {
      auto i = at;
      auto j = at;
      std::transform(at.begin(), at.end(), right.extents.begin(), i.begin(), std::divides<>{});
      std::transform(at.begin(), at.end(), right.extents.begin(), j.begin(), std::modulus<>{});
      wrong += widen(result[out.offset_of(at)]) == widen(a[left.offset_of(i)]) * widen(b[right.offset_of(j)]) ? 0 : 1;
    });
    REQUIRE(wrong == 0);
  }
}
