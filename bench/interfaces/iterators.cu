// Rows for Thrust's iterator adaptors.
#include <interfaces/sweep.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>

namespace bench {
namespace {

/// Both sides read `adapt` of each input array.
template <class Z, class Adapt> void add_adaptor(const std::string& name, double input_bytes, Adapt adapt) {
  add_sweep(name, name_of<Z>, [=] {
    const auto data = arrays_of<Z>();
    return way_of<Z>(operands{adapt(data.x), adapt(data.y), data.out},
                     operands{adapt(data.x), adapt(data.y), data.reference}, input_bytes, data.out, data.reference);
  });
}

struct doubled {
  __host__ __device__ cuComplex operator()(cuComplex z) const { return z + z; }
};

struct from_planes {
  __host__ __device__ cuDoubleComplex operator()(thrust::tuple<double, double> parts) const {
    return {thrust::get<0>(parts), thrust::get<1>(parts)};
  }
};

struct scrambled {
  __host__ __device__ cuComplex operator()(unsigned i) const {
    const auto part = [](unsigned bits) { return static_cast<float>(static_cast<int>(bits)) * 0x1p-29F; };
    const unsigned spread = (i + 1) * 0x9e3779b1U;
    const unsigned bits = (spread ^ spread >> 16U) * 0x85ebca6bU;
    return {part(bits), part(bits * 0xc2b2ae35U)};
  }
};

const rows registered([] {
  add_adaptor<cuComplex>("a transform_iterator", sizeof(cuComplex),
                         [](const cuComplex* z) { return thrust::make_transform_iterator(z, doubled{}); });
  add_adaptor<cuDoubleComplex>("a zip of two planes", sizeof(cuDoubleComplex), [](const cuDoubleComplex* z) {
    return thrust::make_transform_iterator(thrust::make_zip_iterator(&z->x, &z->x + most_elements), from_planes{});
  });
  add_adaptor<cuComplex>("a counting_iterator", 0, [](const cuComplex* /*z*/) {
    return thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0), scrambled{});
  });
  add_adaptor<cuComplex>("a reverse_iterator", sizeof(cuComplex), [](const cuComplex* z) {
    return thrust::reverse_iterator<const cuComplex*>(z + most_elements);
  });
});

} // namespace
} // namespace bench
