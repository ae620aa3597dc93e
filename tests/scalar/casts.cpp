#include <argand/scalar.hpp>
#include <support/values.hpp>

#include <catch2/catch_template_test_macros.hpp>
#include <thrust/complex.h>
#include <thrust/device_ptr.h>

#include <sstream>

namespace {

template <class... To, class From> bool all_casts_keep(const From& z) {
  return ((test::widen(argand::complex_cast<To>(z)) == test::widen(z)) && ...);
}

} // namespace

TEMPLATE_TEST_CASE("complex_cast joins every pair of families", "", cuComplex, cuDoubleComplex, std::complex<float>,
                   cuda::std::complex<double>, thrust::complex<float>, argand::complex<double>, backwards, float, int) {
  const TestType z = test::small_integers<TestType>(4).back();
  CHECK(all_casts_keep<cuComplex, cuDoubleComplex, std::complex<double>, cuda::std::complex<float>,
                       thrust::complex<double>, argand::complex<float>, backwards>(z));
}

TEST_CASE("complex_cast puts each part in its place") {
  const auto z = argand::complex_cast<backwards>(std::complex<double>(0.1, 2));
  CHECK(z.re == 0.1F);
  CHECK(z.im == 2);
}

TEST_CASE("pointer_cast keeps the address and const") {
  alignas(16) const std::complex<double> values[2]{};
  const auto* cast = argand::pointer_cast<cuDoubleComplex>(values);
  STATIC_CHECK(std::is_same_v<decltype(argand::pointer_cast<cuDoubleComplex>(values)), const cuDoubleComplex*>);
  CHECK(static_cast<const void*>(cast) == values);

  const auto wrapped = argand::pointer_cast<thrust::complex<double>>(thrust::device_ptr<const cuDoubleComplex>(cast));
  STATIC_CHECK(std::is_same_v<decltype(wrapped), const thrust::device_ptr<const thrust::complex<double>>>);
  CHECK(static_cast<const void*>(wrapped.get()) == values);
  CHECK(argand::pointer_cast<cuComplex>(static_cast<std::complex<float>*>(nullptr)) == nullptr);
}

TEST_CASE("pointer_cast refuses too weak an alignment, with the address and the need") {
  alignas(16) double parts[3]{};
  auto* weak = argand::pointer_cast<std::complex<double>>(parts + 1);
  std::ostringstream address;
  address << static_cast<const void*>(weak);
  CHECK_THROWS_AS(argand::pointer_cast<cuDoubleComplex>(weak), std::invalid_argument);
  CHECK_THROWS_WITH(argand::pointer_cast<cuDoubleComplex>(weak),
                    test::ContainsSubstring(address.str()) && test::ContainsSubstring("16 bytes"));
}
