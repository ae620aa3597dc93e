#include <argand/io.hpp>
#include <support/values.hpp>

#include <catch2/catch_template_test_macros.hpp>

#include <iomanip>
#include <sstream>

TEMPLATE_TEST_CASE("streams use std::complex's format", "", cuComplex, cuDoubleComplex, argand::complex<double>) {
  std::ostringstream out;
  out << std::fixed << std::setprecision(1) << std::setw(12) << TestType{1.5, -2};
  CHECK(out.str() == "  (1.5,-2.0)");

  std::istringstream in("(1.5,-2) ( 3 , 4e1 )\n(5) +6");
  for (const test::wide expected : {test::wide(1.5, -2), test::wide(3, 40), test::wide(5, 0), test::wide(6, 0)}) {
    TestType z{};
    CHECK(static_cast<bool>(in >> z));
    CHECK(test::widen(z) == expected);
  }
}

TEMPLATE_TEST_CASE("malformed input sets failbit and leaves the value", "", cuComplex, argand::complex<double>) {
  for (const char* text : {"", "i", "(1,2", "(1;2)", "(1,)", "(,2)", "1e999"}) {
    CAPTURE(text);
    std::istringstream in(text);
    TestType z{7, 8};
    in >> z;
    CHECK(in.fail());
    CHECK(test::widen(z) == test::wide(7, 8));
  }
}
