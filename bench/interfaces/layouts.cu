// Rows for weakly aligned arrays, for reals, and for mixed precisions.
#include <interfaces/sweep.hpp>

namespace bench {
namespace {

/// A Z with no more alignment than one part has, which is how a peer can use such an array.
template <class Z> struct loose {
  real_of<Z> re;
  real_of<Z> im;

  loose() = default;
  __host__ __device__ loose(Z z) : re(z.x), im(z.y) {}
  __host__ __device__ operator Z() const { return {re, im}; }
};

template <class Z> auto weakly_aligned() {
  const auto data = arrays_of<Z>();
  const auto ours = [](auto* z) { return argand::pointer_cast<std::complex<real_of<Z>>>(&z->y); };
  const auto theirs = [](const Z* z) { return reinterpret_cast<const loose<Z>*>(&z->y); };
  return way_of<Z>(operands{ours(data.x), ours(data.y), ours(data.out)},
                   operands{theirs(data.x), theirs(data.y), reinterpret_cast<loose<Z>*>(&data.reference->y)}, sizeof(Z),
                   &data.out->y, &data.reference->y);
}

template <class Z> auto reals() {
  const auto data = arrays_of<Z>();
  return way_of<real_of<Z>>(operands{&data.x->x, &data.y->x, &data.out->x},
                            operands{&data.x->x, &data.y->x, &data.reference->x}, sizeof(real_of<Z>), data.out,
                            data.reference);
}

struct widen {
  __host__ __device__ cuDoubleComplex operator()(cuComplex z) const { return {z.x, z.y}; }
};

auto single_into_double() {
  const auto in = arrays_of<cuComplex>();
  const auto out = arrays_of<cuDoubleComplex>();
  const auto widened = [](const cuComplex* z) { return thrust::make_transform_iterator(z, widen{}); };
  return way_of<cuDoubleComplex>(operands{in.x, in.y, out.out}, operands{widened(in.x), widened(in.y), out.reference},
                                 sizeof(cuComplex), out.out, out.reference);
}

const rows registered([] {
  add_sweep("weakly aligned std::complex", "c64", weakly_aligned<cuComplex>);
  add_sweep("weakly aligned std::complex", "c128", weakly_aligned<cuDoubleComplex>);
  add_sweep("reals", "f32", reals<cuComplex>);
  add_sweep("reals", "f64", reals<cuDoubleComplex>);
  add_sweep("c64 inputs", "c128", single_into_double);
});

} // namespace
} // namespace bench
