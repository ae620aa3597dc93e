#include <argand/scalar.hpp>
#include <support/values.hpp>

#include <catch2/catch_template_test_macros.hpp>
#include <thrust/complex.h>

#include <numeric>

using c64 = argand::complex<float>;
using c128 = argand::complex<double>;
using test::wide;
using test::widen;

TEMPLATE_TEST_CASE("complex is a trivial type with cuComplex's layout", "", c64, c128) {
  using native = argand::to_cu_t<TestType>;
  STATIC_CHECK(sizeof(TestType) == sizeof(native));
  STATIC_CHECK(alignof(TestType) == alignof(native));
  STATIC_CHECK(std::is_trivially_copyable_v<TestType>);
  STATIC_CHECK(std::is_trivially_default_constructible_v<TestType>);
  STATIC_CHECK(std::is_standard_layout_v<TestType>);
  STATIC_CHECK(TestType(1, 2) * TestType(3, 4) + 1 == TestType(-4, 10));
  STATIC_CHECK(TestType(-5, 10) / TestType(1, 2) == TestType(3, 4));
  const TestType z(1, 2);
  native bytes{};
  std::memcpy(&bytes, &z, sizeof z);
  CHECK(widen(bytes) == wide(1, 2));
}

TEST_CASE("complex has std::complex's interface") {
  c64 z(1, 2);
  z.re() += 1;
  z.imag(z.im() * 2);
  CHECK(widen(z) == wide(2, 4));
  z *= z;
  z -= 1;
  z /= 2.0;
  z += c128(0.5, 0);
  CHECK(widen(z) == wide(-6, 8));
  CHECK(widen(1 - z) == wide(7, -8));
  CHECK(widen(-z * std::size_t{2}) == wide(12, -16));
  CHECK(z != -6);
  z = 3;
  CHECK(3 == z);
  STATIC_CHECK(std::is_same_v<decltype(z * 2.0), c128>);
  STATIC_CHECK(std::is_same_v<decltype(z * 2), c64>);
  STATIC_CHECK(std::is_same_v<c64::value_type, float>);
}

TEMPLATE_TEST_CASE("complex converts implicitly just where nothing is lost", "", cuComplex, std::complex<float>,
                   cuda::std::complex<float>, thrust::complex<float>, backwards) {
  using wider = argand::promote_t<TestType, double>;
  STATIC_CHECK(std::is_convertible_v<TestType, c128>);
  STATIC_CHECK(std::is_convertible_v<c64, wider>);
  STATIC_CHECK(!std::is_convertible_v<wider, c64>);
  STATIC_CHECK(!std::is_convertible_v<c128, TestType>);
  const TestType other = c64(1, 2);
  const c128 back = other;
  CHECK(widen(other) == wide(1, 2));
  CHECK(widen(back) == wide(1, 2));
  CHECK(widen(static_cast<c64>(static_cast<wider>(back))) == wide(1, 2));
  if constexpr (!std::is_same_v<TestType, thrust::complex<float>>) {
    CHECK(widen(back * other) == wide(-3, 4));
    CHECK((other == back && back + other == other + back));
  }
}

TEST_CASE("unqualified calls find complex's math, and no algorithm of argand's") {
  std::vector<c128> values(3);
  std::vector<c128> copied(3);
  fill(values.begin(), values.end(), c128(3, 4));
  copy(values.begin(), values.end(), copied.begin());
  transform(copied.begin(), copied.end(), copied.begin(), [](c128 z) { return conj(z) * norm(z); });
  CHECK(widen(reduce(copied.begin(), copied.end())) == wide(225, -300));
  CHECK(widen(inner_product(values.begin(), values.end(), values.begin(), c128{})) == wide(-21, 72));
}
