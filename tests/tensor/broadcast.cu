#include "shapes.hpp"

namespace {

// Up to these sizes, or 2^21 for a plain matrix, the GPU needs no plan.
constexpr int64_t largest_small = 1 << 17;
constexpr int64_t largest_small_transpose = 1 << 19;

template <class System, class Z>
void check_product(const shape<4>& left, const shape<4>& right, const shape<4>& out, size_t offset) {
  CAPTURE_SHAPE(left);
  CAPTURE_SHAPE(right);
  CAPTURE_SHAPE(out);
  const auto policy = System::policy();
  const auto a = test::small_integers<Z>(left.span, 1);
  const auto b = test::small_integers<float>(right.span, 2);
  const test::array<System, Z> x(a, offset);
  const test::array<System, float> y(b);
  const test::array<System, Z> product(out.span, offset);
  auto expected = product.read();
  out.for_each([&](const auto& at) {
    const Z z = a[left.offset_of(at)];
    expected[out.offset_of(at)] = {z.x * b[right.offset_of(at)], z.y * b[right.offset_of(at)]};
  });
  argand::transform(policy, left.on(x.begin()), right.on(y.begin()), out.on(product.begin()), op::multiplies{});
  REQUIRE(test::same_bits(product.read(), expected));
}

} // namespace

TEST_ON_ALL_SYSTEMS("transform over random shapes, layouts and broadcasts") {
  std::mt19937 engine(11);
  for (int round = 0; round < 400; ++round) {
    auto extents = random_extents(engine, 40000);
    while (round % 5 < 3 && shape<4>(extents).span <= largest_small) {
      extents = random_extents(engine, round % 8 == 0 ? 1500000 : 250000);
    }
    // Half the rounds keep one order of axes, as broadcasts without a transpose have.
    std::mt19937* const order = round % 4 < 2 ? nullptr : &engine;
    const auto operand = [&] {
      auto own = extents;
      std::for_each(own.begin(), own.end(), [&](int64_t& extent) { extent = engine() % 4 == 0 ? 1 : extent; });
      return shape<4>(own, order);
    };
    const shape<4> left = operand();
    const shape<4> right = operand();
    (engine() % 2 == 0 ? check_product<TestType, c64>
                       : check_product<TestType, c128>)(left, right, shape<4>(extents, order), round % 3 == 0 ? 8 : 0);
  }
}

TEST_ON_ALL_SYSTEMS("a large matrix by a row and by a column, with padded rows, and a large strided vector") {
  const shape<4> matrix({1, 1, 1501, 1403});
  check_product<TestType, c64>(matrix, shape<4>({1, 1, 1, 1403}), matrix, 0);
  check_product<TestType, c64>(matrix, shape<4>({1, 1, 1501, 1}), matrix, 4);
  shape<4> padded = matrix;
  padded.strides[2] = 1406;
  padded.span = int64_t{1501} * 1406;
  check_product<TestType, c64>(padded, matrix, matrix, 0);
  check_product<TestType, c64>(matrix, matrix, padded, 0);
  const shape<4> vector({1, 1, 1, matrix.span});
  shape<4> every_other = vector;
  every_other.strides[3] = 2;
  every_other.span *= 2;
  check_product<TestType, c64>(every_other, vector, vector, 0);
}

#ifdef __CUDACC__
TEST_CASE("a broadcast of more than the cache holds, whose input is read ahead") {
  test::require_gpu();
  const shape<4> matrix({1, 1, 5301, 1003});
  check_product<test::device, c64>(matrix, shape<4>({1, 1, 1, 1003}), matrix, 4);
  check_product<test::device, c128>(shape<4>({1, 1, 5301, 1}), matrix, matrix, 0);
}
#endif

TEST_ON_ALL_SYSTEMS("a transpose of either input or both, with sides around those of a tile") {
  std::mt19937 engine(3);
  for (const int64_t rows : {3, 16, 45, 64, 129, 1003}) {
    for (const int64_t columns : {2, 7, 32, 100, 257, 777}) {
      const shape<4> out({1, largest_small_transpose / (rows * columns) + 2, rows, columns});
      shape<4> across = out;
      across.strides = {1, rows * columns, 1, rows};
      const auto which = engine() % 3;
      (engine() % 2 == 0 ? check_product<TestType, c64> : check_product<TestType, c128>)(which == 0 ? out : across,
                                                                                         which == 1 ? out : across, out,
                                                                                         engine() % 2 * 8);
    }
  }
}

