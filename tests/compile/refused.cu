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

#include <cuda_fp16.h>
#include <thrust/device_ptr.h>

#include <list>

struct on_host {
  cuComplex operator()(cuComplex z) const { return z; }
  cuComplex operator()(cuComplex a, cuComplex /*b*/) const { return a; }
};

namespace reducer = argand::reducer;

template <class Added> struct host_reducer {
  __host__ __device__ static float identity() { return 0; }
  static Added add(float state, float x);
  __host__ __device__ static float merge(float a, float /*b*/) { return a; }
  __host__ __device__ static float finish(float state) { return state; }
};

struct foreign_complex {
  [[nodiscard]] __half imag() const;
  foreign_complex operator+(foreign_complex other) const;
};

template <class T, int Rank> using shaped = cuda::std::mdspan<T, cuda::std::dextents<int, Rank>>;

void refused(cuComplex* z, float* x, std::vector<cuComplex>& v, const std::list<float>& list,
             shaped<cuComplex, 2> matrix, std::pair<float, float>* pairs,
             thrust::zip_iterator<thrust::tuple<float*, float*>> zip, __half* halves, __half2* half_pairs,
             foreign_complex* foreign) {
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
#elif defined(A_CONTAINER)
  argand::reduce(thrust::host, v);
#elif defined(A_CONTAINER_ALONE)
  argand::nrm2(v);
#elif defined(A_COUNT)
  argand::scale(thrust::host, z, 4, 2);
#elif defined(ALPHA_FIRST)
  argand::axpy(thrust::host, 2, z, z + 4, z);
#elif defined(POLICY_LAST)
  argand::fill(v.begin(), v.end(), 0, thrust::host);
#elif defined(NO_INIT)
  argand::transform_reduce(thrust::host, z, z + 4, argand::op::norm{});
#elif defined(NO_RESULT)
  argand::reduce_into(thrust::host, z, z + 4);
#elif defined(SUM_OF_MDSPAN)
  argand::inclusive_scan(thrust::host, matrix, matrix);
#elif defined(AXIS_OF_POINTER)
  argand::reduce_axis(thrust::host, z, 0, z);
#elif defined(VIEW_WITHOUT_POLICY)
  argand::reduce(argand::view(z, 4));
#elif defined(LAZY_OUTPUT)
  argand::copy(thrust::host, matrix, argand::view(matrix) * 2);
#elif defined(PADDED_OUTPUT)
  argand::fill(thrust::host, argand::view(matrix).pad(0, 1, 1), 0);
#elif defined(REAL_INDICES)
  argand::reduce(thrust::host, argand::view(z, 4).take(0, argand::iota(2) * 0.5));
#elif defined(COMPLEX_VIEW_TO_REAL)
  argand::copy(thrust::host, argand::view(z, 2), argand::view(&z->x, 2));
#elif defined(VIEW_OF_DEVICE_PTR)
  argand::reduce(thrust::host, 2 * argand::view(thrust::device_pointer_cast(z), 4));
#elif defined(VIEW_AS_COEFFICIENT)
  argand::scale(thrust::host, matrix, argand::view(matrix));
#elif defined(TOO_FEW_OUTPUTS)
  argand::reduce_into(thrust::host, x, x + 4, zip, reducer::each{reducer::sum{}, reducer::min{}, reducer::max{}});
#elif defined(TOO_FEW_REDUCERS)
  argand::reduce(thrust::host, zip, zip + 4, reducer::each{reducer::sum{}});
#elif defined(NARROW_INDEX_OF_REDUCER)
  argand::reduce_axis(thrust::host, matrix, 0, argand::view(x, 4), reducer::argmax{});
#elif defined(ADD_IN_PLACE)
  argand::reduce(thrust::host, x, x + 4, host_reducer<void>{});
#elif defined(HOST_REDUCER)
  argand::reduce(thrust::device, x, x + 4, host_reducer<float>{});
#elif defined(HOST_THEN)
  argand::reduce(thrust::device, z, z + 4, reducer::sum{}.then(on_host{}));
#elif defined(COMPLEX_INTO_REALS)
  argand::copy(thrust::host, z, z + 4, x);
#elif defined(CONST_OUTPUT)
  argand::fill(thrust::host, v.cbegin(), v.cend(), 0);
#elif defined(CHANGING_FUNCTOR)
  argand::transform(thrust::host, z, z + 4, z, [](cuComplex& w) { return w; });
#elif defined(WRONG_ARITY)
  const float sum = argand::transform_reduce(thrust::host, z, z + 4, argand::op::plus{}, 0);
#elif defined(A_LIST)
  argand::reduce(list.begin(), list.end());
#elif defined(HALVES_FROM_ZERO)
  argand::reduce(thrust::host, halves, halves + 4, 0);
#elif defined(SUM_IN_HALVES)
  argand::reduce(thrust::host, halves, halves + 4);
#elif defined(SCAN_OF_HALF_PAIRS)
  argand::inclusive_scan(thrust::host, half_pairs, half_pairs + 4, half_pairs);
#elif defined(SCAN_OF_COMPLEX_HALVES)
  argand::inclusive_scan(thrust::host, foreign, foreign + 4, foreign);
#elif defined(DOT_OF_HALVES)
  argand::dot(thrust::host, halves, halves + 4, halves);
#elif defined(COMPLEX_INTO_REALS_ON_DEVICE)
  argand::transform(thrust::device, z, z + 4, x, argand::op::conj{});
#elif defined(WRONG_ARITY_ON_DEVICE)
  argand::transform(thrust::device, z, z + 4, z, argand::op::plus{});
#elif defined(STD_PAIRS_ON_DEVICE)
  argand::reduce(thrust::device, pairs, pairs + 4);
#elif defined(HIDDEN_HALF)
  argand::transform_reduce(thrust::device, halves, halves + 4, [] __device__(__half h) { return h; }, 0);
#endif
}
#endif

#ifdef UNRELATED
#include <argand/operators.hpp>

struct qubit {};
auto typo() { return qubit{} * 2; }
#endif
