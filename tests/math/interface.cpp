// The types that the math functions take and give, and division in constant expressions.
#include "reference.hpp"

#include <argand/scalar.hpp>
#include <support/values.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <cmath>
#include <cstdint>

namespace {

using c64 = argand::complex<float>;
using c128 = argand::complex<double>;
using test::widen;

template <class Expected, class T> constexpr bool is(const T& /*value*/) { return std::is_same_v<T, Expected>; }

template <class T> bool is_near(const T& value, test::wide expected) {
  return std::abs(widen(value) - expected) <= 4 * test::eps<T> * std::abs(expected);
}

TEMPLATE_TEST_CASE("math returns its argument's type", "[math]", cuComplex, cuDoubleComplex, std::complex<double>,
                   cuda::std::complex<float>, c64, backwards) {
  using Z = TestType;
  using R = argand::real_t<Z>;
  const auto z = argand::complex_cast<Z>(c64(-3, 4));
  CHECK((is<Z>(argand::sqrt(z)) && widen(argand::sqrt(z)) == test::wide(1, 2)));
  CHECK((is<Z>(argand::op::exp{}(z)) && is_near(argand::op::exp{}(z), std::exp(widen(z)))));
  CHECK((is<R>(argand::op::abs{}(z)) && argand::op::abs{}(z) == 5));
  CHECK((is<R>(argand::op::arg{}(z)) && is_near(argand::op::arg{}(z), std::arg(widen(z)))));
  CHECK((is<Z>(argand::op::pow{}(z, std::uint64_t{2})) && widen(argand::pow(z, 2)) == test::wide(-7, -24)));
  CHECK((is<Z>(argand::polar<Z>(2, 1)) && is_near(argand::polar<Z>(2, 1), std::polar(2.0L, 1.0L))));
  CHECK((is<Z>(argand::cis<Z>(1.0F)) && is_near(argand::cis<Z>(1.0F), std::polar(1.0L, 1.0L))));
}

TEST_CASE("pow promotes by the table", "[math]") {
  const cuComplex z{1, 2};
  CHECK(is<cuComplex>(argand::pow(z, 0.5F)));
  CHECK(is<cuComplex>(argand::pow(2, z)));
  CHECK(is<cuDoubleComplex>(argand::pow(z, std::complex<double>(1, 1))));
  CHECK(is<cuDoubleComplex>(argand::pow(z, 0.1)));
  CHECK(is_near(argand::pow(z, 0.1), std::pow(widen(z), widen(0.1))));
  CHECK(is_near(argand::pow(2, z), std::pow(2.0L, widen(z))));
}

TEST_CASE("a real argument gives a real, and an integer a double", "[math]") {
  CHECK((is<float>(argand::sqrt(2.25F)) && argand::sqrt(2.25F) == 1.5F));
  CHECK((is<double>(argand::op::log10{}(1000)) && argand::op::log10{}(1000) == 3));
  CHECK(std::isnan(argand::sqrt(-1.0)));
  CHECK((argand::log1p(1e-20) == 1e-20 && argand::expm1(1e-20F) == 1e-20F));
  CHECK((is<int>(argand::sign(-3)) && argand::sign(-3) == -1 && argand::sign(7U) == 1 && argand::sign(0.5F) == 1));
  CHECK((std::signbit(argand::sign(-0.0)) && argand::sign(-0.0) == 0 && std::isnan(argand::sign(std::nan("")))));
  CHECK(is_near(argand::atanh(0.5), std::log(3.0L) / 2));
  CHECK((is<double>(argand::abs(-3)) && argand::abs(-3) == 3));
  CHECK(is_near(argand::arg(-2.0F), std::acos(-1.0L)));
  CHECK(is_near(argand::arg(-0.0), std::acos(-1.0L)));
  CHECK(argand::arg(2) == 0);
  CHECK(std::isnan(argand::arg(std::nan(""))));
  CHECK((is<double>(argand::pow(2, -2)) && argand::pow(2, -2) == 0.25));
  CHECK((is<double>(argand::pow(4.0F, 0.5)) && argand::pow(4.0F, 0.5) == 2));
  CHECK(argand::pow(-3.0, true) == -3);
  // As a float this exponent would be even.
  CHECK((is<float>(argand::pow(-1.0F, 16777217)) && argand::pow(-1.0F, 16777217) == -1));
}

TEST_CASE("polar and cis give an argand::complex unless a type is named", "[math]") {
  CHECK(is<c64>(argand::cis(1.0F)));
  CHECK(is<c128>(argand::op::cis{}(1)));
  CHECK(is<c64>(argand::op::polar{}(2, 1.0F)));
  CHECK(is<c128>(argand::polar(2.0F, 1.0)));
  const cuDoubleComplex converted = argand::polar(-2.0, 1.0);
  CHECK(is_near(converted, -std::polar(2.0L, 1.0L)));
  CHECK(is_near(argand::cis(-1e300), std::polar(1.0L, widen(-1e300).real())));
  // As a float this angle would be off by 0.1.
  CHECK(is_near(argand::cis<cuComplex>(1e7 + 0.1), std::polar(1.0L, widen(1e7 + 0.1).real())));
}

TEST_CASE("division is a constant expression, with the same bound", "[math]") {
  STATIC_CHECK(c64(-5, 10) / c64(3, 4) == c64(1, 2));
  STATIC_CHECK(25.0 / c128(3, 4) == c128(3, -4));
  // In the imaginary part all but the last bit of the products cancels.
  constexpr double last = 0x1p-52;
  constexpr c128 quotient = c128(1, 1 + last) / c128(1 + last, 1 + 2 * last);
  const math_test::arguments<double> at{{1, 1 + last}, {1 + last, 1 + 2 * last}};
  constexpr auto f = math_test::function::divide;
  CHECK(error_of(f, at, {quotient.real(), quotient.imag()}, reference(f, at)) <= math_test::ulp_bound);
}

TEMPLATE_TEST_CASE("a zero part of a quotient has the sign that the plain formula gives it", "[math]", c64, c128) {
  using R = argand::real_t<TestType>;
  for (const R zero : {R{0}, -R{0}}) {
    for (const R a : {R{3}, R{-3}}) {
      for (const R c : {R{7}, R{-7}}) {
        CHECK(std::signbit((TestType(a, zero) / TestType(c, 0)).imag()) == std::signbit(zero * c - a * 0));
      }
    }
  }
}

} // namespace
