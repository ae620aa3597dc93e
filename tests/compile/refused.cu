// Each block must fail to compile, with the message that CMakeLists.txt gives for it.
#if defined(FOREIGN_OPERATOR_FIRST) || defined(FOREIGN_OPERATOR_LAST)
#include <cuComplex.h>
#ifdef FOREIGN_OPERATOR_LAST
#include <argand/operators.hpp>
#endif
inline float2 operator*(float2 a, float2 b) { return {a.x * b.x, a.y * b.y}; }
#ifdef FOREIGN_OPERATOR_FIRST
#include <argand/operators.hpp>
#endif
float2 product(float2 a, float2 b) { return a * b; }
#endif

#ifdef SCALAR
#include <argand/operators.hpp>
#include <argand/scalar.hpp>

#include <thrust/complex.h>

struct backwards {
  float im;
  float re;
};
template <> struct argand::complex_traits<backwards> : argand::complex_members<&backwards::re, &backwards::im> {};

auto refused(cuComplex* z) {
#if defined(LONG_DOUBLE)
  return argand::promote_t<cuComplex, long double>{};
#elif defined(COMPLEX_LONG_DOUBLE)
  return argand::conj(std::complex<long double>{});
#elif defined(COMPLEX_TO_REAL)
  return argand::complex_cast<float>(*z);
#elif defined(OTHER_PRECISION)
  return argand::pointer_cast<cuDoubleComplex>(z);
#elif defined(OTHER_LAYOUT)
  return argand::pointer_cast<backwards>(z);
#elif defined(THRUST_PRODUCT)
  // With an older Thrust the product compiles, and must then be argand's.
  const auto product = argand::complex<float>(*z) * thrust::complex<float>{};
  static_assert(!std::is_same_v<decltype(product), const argand::complex<float>>, "not ambiguous, and right");
#elif defined(THRUST_COMPARISON)
  return *z == thrust::complex<float>{};
#endif
}
#endif

#ifdef ALGORITHMS
#include <argand/algorithm.hpp>

#include <thrust/device_ptr.h>

struct on_host {
  cuComplex operator()(cuComplex z) const { return z; }
  cuComplex operator()(cuComplex a, cuComplex /*b*/) const { return a; }
};

void refused(cuComplex* z, float* x) {
#if defined(NO_POLICY)
  argand::reduce(z, z + 4);
#elif defined(HOST_COMPILER)
  argand::reduce(thrust::device, z, z + 4);
#elif defined(HOST_POLICY)
  argand::reduce(thrust::host, thrust::device_pointer_cast(z), thrust::device_pointer_cast(z + 4));
#elif defined(COMPLEX_COEFFICIENT)
  argand::scale(thrust::host, x, x + 4, *z);
#elif defined(NARROW_INDEX)
  argand::max_element_into(thrust::host, z, z + 4, x);
#elif defined(REALS_INTO_INTEGERS)
  int bins[4]{};
  argand::scatter_add(thrust::host, x, x + 2, bins, bins + 2, bins + 4);
#elif defined(EXACT_PRODUCT)
  argand::reduce(thrust::host, z, z + 4, 1, argand::op::multiplies{}, argand::exact);
#elif defined(HOST_FUNCTOR)
  argand::transform(thrust::device, z, z + 4, z, on_host{});
#elif defined(HOST_OPERATOR)
  argand::reduce(thrust::device, z, z + 4, *z, on_host{});
#elif defined(FUNCTION_POINTER)
  argand::transform(thrust::device, z, z + 4, z, cuConjf);
#elif defined(HIDDEN_RESULT)
  argand::transform_reduce(thrust::device, z, z + 4, [] __device__(cuComplex w) { return w.x; }, 0, argand::op::plus{});
#endif
}
#endif
