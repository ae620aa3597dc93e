// Elementwise algorithms on ranges.
#include <rows/vector_rows.hpp>

#include <cub/device/device_transform.cuh>
#include <thrust/fill.h>
#include <thrust/tabulate.h>

namespace bench {
namespace {

template <class Z> constexpr Z alpha = argand::complex_cast<Z>(cuDoubleComplex{0.6, 0.8});

template <class Z> struct complex_from_index {
  __host__ __device__ Z operator()(index_t i) const { return {static_cast<real_of<Z>>(i & 1023), 1}; }
};

template <class Z> struct multiply_add {
  template <class Tuple> __host__ __device__ Z operator()(const Tuple& t) const {
    return (*this)(thrust::get<0>(t), thrust::get<1>(t), thrust::get<2>(t));
  }
  __host__ __device__ Z operator()(Z a, Z b, Z c) const { return a * b + c; }
};

template <class Z> struct linear {
  Z a;
  Z b;
  __host__ __device__ Z operator()(Z x) const { return a * x; }
  __host__ __device__ Z operator()(Z x, Z y) const { return a * x + b * y; }
};

template <class Z> struct ramp {
  double step;
  __device__ Z operator()(Z z, index_t k) const {
    const double turns = static_cast<double>(k) * step;
    const auto half_turns = static_cast<real_of<Z>>(2 * (turns - rint(turns)));
    Z unit;
    if constexpr (is_single<Z>) {
      sincospif(half_turns, &unit.y, &unit.x);
    } else {
      sincospi(half_turns, &unit.y, &unit.x);
    }
    return z * unit;
  }
};

template <class To> struct cast_to {
  template <class Z> __host__ __device__ To operator()(Z z) const {
    return {static_cast<real_of<To>>(z.x), static_cast<real_of<To>>(z.y)};
  }
};

template <class Z> struct to_parts {
  __host__ __device__ auto operator()(Z z) const { return thrust::make_tuple(z.x, z.y); }
  __host__ __device__ Z operator()(real_of<Z> re, real_of<Z> im) const { return {re, im}; }
};

/// CUB may load the inputs in bulk only if it is told that the functor takes no address.
template <class Out, class Function, class... In> contender cub_transform(index_t n, Out out, Function f, In... in) {
  return peer(versioned("CUB"), [=](call how) {
    check(cub::DeviceTransform::Transform(cuda::std::make_tuple(in...), out, static_cast<int>(n),
                                          cuda::proclaim_copyable_arguments(f), how.stream));
  });
}

/// A row that updates `out` in place. It is checked on a copy of y, and timed on whatever follows from that.
template <class Z> row updating_row(int arrays_read, const std::vector<contender>& contenders, index_t n) {
  const auto data = arrays_of<Z>();
  row made = writing_row(moving<Z>(arrays_read * n, n), contenders, data.out, n);
  made.reset = [=] { check(cudaMemcpy(data.out, data.y, static_cast<std::size_t>(n) * sizeof(Z), cudaMemcpyDefault)); };
  return made;
}

template <class Z> void add_generators(const family& rows) {
  const auto add = [&](const char* op, auto our, auto their) {
    rows.add(op, name_of<Z>, rows.drawn.three_sizes(), [=](index_t n) {
      Z* const out = arrays_of<Z>().out;
      return writing_row(moving<Z>(0, n),
                         {ours([=](auto policy) { our(policy, out, out + n); }),
                          thrust_peer([=](auto policy) { their(policy, out, out + n); })},
                         out, n);
    });
  };
  add(
      "fill", [](auto... range) { argand::fill(range..., alpha<Z>); },
      [](auto... range) { thrust::fill(range..., alpha<Z>); });
  add(
      "sequence", [](auto... range) { argand::sequence(range..., alpha<Z>, alpha<Z>); },
      [](auto... range) { thrust::sequence(range..., alpha<Z>, alpha<Z>); });
  add(
      "tabulate", [](auto... range) { argand::tabulate(range..., complex_from_index<Z>{}); },
      [](auto... range) { thrust::tabulate(range..., complex_from_index<Z>{}); });
}

template <class Z> row zip_row(index_t n) {
  const auto data = arrays_of<Z>();
  const auto zip = thrust::make_zip_iterator(data.x, data.y, data.z);
  return writing_row(moving<Z>(3 * n, n),
                     {ours([=](auto policy) { argand::transform(policy, zip, zip + n, data.out, multiply_add<Z>{}); }),
                      cub_transform(n, data.out, multiply_add<Z>{}, data.x, data.y, data.z)},
                     data.out, n);
}

template <class Z> row scale_row(index_t n) {
  Z* const out = arrays_of<Z>().out;
  return updating_row<Z>(1,
                         {ours([=](auto policy) { argand::scale(policy, out, out + n, alpha<Z>); }),
                          cub_transform(n, out, linear<Z>{alpha<Z>, {}}, out), blas_peer([=](cublasHandle_t handle) {
                            return for_precision<Z>(cublasCscal, cublasZscal)(handle, static_cast<int>(n), &alpha<Z>,
                                                                              out, 1);
                          })},
                         n);
}

template <class Z> row axpy_row(index_t n) {
  const auto data = arrays_of<Z>();
  return updating_row<Z>(2,
                         {ours([=](auto policy) { argand::axpy(policy, data.x, data.x + n, data.out, alpha<Z>); }),
                          cub_transform(n, data.out, linear<Z>{alpha<Z>, {1, 0}}, data.x, data.out),
                          blas_peer([=](cublasHandle_t handle) {
                            return for_precision<Z>(cublasCaxpy, cublasZaxpy)(handle, static_cast<int>(n), &alpha<Z>,
                                                                              data.x, 1, data.out, 1);
                          })},
                         n);
}

template <class Z> row axpby_row(index_t n) {
  const auto data = arrays_of<Z>();
  return updating_row<Z>(
      2,
      {ours([=](auto policy) { argand::axpby(policy, data.x, data.x + n, data.out, alpha<Z>, alpha<Z>); }),
       cub_transform(n, data.out, linear<Z>{alpha<Z>, alpha<Z>}, data.x, data.out)},
      n);
}

template <class Z> row phase_ramp_row(index_t n) {
  Z* const out = arrays_of<Z>().out;
  constexpr double step = 12345.0 / (1 << 20); // Its multiples are exact, so the peer is right too.
  return updating_row<Z>(1,
                         {ours([=](auto policy) { argand::phase_ramp(policy, out, out + n, 0, step); }),
                          cub_transform(n, out, ramp<Z>{step}, out, thrust::counting_iterator<int>(0))},
                         n);
}

template <class Z, class Other> row converting_row(index_t n) {
  const Z* x = arrays_of<Z>().x;
  Other* const out = arrays_of<Other>().out;
  return writing_row(
      {moving<Z>(n, 0).read, moving<Other>(0, n).written},
      {ours([=](auto policy) { argand::copy(policy, x, x + n, out); }), cub_transform(n, out, cast_to<Other>{}, x)},
      out, n);
}

template <class Z> row split_row(index_t n) {
  const auto data = arrays_of<Z>();
  auto* const re = &data.out->x;
  return writing_row(moving<Z>(n, n),
                     {ours([=](auto policy) { argand::split(policy, data.x, data.x + n, re, re + n); }),
                      cub_transform(n, thrust::make_zip_iterator(re, re + n), to_parts<Z>{}, data.x)},
                     data.out, n);
}

template <class Z> row interleave_row(index_t n) {
  const auto data = arrays_of<Z>();
  const auto* const re = &data.x->x;
  return writing_row(moving<Z>(n, n),
                     {ours([=](auto policy) { argand::interleave(policy, re, re + n, re + n, data.out); }),
                      cub_transform(n, data.out, to_parts<Z>{}, re, re + n)},
                     data.out, n);
}

template <class Z, class Other> void add_all(const family& rows) {
  const auto sizes = rows.drawn.three_sizes();
  add_generators<Z>(rows);
  rows.add("transform", name_of<Z>, rows.drawn.five_sizes(), [](index_t n) { return on_pointers<Z>().multiply(n); });
  rows.add("transform of three", name_of<Z>, sizes, zip_row<Z>);
  rows.add("scale", name_of<Z>, sizes, scale_row<Z>);
  rows.add("axpy", name_of<Z>, sizes, axpy_row<Z>);
  rows.add("axpby", name_of<Z>, sizes, axpby_row<Z>);
  rows.add("phase_ramp", name_of<Z>, sizes, phase_ramp_row<Z>);
  rows.add("copy to the other precision", name_of<Z>, sizes, converting_row<Z, Other>);
  rows.add("split", name_of<Z>, sizes, split_row<Z>);
  rows.add("interleave", name_of<Z>, sizes, interleave_row<Z>);
}

family registered("elementwise", [](family& rows) {
  add_all<cuComplex, cuDoubleComplex>(rows);
  add_all<cuDoubleComplex, cuComplex>(rows);
});

} // namespace
} // namespace bench
