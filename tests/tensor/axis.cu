#include "shapes.hpp"

namespace {

shape<3>::index without(const shape<4>::index& all, size_t axis) {
  shape<3>::index rest{};
  for (size_t i = 0; i < 3; ++i) {
    rest[i] = all[i < axis ? i : i + 1];
  }
  return rest;
}

template <class System, class Z>
void check_along(const shape<4>& in, const shape<4>& other, size_t axis, std::mt19937& engine) {
  const auto policy = System::policy();
  const shape<3> out(without(in.extents, axis), &engine);
  CAPTURE_SHAPE(in);
  CAPTURE_SHAPE(other);
  CAPTURE(axis);
  const auto a = test::random_values<Z>(in.span, 1, -0.2);
  const auto b = test::random_values<Z>(other.span, 2, -0.2);
  struct expected {
    test::reference_sum sum;
    test::reference_sum dotc;
    long double largest = -1;
    int64_t index = -1;
  };
  std::vector<expected> results(static_cast<size_t>(out.span));
  in.for_each([&](const auto& at) {
    expected& result = results[out.offset_of(without(at, axis))];
    const wide z = widen(a[in.offset_of(at)]);
    result.sum.add(z);
    result.dotc.add(std::conj(z) * widen(b[other.offset_of(at)]));
    result.index = std::norm(z) > result.largest ? at[axis] : result.index;
    result.largest = std::max(result.largest, std::norm(z));
  });

  const test::array<System, Z> x(a);
  const test::array<System, Z> weak(a, sizeof(argand::real_t<Z>));
  const test::array<System, Z> y(b);
  const test::array<System, Z> outputs[] = {test::array<System, Z>(out.span), test::array<System, Z>(out.span, 8),
                                            test::array<System, Z>(out.span)};
  const test::array<System, int64_t> indices(out.span);
  const auto along = static_cast<int>(axis);
  argand::reduce_axis(policy, in.on(x.begin()), along, out.on(outputs[0].begin()));
  argand::reduce_axis(policy, in.on(weak.begin()), along, out.on(outputs[1].begin()));
  argand::transform_reduce_axis(policy, in.on(x.begin()), other.on(y.begin()), along, out.on(outputs[2].begin()),
                                op::conj_multiplies{});
  argand::argmax_axis(policy, in.on(x.begin()), along, out.on(indices.begin()));
  const auto sums = outputs[0].read();
  const auto dots = outputs[2].read();
  const auto found = indices.read();
  REQUIRE(test::same_bits(sums, outputs[1].read()));
  int64_t wrong = 0;
  int64_t gaps = out.span;
  out.for_each([&](const auto& at) {
    const size_t i = out.offset_of(at);
    wrong +=
        results[i].sum.error_of(sums[i]) <= 4 && results[i].dotc.error_of(dots[i]) <= 4 && results[i].index == found[i]
            ? 0
            : 1;
    --gaps;
  });
  REQUIRE(wrong == 0);
  REQUIRE(std::count_if(sums.begin(), sums.end(), op::isnan{}) == gaps);
}

} // namespace

TEST_ON_ALL_SYSTEMS("axis reductions over random shapes, layouts and broadcasts") {
  std::mt19937 engine(7);
  for (int round = 0; round < 150; ++round) {
    auto extents = random_extents(engine, 150000);
    const shape<4> in(extents, &engine);
    extents[engine() % 4] = 1;
    const shape<4> other(extents, &engine);
    (round % 2 == 0 ? check_along<TestType, c64> : check_along<TestType, c128>)(in, round % 3 == 0 ? other : in,
                                                                                engine() % 4, engine);
  }
}

