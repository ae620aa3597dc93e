// The vector algorithms on arrays as users have them, and through Thrust's iterators.
#include <rows/vector_rows.hpp>

#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/reverse_iterator.h>

namespace bench {
namespace {

/// `make` gives the vector_rows, once there is a device to point into.
template <class Make> void add_interface(const family& rows, const std::string& name, const char* type, Make make) {
  using made = decltype(make());
  const auto add = [&](const std::string& op, row (made::*row_of)(index_t) const) {
    rows.add(op + " through " + name, type, {rows.drawn.small, rows.drawn.large},
             [=](index_t n) { return (make().*row_of)(n); });
  };
  add("transform", &made::multiply);
  add("reduce", &made::reduce);
  add("dotc", &made::dotc);
  add("max_element", &made::max_element);
  add("exclusive_scan", &made::exclusive_scan);
}

/// A Z with no more alignment than one part has, which is how a peer can use such an array.
template <class Z> struct loose {
  real_of<Z> re;
  real_of<Z> im;

  loose() = default;
  __host__ __device__ loose(Z z) : re(z.x), im(z.y) {}
  __host__ __device__ operator Z() const { return {re, im}; }
};

template <class To> struct converted {
  template <class From> __host__ __device__ To operator()(From z) const {
    if constexpr (argand::is_complex_v<From>) {
      return argand::complex_cast<To>(z);
    } else {
      return z;
    }
  }
};

template <class Z> auto weakly_aligned() {
  const auto data = arrays_of<Z>();
  const auto our = [](auto* z) { return argand::pointer_cast<std::complex<real_of<Z>>>(&z->y); };
  const auto their = [](const Z* z) {
    return thrust::make_transform_iterator(reinterpret_cast<const loose<Z>*>(&z->y), converted<Z>{});
  };
  return rows_through<Z>(operands{our(data.x), our(data.y), our(data.out)},
                         operands{their(data.x), their(data.y), reinterpret_cast<loose<Z>*>(&data.out->y)},
                         &data.out->y);
}

auto reals() {
  const auto data = arrays_of<cuDoubleComplex>();
  const operands both{&data.x->x, &data.y->x, &data.out->x};
  return rows_through<double>(both, both, data.out);
}

auto single_into_double() {
  const auto in = arrays_of<cuComplex>();
  cuDoubleComplex* const out = arrays_of<cuDoubleComplex>().out;
  const auto wide = [](const cuComplex* z) { return thrust::make_transform_iterator(z, converted<cuDoubleComplex>{}); };
  return rows_through<cuDoubleComplex>(operands{in.x, in.y, out}, operands{wide(in.x), wide(in.y), out}, out,
                                       sizeof(cuComplex));
}

auto vector_iterators() {
  using vector = thrust::device_vector<thrust::complex<double>>;
  const auto raw = on_pointers<cuDoubleComplex>().b;
  const auto at = [](auto* z) { return thrust::device_pointer_cast(argand::pointer_cast<vector::value_type>(z)); };
  return rows_through<cuDoubleComplex>(
      operands{vector::const_iterator(at(raw.x)), vector::const_iterator(at(raw.y)), vector::iterator(at(raw.out))},
      raw, raw.out);
}

/// Both sides read `adapt` of each input array.
template <class Z, class Adapt> auto adapted(Adapt adapt) {
  const auto data = arrays_of<Z>();
  const operands both{adapt(data.x), adapt(data.y), data.out};
  return rows_through<Z>(both, both, data.out);
}

struct doubled {
  __host__ __device__ cuComplex operator()(cuComplex z) const { return z + z; }
};

struct from_planes {
  __host__ __device__ cuDoubleComplex operator()(double re, double im) const { return {re, im}; }
};

family registered("interfaces", [](family& rows) {
  add_interface(rows, "a pointer offset by one", "c64", [] { return on_pointers<cuComplex>(1); });
  add_interface(rows, "weakly aligned std::complex", "c64", weakly_aligned<cuComplex>);
  add_interface(rows, "weakly aligned std::complex", "c128", weakly_aligned<cuDoubleComplex>);
  add_interface(rows, "reals", "f64", reals);
  add_interface(rows, "c64 inputs", "c128", single_into_double);
  add_interface(rows, "device_vector of thrust::complex", "c128", vector_iterators);
  add_interface(rows, "a transform_iterator", "c64", [] {
    return adapted<cuComplex>([](const cuComplex* z) { return thrust::make_transform_iterator(z, doubled{}); });
  });
  add_interface(rows, "a zip of two planes", "c128", [] {
    return adapted<cuDoubleComplex>(
        [](const cuDoubleComplex* z) { return products_of(&z->x, &z->x + most_elements, from_planes{}); });
  });
  add_interface(rows, "a reverse_iterator", "c64", [] {
    return adapted<cuComplex>(
        [](const cuComplex* z) { return thrust::reverse_iterator<const cuComplex*>(z + most_elements); });
  });
});

} // namespace
} // namespace bench
