// Rows for arrays of each complex type, and for arrays ten times the usual size.
#include <interfaces/sweep.hpp>

#include <thrust/complex.h>
#include <thrust/device_vector.h>

namespace bench {
namespace {

/// argand sees arrays of Z through `view`, and the peers as they are.
template <class Z, class View> auto viewed(const arrays<Z>& data, View view) {
  return way_of<Z>(operands{view(data.x), view(data.y), view(data.out)}, operands{data.x, data.y, data.reference},
                   sizeof(Z), data.out, data.reference);
}

template <class Z, class As> void add_type(const std::string& name) {
  add_sweep(name, name_of<Z>,
            [] { return viewed(arrays_of<Z>(), [](auto* z) { return argand::pointer_cast<As>(z); }); });
}

template <class T> auto as_vector_iterator(T* z) {
  using vector = thrust::device_vector<std::remove_const_t<T>>;
  using iterator = std::conditional_t<std::is_const_v<T>, typename vector::const_iterator, typename vector::iterator>;
  return iterator(thrust::device_pointer_cast(z));
}

const rows registered([] {
  add_sweep("device_vector of thrust::complex", "c128", [] {
    return viewed(arrays_of<cuDoubleComplex>(),
                  [](auto* z) { return as_vector_iterator(argand::pointer_cast<thrust::complex<double>>(z)); });
  });
  add_sweep("device_ptr", "c64",
            [] { return viewed(arrays_of<cuComplex>(), [](auto* z) { return thrust::device_pointer_cast(z); }); });
  add_type<cuComplex, cuda::std::complex<float>>("cuda::std::complex");
  add_type<cuDoubleComplex, argand::complex<double>>("argand::complex");
  add_sweep("a pointer offset by one", "c64", [] {
    const auto data = arrays_of<cuComplex>();
    return viewed<cuComplex>({data.x + 1, data.y + 1, data.z + 1, data.out + 1, data.reference + 1},
                             [](auto* z) { return z; });
  });
  constexpr index_t longest = 10 * most_elements + 7;
  add_sweep("a pointer", "c64", [] { return viewed(arrays_for_one_row(longest), [](auto* z) { return z; }); },
            {longest});
});

} // namespace
} // namespace bench
