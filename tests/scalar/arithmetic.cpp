#include <argand/operators.hpp>
#include <argand/scalar.hpp>
#include <support/values.hpp>

#include <catch2/catch_template_test_macros.hpp>

#ifndef BUILD_NAME
#define BUILD_NAME ""
#endif

namespace op = argand::op;
using test::wide;
using test::widen;

TEMPLATE_TEST_CASE("the operators give the textbook values" BUILD_NAME, "", cuComplex, cuDoubleComplex) {
  const TestType z{1, 2};
  CHECK(widen(z * TestType{3, 4}) == wide(-5, 10));
  CHECK(widen(TestType{-5, 10} / z) == wide(3, 4));
  CHECK(widen(z + 1) == wide(2, 2));
  CHECK(widen(1 - z) == wide(0, -2));
  CHECK(widen(z * 2) == wide(2, 4));
  CHECK(widen(z * std::size_t{2}) == wide(2, 4));
  CHECK(widen(0.5 * z) == wide(0.5, 1));
  CHECK(widen(5 / z) == wide(1, -2));
  CHECK(widen(z / 2) == wide(0.5, 1));
  CHECK(widen(-z) == wide(-1, -2));
  CHECK((+z == z && z != -z && TestType{3, 0} == 3 && 1 != z));
  STATIC_CHECK(std::is_same_v<decltype(z * 0.5), TestType>);

  TestType w = z;
  w *= w;
  CHECK(widen(w) == wide(-3, 4));
  w += 1;
  w -= z;
  w /= 2;
  CHECK(widen(w) == wide(-1.5, 1));
}

TEST_CASE("the precisions mix in double" BUILD_NAME) {
  cuComplex single{1, 2};
  const cuDoubleComplex fine{1e-10, 0};
  CHECK((single + fine).x == 1 + 1e-10);
  CHECK((fine - single).x == 1e-10 - 1);
  CHECK((single != cuDoubleComplex{1 + 1e-10, 2}));
  single *= cuDoubleComplex{3, 4};
  CHECK(widen(single) == wide(-5, 10));
}

TEMPLATE_TEST_CASE("products commute, and z * conj(z) is real" BUILD_NAME, "", cuComplex, cuDoubleComplex) {
  auto values = test::random_values<TestType>(2000);
  values[0] = argand::complex_cast<TestType>(std::complex<float>(0.1F, 0.3F));
  int faults = 0;
  for (std::size_t i = 0; i + 1 < values.size(); ++i) {
    const TestType a = values[i];
    const TestType b = values[i + 1];
    const TestType square = a * argand::conj(a);
    const bool close =
        std::abs(widen(a * b) - widen(a) * widen(b)) <= 1.2L * test::eps<TestType> * std::abs(widen(a) * widen(b));
    faults += close && a * b == b * a && square.y == 0 && square.x == argand::norm(a) ? 0 : 1;
  }
  CHECK(faults == 0);
}

TEMPLATE_TEST_CASE("the parts of a complex value" BUILD_NAME, "", cuComplex, std::complex<double>, backwards) {
  using R = argand::real_t<TestType>;
  const auto make = argand::complex_traits<TestType>::make;
  const R inf = std::numeric_limits<R>::infinity();
  const R nan = std::numeric_limits<R>::quiet_NaN();
  const TestType z = make(3, 4);
  CHECK((argand::real(z) == 3 && argand::imag(z) == 4 && argand::norm(z) == 25));
  CHECK(widen(argand::conj(z)) == wide(3, -4));
  CHECK(widen(argand::swap_parts(z)) == wide(4, 3));
  CHECK(widen(argand::fma(z, make(1, 2), make(1, 1))) == wide(-4, 11));
  CHECK(widen(argand::fma(2, z, 1)) == wide(7, 8));
  CHECK(widen(argand::fma(R{2}, R{3}, z)) == wide(9, 4));
  CHECK(widen(argand::proj(z)) == wide(3, 4));
  CHECK(test::same_bits(argand::proj(make(nan, -inf)), make(inf, -R{0})));
  CHECK((argand::isfinite(z) && !argand::isnan(z) && !argand::isinf(z)));
  CHECK((argand::isnan(make(1, nan)) && argand::isinf(make(nan, -inf)) && !argand::isfinite(make(1, inf))));
}

TEST_CASE("the parts of a real" BUILD_NAME) {
  CHECK((argand::real(2.5F) == 2.5F && argand::imag(2.5) == 0 && argand::conj(-3) == -3 && argand::norm(-3) == 9));
  CHECK(argand::fma(2.0F, 3, 1) == 7);
  CHECK(argand::proj(-std::numeric_limits<double>::infinity()) > 0);
  CHECK((argand::isfinite(3) && argand::isnan(std::nan(""))));
}

TEST_CASE("the functors promote by the table" BUILD_NAME) {
  const cuComplex z{1, 2};
  STATIC_CHECK(std::is_same_v<decltype(op::plus{}(z, 1.0)), cuDoubleComplex>);
  STATIC_CHECK(std::is_same_v<decltype(op::multiplies{}(short{2}, short{3})), short>);
  CHECK(op::minus{}(std::complex<float>(1, 1), z) == std::complex<float>(0, -1));
  CHECK(widen(op::conj_multiplies{}(z, backwards{4, 3})) == wide(11, -2));
  CHECK(widen(op::divides{}(z, 2)) == wide(0.5, 1));
  CHECK(widen(op::divides_or_zero{}(z, cuComplex{})) == wide(0, 0));
  CHECK(widen(op::divides_or_zero{}(z, z)) == wide(1, 0));
  CHECK(op::divides_or_zero{}(7, 0) == 0);
  CHECK(widen(op::negate{}(z)) == wide(-1, -2));
  CHECK((op::equal_to{}(z, std::complex<double>(1, 2)) && op::not_equal_to{}(z, 1)));
}

TEMPLATE_TEST_CASE("less_abs is right for close, huge and tiny moduli" BUILD_NAME, "", cuComplex, cuDoubleComplex) {
  using R = argand::real_t<TestType>;
  using limits = std::numeric_limits<R>;
  const op::less_abs less;
  for (const R unit : {R{1}, limits::denorm_min(), limits::min(), std::ldexp(R{1}, limits::max_exponent - 3)}) {
    CAPTURE(unit);
    CHECK(less(TestType{3, 3} * unit, TestType{0, -5} * unit));
    CHECK(!less(TestType{0, -5} * unit, TestType{3, 3} * unit));
    CHECK(!less(TestType{3, 4} * unit, TestType{5, 0} * unit));
    CHECK(!less(TestType{5, 0} * unit, TestType{3, 4} * unit));
    CHECK(less(TestType{}, TestType{unit, 0}));
  }
  CHECK(less(TestType{1, 0}, TestType{1, limits::epsilon()}));
  CHECK(less(TestType{limits::max(), limits::max()}, TestType{limits::quiet_NaN(), limits::infinity()}));
  CHECK((!less(TestType{1, 0}, TestType{limits::quiet_NaN(), 0}) &&
         !less(TestType{limits::quiet_NaN(), 0}, TestType{1, 0})));
  CHECK((less(2, -3.5) && less(5, std::numeric_limits<int>::min())));
}