TEST_ON_ALL_SYSTEMS("axis reductions along long rows and columns, and an empty axis") {
  std::mt19937 engine(7);
  for (const auto& extents : std::vector<shape<4>::index>{{1, 1, 1 << 21, 1},
                                                          {1, 3, 300007, 1},
                                                          {1, 1, 300007, 3},
                                                          {1, 1, 20011, 64},
                                                          {1, 1, 160001, 43},
                                                          {1, 2, 70001, 11},
                                                          {3, 23, 4001, 1},
                                                          {2, 1, 1001, 700},
                                                          {1, 3001, 333, 1},
                                                          {1, 2003, 50, 5},
                                                          {2, 3, 0, 5},
                                                          {2, 0, 3, 5}}) {
    check_along<TestType, c64>(shape<4>(extents), shape<4>(extents), 2, engine);
  }
}

TEST_ON_ALL_SYSTEMS("axis reductions at each short length, in small arrays and larger ones") {
  std::mt19937 engine(7);
  for (const int64_t length : {1, 2, 3, 4, 5, 7, 8, 9, 10, 12, 13, 16, 17, 32, 33}) {
    for (const shape<4>& in : {shape<4>({1, 301, length, 1}), shape<4>({1, 150001 / length, length, 1}),
                               shape<4>({1, 50001 / length, length, 3})}) {
      check_along<TestType, c128>(in, in, 2, engine);
    }
  }
}

#ifdef __CUDACC__
TEST_CASE("axis reductions of short lengths, in more than the cache holds") {
  test::require_gpu();
  std::mt19937 engine(7);
  for (const auto& [length, inner] : {std::pair{6, 1}, std::pair{7, 2}, std::pair{19, 3}}) {
    const shape<4> in({1, 2700000 / (length * inner), length, inner});
    check_along<test::device, c128>(in, in, 2, engine);
  }
}
#endif

TEST_ON_ALL_SYSTEMS("an axis sum is in the promotion of the values and the output") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x({{3, 4}, {0, 0x1p-12F}});
  const test::array<TestType, double> out(1);
#if HAS_STATIC_MDSPANS
  argand::transform_reduce_axis(policy, row_major(x.begin(), 2), 0, row_major(out.begin()), op::norm{});
#else
  argand::transform_reduce_axis(policy, row_major(x.begin(), 2, 1), 0, row_major(out.begin(), 1), op::norm{});
#endif
  CHECK(out.read()[0] == 25 + 0x1p-24);
}

namespace {

struct alignas(16) record {
  double fields[22];
  __host__ __device__ bool operator<(const record& other) const { return fields[21] < other.fields[21]; }
};

} // namespace

TEST_ON_ALL_SYSTEMS("argmax_axis takes values of 176 bytes") {
  const auto policy = TestType::policy();
  std::vector<record> records(6);
  records[1].fields[21] = 1;
  records[5].fields[21] = 2;
  const test::array<TestType, record> x(records);
  const test::array<TestType, int64_t> found(2);
  argand::argmax_axis(policy, row_major(x.begin(), 2, 3), 1, row_major(found.begin(), 2));
  CHECK(found.read() == std::vector<int64_t>{1, 2});
}

TEST_ON_ALL_SYSTEMS("a bad axis or shape is refused with its values") {
  const auto policy = TestType::policy();
  const test::array<TestType, c64> x(100);
  const auto in = row_major(x.begin(), 4, 5);
  c64* const out = x.begin() + 50;
  CHECK_REFUSED(argand::reduce_axis(policy, in, 2, row_major(out, 4)), "axis 2 is not an axis of the shape (4, 5)");
  CHECK_REFUSED(argand::reduce_axis(policy, in, -1, row_major(out, 4)), "axis -1");
  CHECK_REFUSED(argand::reduce_axis(policy, in, 0, row_major(out, 4)), "(4), which is not (4, 5) without axis 0");
  CHECK_REFUSED(argand::reduce_axis(policy, in, 0, row_major(x.begin(), 5)), "overlaps");
  CHECK_REFUSED(argand::reduce_axis(policy, row_major(x.begin(), int64_t{1} << 62, 5), 0, row_major(out, 5)),
                "(4611686018427387904, 5) overflows");
  CHECK_REFUSED(argand::reduce_axis(policy, row_major(static_cast<c64*>(nullptr), 4, 5), 0, row_major(out, 5)),
                "null pointer");
}
