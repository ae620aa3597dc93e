// Rows for the math functions, through transform.
#include "other_libraries.hpp"
#include "workload.hpp"
#include <math/on_device.hpp>
#include <math/reference.hpp>

#include <harness.hpp>

#include <argand/algorithm.hpp>

#include <cub/device/device_transform.cuh>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

namespace math_bench {
namespace {

using bench::check;
using bench::index_t;

/// Which of z and w come from arrays. The other is a constant, as a real operand usually is.
enum class varying : unsigned char { z, w, both };

constexpr varying usual_operands(function f) {
  if (f == function::divide || f == function::pow) {
    return varying::both;
  }
  return f == function::divide_real || f == function::pow_real_base ? varying::w : varying::z;
}

template <function F, varying Varying, class Z> struct call {
  Z constant{3.5, -0.5}; ///< The whole exponent is 3.

  __host__ __device__ auto operator()(Z z, Z w) const {
    return math_test::apply(math_test::function_constant<F>{}, z, w);
  }
  __host__ __device__ auto operator()(Z x) const {
    return Varying == varying::z ? (*this)(x, constant) : (*this)(constant, x);
  }
};

template <class Z> struct operand_at {
  range of;
  unsigned operand;
  __host__ __device__ Z operator()(index_t i) const { return value_at<Z>(of, static_cast<std::uint64_t>(i), operand); }
};

/// Room for the most elements of any type: 0 and 1 are the inputs, and 2 is the output.
void* room(std::size_t which) {
  constexpr auto count = static_cast<std::size_t>(bench::most_elements);
  static const auto memory = math_test::device_array<cuDoubleComplex>(3 * count);
  return memory.get() + which * count;
}

template <class T> T* buffer(std::size_t which) { return static_cast<T*>(room(which)); }

/// Runs `transform(functor, out, inputs...)` with Z as the element type.
template <function F, varying Varying, class Z, class Transform> void run(Transform transform) {
  const call<F, Varying, Z> f;
  const Z* const first = buffer<Z>(0);
  auto* const out = buffer<decltype(f(Z{}))>(2);
  if constexpr (Varying == varying::both) {
    transform(f, out, first, static_cast<const Z*>(buffer<Z>(1)));
  } else {
    transform(f, out, first);
  }
}

/// Whether elements from all over the output are within the bound.
template <class Z, class Out> bool is_output_right(function f, varying operands, Z constant, index_t n) {
  const auto read = [](const auto* on_device) {
    std::decay_t<decltype(*on_device)> value{};
    check(cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost));
    return Z(value);
  };
  for (index_t i = n - 1; i >= 0; i -= n / 256 + 1) {
    const Z first = read(buffer<Z>(0) + i);
    const Z z = operands == varying::w ? constant : first;
    Z w = operands == varying::w ? first : constant;
    if (operands == varying::both) {
      w = read(buffer<Z>(1) + i);
    }
    if (f == function::pow_int) {
      w = std::trunc(w.real());
    }
    const Z result = read(buffer<Out>(2) + i);
    const math_test::arguments<typename Z::value_type> at{{z.real(), z.imag()}, {w.real(), w.imag()}};
    if (error_of(f, at, {result.real(), result.imag()}, reference(f, at)) > math_test::ulp_bound) {
      return false;
    }
  }
  return true;
}

template <function F, varying Varying, class R> bench::row make_row(range r, index_t n) {
  using Z = argand::complex<R>;
  using Out = decltype(call<F, Varying, Z>{}(Z{}));
  constexpr unsigned inputs = Varying == varying::both ? 2 : 1;
  for (unsigned operand = 0; operand < inputs; ++operand) {
    argand::tabulate(thrust::device, buffer<Z>(operand), buffer<Z>(operand) + n, operand_at<Z>{r, operand});
  }
  const auto ours = [n] {
    run<F, Varying, Z>([n](auto f, auto out, auto first, auto... second) {
      argand::transform(thrust::device, first, first + n, second..., out, f);
    });
  };
  const auto with_thrust = [n] {
    run<F, Varying, thrust::complex<R>>([n](auto f, auto out, auto first, auto... second) {
      thrust::transform(thrust::device, first, first + n, second..., out, f);
    });
  };
  const auto with_cub = [n] {
    run<F, Varying, cuda::std::complex<R>>([n](auto f, auto out, auto... in) {
      check(cub::DeviceTransform::Transform(cuda::std::make_tuple(in...), out, n, f));
      bench::wait();
    });
  };
  return {static_cast<double>(n) * (inputs * sizeof(Z) + sizeof(Out)),
          {{"argand", ours}, {"thrust::complex", with_thrust}, {"cuda::std::complex", with_cub}},
          [=] {
            check(cudaMemset(buffer<Out>(2), -1, static_cast<std::size_t>(n) * sizeof(Out)));
            ours();
            return is_output_right<Z, Out>(F, Varying, call<F, Varying, Z>{}.constant, n);
          }};
}

template <function F, varying Varying, class R> void add(const std::string& name) {
  for (const range r : all_ranges) {
    bench::add_rows(name + " " + name_of(r), type_name<R>(), {1 << 24, bench::most_elements},
                    [r](index_t n) { return make_row<F, Varying, R>(r, n); });
  }
}

template <class R> void add_all() {
  for_each_function([](auto constant) {
    constexpr function f = decltype(constant)::value;
    add<f, usual_operands(f), R>(std::string(name_of(f)));
  });
  add<function::pow, varying::z, R>("pow_constant");
}

const bench::rows registered([] {
  add_all<float>();
  add_all<double>();
});

} // namespace
} // namespace math_bench
