// Rows for the elementwise algorithms.
#include <harness.hpp>

#include <argand/argand.hpp>

#include <cub/device/device_transform.cuh>
#include <thrust/fill.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

#include <array>

namespace bench {
namespace {

using thrust::device;

template <class Z> constexpr Z alpha = argand::complex_cast<Z>(cuDoubleComplex{0.6, 0.8});

/// A row that updates its array in place. It starts from a copy of y, and is timed on whatever follows from that.
template <class Z> row updating_row(double bytes, const std::vector<contender>& contenders, index_t n) {
  const auto data = arrays_of<Z>();
  return {bytes, contenders, [=] {
            for (Z* target : std::array<Z*, 2>{data.out, data.reference}) {
              check(cudaMemcpy(target, data.y, static_cast<std::size_t>(n) * sizeof(Z), cudaMemcpyDeviceToDevice));
            }
            contenders.at(0).run();
            contenders.at(1).run();
            return agree(data.out, data.reference, n, 4);
          }};
}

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

template <class Z> void add_generators() {
  const auto add = [](const char* op, auto ours, auto theirs) {
    add_rows(op, name_of<Z>, all_sizes, [=](index_t n) {
      const auto data = arrays_of<Z>();
      return writing_row(bytes_in<Z>(1, n),
                         {{"argand", [=] { ours(data.out, data.out + n); }},
                          {"Thrust", [=] { theirs(data.reference, data.reference + n); }}},
                         data.out, data.reference, n);
    });
  };
  add(
      "fill", [](Z* first, Z* last) { argand::fill(device, first, last, alpha<Z>); },
      [](Z* first, Z* last) { thrust::fill(device, first, last, alpha<Z>); });
  add(
      "sequence", [](Z* first, Z* last) { argand::sequence(device, first, last, alpha<Z>, alpha<Z>); },
      [](Z* first, Z* last) { thrust::sequence(device, first, last, alpha<Z>, alpha<Z>); });
  add(
      "tabulate", [](Z* first, Z* last) { argand::tabulate(device, first, last, complex_from_index<Z>{}); },
      [](Z* first, Z* last) { thrust::tabulate(device, first, last, complex_from_index<Z>{}); });
}

template <class Z> row multiply_row(index_t n, index_t offset) {
  const auto data = arrays_of<Z>();
  const Z* x = data.x + offset;
  const Z* y = data.y + offset;
  Z* out = data.out + offset;
  Z* reference = data.reference + offset;
  const thrust::multiplies<Z> times;
  return writing_row(bytes_in<Z>(3, n),
                     {{"argand", [=] { argand::transform(device, x, x + n, y, out, argand::op::multiplies{}); }},
                      {"Thrust", [=] { thrust::transform(device, x, x + n, y, reference, times); }},
                      {"CUB",
                       [=] {
                         check(cub::DeviceTransform::Transform(cuda::std::make_tuple(x, y), reference, n, times));
                         wait();
                       }}},
                     out, reference, n);
}

template <class Z> void add_transforms() {
  add_rows("transform", name_of<Z>, all_sizes, [](index_t n) { return multiply_row<Z>(n, 0); });
  add_rows("transform offset by one", name_of<Z>, few_sizes, [](index_t n) { return multiply_row<Z>(n, 1); });
  add_rows("transform zip of 3", name_of<Z>, few_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    const auto zip = thrust::make_zip_iterator(data.x, data.y, data.z);
    const multiply_add<Z> f;
    return writing_row(
        bytes_in<Z>(4, n),
        {{"argand", [=] { argand::transform(device, zip, zip + n, data.out, f); }},
         {"Thrust", [=] { thrust::transform(device, zip, zip + n, data.reference, f); }},
         {"CUB",
          [=] {
            check(cub::DeviceTransform::Transform(cuda::std::make_tuple(data.x, data.y, data.z), data.reference, n, f));
            wait();
          }}},
        data.out, data.reference, n);
  });
}

template <class Z> void add_updates() {
  add_rows("scale", name_of<Z>, all_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    Z* const theirs = data.reference;
    return updating_row<Z>(
        bytes_in<Z>(2, n),
        {{"argand", [=] { argand::scale(device, data.out, data.out + n, alpha<Z>); }},
         {"Thrust", [=] { thrust::transform(device, theirs, theirs + n, theirs, linear<Z>{alpha<Z>, {}}); }},
         {"cuBLAS",
          [=] {
            check(for_precision<Z>(cublasCscal, cublasZscal)(blas(), static_cast<int>(n), &alpha<Z>, theirs, 1));
            wait();
          }}},
        n);
  });
  add_rows("axpy", name_of<Z>, all_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    Z* const theirs = data.reference;
    return updating_row<Z>(
        bytes_in<Z>(3, n),
        {{"argand", [=] { argand::axpy(device, data.x, data.x + n, data.out, alpha<Z>); }},
         {"Thrust",
          [=] { thrust::transform(device, data.x, data.x + n, theirs, theirs, linear<Z>{alpha<Z>, {1, 0}}); }},
         {"cuBLAS",
          [=] {
            check(for_precision<Z>(cublasCaxpy, cublasZaxpy)(blas(), static_cast<int>(n), &alpha<Z>, data.x, 1, theirs,
                                                             1));
            wait();
          }}},
        n);
  });
  add_rows("axpby", name_of<Z>, few_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    Z* const theirs = data.reference;
    return updating_row<Z>(
        bytes_in<Z>(3, n),
        {{"argand", [=] { argand::axpby(device, data.x, data.x + n, data.out, alpha<Z>, alpha<Z>); }},
         {"Thrust",
          [=] { thrust::transform(device, data.x, data.x + n, theirs, theirs, linear<Z>{alpha<Z>, alpha<Z>}); }}},
        n);
  });
  add_rows("phase_ramp", name_of<Z>, few_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    Z* const theirs = data.reference;
    constexpr double step = 12345.0 / (1 << 20); // Its multiples are exact, so the peer is right too.
    return updating_row<Z>(bytes_in<Z>(2, n),
                           {{"argand", [=] { argand::phase_ramp(device, data.out, data.out + n, 0, step); }},
                            {"Thrust",
                             [=] {
                               thrust::transform(device, theirs, theirs + n, thrust::counting_iterator<index_t>(0),
                                                 theirs, ramp<Z>{step});
                             }}},
                           n);
  });
}

