// Every function on the host. This file is built twice: for the plain processor, and with its fused multiply-add.
#include "checks.hpp"

#include <catch2/catch_template_test_macros.hpp>

namespace math_test {
namespace {

template <class R> std::vector<point<R>> on_host(function f, const std::vector<arguments<R>>& at) {
  using Z = argand::complex<R>;
  std::vector<point<R>> results;
  results.reserve(at.size());
  for (const auto& [z, w] : at) {
    const Z result = apply(f, Z(z.re, z.im), Z(w.re, w.im));
    results.push_back({result.real(), result.imag()});
  }
  return results;
}

#ifdef __FMA__
#define WHERE "on a host built with -mfma"
#else
#define WHERE "on the host"
#endif

TEMPLATE_TEST_CASE("math is within its bounds " WHERE, "[math]", float, double) { check_accuracy(on_host<TestType>); }

TEMPLATE_TEST_CASE("math follows Annex G " WHERE, "[math]", float, double) { check_special_values(on_host<TestType>); }

TEMPLATE_TEST_CASE("math gives the known values " WHERE, "[math]", float, double) {
  check_known_values(on_host<TestType>);
}

} // namespace
} // namespace math_test
