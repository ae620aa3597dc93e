#include "access.hpp"

#include <thrust/complex.h>
#include <thrust/fill.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

namespace {

using test::first_wrong;
using test::wide;
using test::widen;

template <class Z> struct index_and_square {
  __host__ __device__ Z operator()(int i) const { return Z{1, 0} * i + Z{0, 1} * (i * i); }
};

} // namespace

TEST_EVERY_ACCESS("thrust::sequence") {
  TestType::require();
  using Z = typename TestType::value_type;
  using R = argand::real_t<Z>;
  const TestType psi(std::vector<Z>(32));
  const auto is_line = [&](wide init, wide step) {
    return first_wrong(psi.read(), [&](std::size_t i) { return init + step * wide(i); }, 16 * test::eps<Z>) == -1;
  };
  THRUST_CALL(sequence, psi.begin(), psi.end(), Z{0, R(0.1)}, Z{R(0.2), R(0.2)});
  CHECK(is_line({0, 0.1L}, {0.2L, 0.2L}));
  THRUST_CALL(sequence, psi.begin(), psi.end());
  CHECK(is_line(0, 1));
  THRUST_CALL(sequence, psi.begin(), psi.end(), thrust::complex<double>(0, 0.1), thrust::complex<double>(0.2, 0.2));
  CHECK(is_line({0, 0.1L}, {0.2L, 0.2L}));
  THRUST_CALL(sequence, psi.begin(), psi.end(), Z{2, 3});
  CHECK(is_line({2, 3}, 1));
  THRUST_CALL(sequence, psi.begin(), psi.end(), 1.0, 0.5);
  CHECK(is_line(1, 0.5));
}

TEST_EVERY_ACCESS("thrust::fill, tabulate and transform") {
  TestType::require();
  using Z = typename TestType::value_type;
  using thrust::placeholders::_1;
  using thrust::placeholders::_2;
  const auto values = test::small_integers<Z>(100);
  const TestType x(values);
  const TestType y(values);
  THRUST_CALL(tabulate, y.begin(), y.end(), index_and_square<Z>{});
  CHECK(first_wrong(y.read(), [](std::size_t i) { return wide(i, i * i); }) == -1);
  THRUST_CALL(fill, y.begin(), y.end(), Z{1, 2});
  THRUST_CALL(transform, x.begin(), x.end(), y.begin(), y.begin(), thrust::multiplies<Z>{});
  CHECK(first_wrong(y.read(), [&](std::size_t i) { return widen(values[i]) * wide(1, 2); }) == -1);
  THRUST_CALL(transform, x.begin(), x.end(), y.begin(), y.begin(), _1 * Z{0, 1} - _2 / 2 + 1);
  CHECK(first_wrong(y.read(), [&](std::size_t i) { return widen(values[i]) * wide(-0.5, 0) + wide(1); }) == -1);
}

TEST_CASE("the elements of a device_vector take the operators") {
  test::require_gpu();
  thrust::device_vector<cuComplex> v(std::vector<cuComplex>{{1, 2}, {3, 4}});
  CHECK(widen(v[0] * v[1]) == wide(-5, 10));
  CHECK(widen(2 * v[0] - v[1] / 2.0) == wide(0.5, 2));
  CHECK((v[0] != v[1] && -v[0] == cuDoubleComplex{-1, -2}));
  v[0] *= v[1];
  v[0] += 1;
  v[0] /= 4.0;
  const thrust::device_vector<float> two(1, 2);
  v[0] *= two[0];
  v[0] -= cuDoubleComplex{1, 1};
  CHECK(widen(cuComplex(v[0])) == wide(-3, 4));
}
