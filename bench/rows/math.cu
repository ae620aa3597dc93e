// The elementary functions through transform, on parts that are uniform in [-4, 4).
#include <harness/contenders.hpp>
#include <math/other_libraries.hpp>
#include <math/workload.hpp>

#include <cub/device/device_transform.cuh>

namespace bench {
namespace {

using math_test::function;

constexpr bool takes_two_arrays(function which) { return which == function::divide || which == function::pow; }

/// With one array, the other operand is a constant, as a real one usually is.
template <function F, class Z> struct applied {
  Z constant{3.5, -0.5}; ///< The whole exponent is 3.

  __host__ __device__ auto operator()(Z z, Z w) const {
    return math_test::apply(math_test::function_constant<F>{}, z, w);
  }
  __host__ __device__ auto operator()(Z x) const {
    return F == function::divide_real || F == function::pow_real_base ? (*this)(constant, x) : (*this)(x, constant);
  }
};

/// Calls `transform(functor, out, inputs...)` with Z as the element type.
template <function F, class Z, class Transform> void with_arrays(Transform transform) {
  const auto data = arrays_of<argand::to_cu_t<Z>>();
  const applied<F, Z> f;
  auto* const out = reinterpret_cast<decltype(f(Z{}))*>(data.out);
  if constexpr (takes_two_arrays(F)) {
    transform(f, out, reinterpret_cast<const Z*>(data.x), reinterpret_cast<const Z*>(data.y));
  } else {
    transform(f, out, reinterpret_cast<const Z*>(data.x));
  }
}

template <function F, class Z> contender library_peer(const std::string& name, index_t n) {
  return peer(versioned(name), [n](call how) {
    with_arrays<F, Z>([&](auto f, auto out, auto... in) {
      check(cub::DeviceTransform::Transform(cuda::std::make_tuple(in...), out, static_cast<int>(n),
                                            cuda::proclaim_copyable_arguments(f), how.stream));
    });
  });
}

template <function F, class R> row function_row(index_t n) {
  using Z = argand::complex<R>;
  using Out = decltype(applied<F, Z>{}(Z{}));
  const auto our = ours([n](auto policy) {
    with_arrays<F, Z>([&](auto f, auto out, auto first, auto... second) {
      argand::transform(policy, first, first + n, second..., out, f);
    });
  });
  constexpr double peer_ulps = 256;
  contender libcudacxx = library_peer<F, cuda::std::complex<R>>("cuda::std::complex", n);
  libcudacxx.is_checked =
      !is_toolkit_build || (F != function::tan && F != function::tanh); // 3.0 is far off near poles.
  return writing_row({moving<Z>(takes_two_arrays(F) ? 2 * n : n, 0).read, moving<Out>(0, n).written},
                     {our, library_peer<F, thrust::complex<R>>("thrust::complex", n), libcudacxx},
                     reinterpret_cast<const Out*>(arrays_of<cuComplex>().out), n, peer_ulps);
}

family registered("math", [](family& rows) {
  math_bench::for_each_function([&](auto constant) {
    constexpr function f = decltype(constant)::value;
    rows.add(std::string(math_test::name_of(f)), "c64", {rows.drawn.large}, function_row<f, float>);
    rows.add(std::string(math_test::name_of(f)), "c128", {rows.drawn.large}, function_row<f, double>);
  });
});

} // namespace
} // namespace bench