TEST_ON_ALL_SYSTEMS("a change from column-major to row-major, where the first or the last axis is short") {
  std::mt19937 engine(4);
  for (const int64_t first : {2, 3, 7, 10, 16, 17, 301}) {
    for (const int64_t last : {2, 3, 5, 12, 16, 39, 1003}) {
      const int64_t split = static_cast<int64_t>(engine() % 3) + 1;
      const int64_t middle = (engine() % 3 == 0 ? 1 << 20 : largest_small_transpose) / (first * split * last) + 3;
      const shape<4> out({first, split, middle, last});
      shape<4> reversed = out;
      reversed.strides = {1, first, first * split, first * split * middle};
      const auto which = engine() % 3;
      (engine() % 2 == 0 ? check_product<TestType, c64> : check_product<TestType, c128>)(which == 0 ? out : reversed,
                                                                                         which == 1 ? out : reversed,
                                                                                         out, engine() % 2 * 8);
    }
  }
}

TEST_ON_ALL_SYSTEMS("crop, pad, transpose and broadcast are one call each") {
  const auto policy = TestType::policy();
  const test::array<TestType, float> matrix({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  const test::array<TestType, float> out(std::vector<float>(12));

  const auto two_by_two = [&](float* corner) {
    return strided<float, 2>(corner, {cuda::std::dextents<int64_t, 2>(2, 2), shape<2>::index{4, 1}});
  };
  argand::copy(policy, two_by_two(matrix.begin() + 5), two_by_two(out.begin() + 2));
  CHECK(out.read() == std::vector<float>{0, 0, 6, 7, 0, 0, 10, 11, 0, 0, 0, 0});

  using extents = cuda::std::extents<int, 4, HAS_STATIC_MDSPANS ? 3 : cuda::std::dynamic_extent>;
  const cuda::std::mdspan<const float, extents, cuda::std::layout_left> transposed(matrix.begin(), 4, 3);
  argand::transform(policy, transposed, row_major(out.begin(), 4, 3), op::negate{});
  CHECK(out.read() == std::vector<float>{-1, -5, -9, -2, -6, -10, -3, -7, -11, -4, -8, -12});

  const auto whole = row_major(out.begin(), 4, 3);
  argand::transform(policy, row_major(matrix.begin(), 4, 1), row_major(matrix.begin(), 3), whole, whole, op::fma{});
  CHECK(out.read() == std::vector<float>{0, -3, -6, 0, -2, -4, 0, -1, -2, 0, 0, 0});

  // The halves of a matrix interleave in memory, and share none of it.
  argand::copy(policy, two_by_two(matrix.begin()), two_by_two(matrix.begin() + 2));
  CHECK(matrix.read() == std::vector<float>{1, 2, 1, 2, 5, 6, 5, 6, 9, 10, 11, 12});
  CHECK_REFUSED(argand::copy(policy, two_by_two(matrix.begin()), two_by_two(matrix.begin() + 5)), "overlaps");
  CHECK_REFUSED(argand::copy(policy, transposed, row_major(matrix.begin(), 4, 3)), "overlaps");
  CHECK_REFUSED(argand::copy(policy, row_major(out.begin(), 3), whole), "overlaps");
  CHECK_REFUSED(argand::copy(policy, row_major(matrix.begin(), 4), whole),
                "the shape (4) does not broadcast to (4, 3)");
  argand::copy(policy, row_major(matrix.begin(), 1, 3), row_major(static_cast<float*>(nullptr), 0, 3));
}

namespace {

/// Every second element, from the third on.
struct layout_from_third {
  template <class Extents> struct mapping : cuda::std::layout_right::mapping<Extents> {
    using layout_type = layout_from_third;
    using cuda::std::layout_right::mapping<Extents>::mapping;
    __host__ __device__ constexpr int64_t operator()(int64_t i) const { return 2 + 2 * i; }
    __host__ __device__ constexpr int64_t stride(size_t /*axis*/) const { return 2; }
  };
};

} // namespace

TEST_ON_ALL_SYSTEMS("an mdspan's first element is where its mapping puts it") {
  const auto policy = TestType::policy();
  using from_third = cuda::std::mdspan<float, cuda::std::dextents<int64_t, 1>, layout_from_third>;
  const test::array<TestType, float> x({0, 1, 2, 3, 4});
  const test::array<TestType, float> out(2);
  argand::copy(policy, from_third(x.begin(), 2), row_major(out.begin(), 2));
  CHECK(out.read() == std::vector<float>{2, 4});
  argand::transform(policy, row_major(out.begin(), 2), from_third(x.begin(), 2), op::negate{});
  CHECK(x.read() == std::vector<float>{0, 1, -2, 3, -4});
}
