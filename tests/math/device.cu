// Every function on the GPU.
#include "checks.hpp"
#include "on_device.hpp"

#include <support/gpu.hpp>

#include <catch2/catch_template_test_macros.hpp>

namespace math_test {
namespace {

TEMPLATE_TEST_CASE("math is within its bounds on the GPU", "[math][gpu]", float, double) {
  test::require_gpu();
  check_accuracy(on_device<argand::complex<TestType>>);
}

TEMPLATE_TEST_CASE("math follows Annex G on the GPU", "[math][gpu]", float, double) {
  test::require_gpu();
  check_special_values(on_device<argand::complex<TestType>>);
}

TEMPLATE_TEST_CASE("math gives the known values on the GPU", "[math][gpu]", float, double) {
  test::require_gpu();
  check_known_values(on_device<argand::complex<TestType>>);
}

} // namespace
} // namespace math_test
