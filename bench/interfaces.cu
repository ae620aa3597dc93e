// Rows for the other ways in which users call a sum and a transform.
#include <peers.hpp>

#include <argand/argand.hpp>

#include <thrust/complex.h>
#include <thrust/device_ptr.h>
#include <thrust/transform.h>

namespace bench {
namespace {

using thrust::device;

const std::vector<index_t> sizes{1, 77777, 50000017};

struct doubled {
  template <class T> __host__ __device__ T operator()(const T& z) const { return argand::op::plus{}(z, z); }
};

/// `Ours` and `Theirs` are iterators over the same bytes: the peers cannot take every type that argand can.
template <class Z, class Ours, class Theirs>
void add_sum(const std::string& how, Ours (*ours)(const Z*), Theirs (*theirs)(const Z*),
             double bytes_each = sizeof(Z)) {
  using T = std::remove_cv_t<typename std::iterator_traits<Theirs>::value_type>;
  add_rows("reduce " + how, name_of<Z>, sizes, [=](index_t n) {
    const Ours x = ours(arrays_of<Z>().x);
    const Theirs y = theirs(arrays_of<Z>().x);
    return returning_row<T>(bytes_each * static_cast<double>(n), n,
                            {{"argand", [=] { return argand::complex_cast<T>(argand::reduce(device, x, x + n)); }},
                             {"CUB", [=] { return cub_sum<T>(y, n); }}});
  });
}

/// Two parts and no more alignment than one has, which is how a peer can read such an array.
template <class R> struct loose {
  R re;
  R im;
};
template <class Z> struct tighten {
  __host__ __device__ Z operator()(loose<real_of<Z>> z) const { return {z.re, z.im}; }
};
struct twice_loose {
  template <class R> __host__ __device__ loose<R> operator()(loose<R> z) const { return {2 * z.re, 2 * z.im}; }
};

template <class Z> void add_interfaces() {
  using R = real_of<Z>;
  const auto wrapped =
      +[](const Z* x) { return thrust::device_pointer_cast(argand::pointer_cast<thrust::complex<R>>(x)); };
  const auto lazy = +[](const Z* x) { return thrust::make_transform_iterator(x, doubled{}); };
  const auto reals = +[](const Z* x) { return argand::pointer_cast<R>(x); };
  add_sum<Z>("through device_ptr of thrust::complex", wrapped, +[](const Z* x) { return x; });
  add_sum<Z>("through a transform_iterator", lazy, lazy);
  add_sum<Z>("of reals", reals, reals, sizeof(R));
  add_sum<Z>(
      "of weakly aligned std::complex", +[](const Z* x) { return argand::pointer_cast<std::complex<R>>(&x->y); },
      +[](const Z* x) {
        return thrust::make_transform_iterator(reinterpret_cast<const loose<R>*>(&x->y), tighten<Z>{});
      });

  add_rows("transform of weakly aligned std::complex", name_of<Z>, sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    const auto* x = argand::pointer_cast<std::complex<R>>(&data.x->y);
    const auto* y = reinterpret_cast<const loose<R>*>(x);
    R* const out = &data.out->y;
    R* const reference = &data.reference->y;
    return writing_row(
        bytes_in<Z>(2, n),
        {{"argand",
          [=] { argand::transform(device, x, x + n, argand::pointer_cast<std::complex<R>>(out), doubled{}); }},
         {"Thrust",
          [=] { thrust::transform(device, y, y + n, reinterpret_cast<loose<R>*>(reference), twice_loose{}); }}},
        out, reference, 2 * n);
  });
}

const rows registered([] {
  add_interfaces<cuComplex>();
  add_interfaces<cuDoubleComplex>();
});

} // namespace
} // namespace bench
