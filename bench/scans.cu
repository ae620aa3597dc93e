// Rows for the scans.
#include <peers.hpp>

#include <argand/argand.hpp>

#include <cub/device/device_scan.cuh>
#include <thrust/scan.h>

namespace bench {
namespace {

using thrust::device;

/// `cub` is called with its scratch, allocated beforehand.
template <class T, class Cub>
row scan_row(double bytes, index_t n, T* out, T* reference, std::function<void()> ours, Cub cub) {
  const auto theirs = [=] {
    std::size_t scratch_bytes = peer_scratch_bytes;
    check(cub(peer_scratch(), scratch_bytes));
    wait();
  };
  constexpr double peer_error = 256; // CUB rounds once a tile, over tens of thousands of tiles.
  return writing_row(bytes, {{"argand", std::move(ours)}, {"CUB", theirs}}, out, reference, n, peer_error);
}

template <class Z> void add_scans() {
  using R = real_of<Z>;
  add_rows("inclusive_scan", name_of<Z>, all_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    return scan_row(
        bytes_in<Z>(2, n), n, data.out, data.reference,
        [=] { argand::inclusive_scan(device, data.x, data.x + n, data.out); },
        [=](void* scratch, std::size_t& bytes) {
          return cub::DeviceScan::InclusiveScan(scratch, bytes, data.x, data.reference, thrust::plus<>{},
                                                static_cast<int>(n));
        });
  });
  add_rows("exclusive_scan", name_of<Z>, few_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    return scan_row(
        bytes_in<Z>(2, n), n, data.out, data.reference,
        [=] { argand::exclusive_scan(device, data.x, data.x + n, data.out); },
        [=](void* scratch, std::size_t& bytes) {
          return cub::DeviceScan::ExclusiveScan(scratch, bytes, data.x, data.reference, thrust::plus<>{}, Z{},
                                                static_cast<int>(n));
        });
  });
  add_rows("transform_inclusive_scan", name_of<Z>, few_sizes, [](index_t n) {
    const auto data = arrays_of<Z>();
    R* const out = argand::pointer_cast<R>(data.out);
    R* const reference = argand::pointer_cast<R>(data.reference);
    const auto norms = thrust::make_transform_iterator(data.x, squared_modulus<Z>{});
    return scan_row(
        bytes_in<Z>(1.5, n), n, out, reference,
        [=] { argand::transform_inclusive_scan(device, data.x, data.x + n, out, argand::op::norm{}); },
        [=](void* scratch, std::size_t& bytes) {
          return cub::DeviceScan::InclusiveSum(scratch, bytes, norms, reference, static_cast<int>(n));
        });
  });
}

const rows registered([] {
  add_scans<cuComplex>();
  add_scans<cuDoubleComplex>();
});

} // namespace
} // namespace bench