template <class Z, class Other> void add_copies() {
  using R = real_of<Z>;
  add_rows("copy to the other precision", name_of<Z>, few_sizes, [](index_t n) {
    const Z* x = arrays_of<Z>().x;
    const auto to = arrays_of<Other>();
    return writing_row(bytes_in<Z>(1, n) + bytes_in<Other>(1, n),
                       {{"argand", [=] { argand::copy(device, x, x + n, to.out); }},
                        {"Thrust", [=] { thrust::transform(device, x, x + n, to.reference, cast_to<Other>{}); }}},
                       to.out, to.reference, n);
  });
  add_rows("split", name_of<Z>, few_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    R* const ours = argand::pointer_cast<R>(data.out);
    R* const theirs = argand::pointer_cast<R>(data.reference);
    return writing_row(bytes_in<Z>(2, n),
                       {{"argand", [=] { argand::split(device, data.x, data.x + n, ours, ours + n); }},
                        {"Thrust",
                         [=] {
                           thrust::transform(device, data.x, data.x + n, thrust::make_zip_iterator(theirs, theirs + n),
                                             to_parts<Z>{});
                         }}},
                       data.out, data.reference, n);
  });
  add_rows("interleave", name_of<Z>, few_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    const R* const re = argand::pointer_cast<R>(data.x);
    return writing_row(
        bytes_in<Z>(2, n),
        {{"argand", [=] { argand::interleave(device, re, re + n, re + n, data.out); }},
         {"Thrust", [=] { thrust::transform(device, re, re + n, re + n, data.reference, to_parts<Z>{}); }}},
        data.out, data.reference, n);
  });
}

template <class Z, class Other> void add_all() {
  add_generators<Z>();
  add_transforms<Z>();
  add_updates<Z>();
  add_copies<Z, Other>();
}

const rows registered([] {
  add_all<cuComplex, cuDoubleComplex>();
  add_all<cuDoubleComplex, cuComplex>();
});

} // namespace
} // namespace bench
