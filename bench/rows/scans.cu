// Scans of a whole array.
#include <rows/vector_rows.hpp>

namespace bench {
namespace {

template <class Z> row inclusive_row(index_t n) {
  const auto data = arrays_of<Z>();
  return writing_row(moving<Z>(n, n),
                     {ours([=](auto policy) { argand::inclusive_scan(policy, data.x, data.x + n, data.out); }),
                      cub_peer([=](void* scratch, std::size_t& bytes, call how) {
                        return cub::DeviceScan::InclusiveScan(scratch, bytes, data.x, data.out, cuda::std::plus<>{},
                                                              static_cast<int>(n), how.stream);
                      })},
                     data.out, n, on_pointers<Z>().scan_ulps);
}

template <class Z> row cumulative_norm_row(index_t n) {
  const Z* x = arrays_of<Z>().x;
  auto* const out = &arrays_of<Z>().out->x;
  const auto norms = thrust::make_transform_iterator(x, squared_modulus<Z>{});
  return writing_row(
      moving<real_of<Z>>(2 * n, n),
      {ours([=](auto policy) { argand::transform_inclusive_scan(policy, x, x + n, out, argand::op::norm{}); }),
       cub_peer([=](void* scratch, std::size_t& bytes, call how) {
         return cub::DeviceScan::InclusiveSum(scratch, bytes, norms, out, static_cast<int>(n), how.stream);
       })},
      out, n, on_pointers<Z>().scan_ulps);
}

template <class Z> void add_all(const family& rows) {
  rows.add("inclusive_scan", name_of<Z>, rows.drawn.five_sizes(), inclusive_row<Z>);
  rows.add("exclusive_scan", name_of<Z>, rows.drawn.three_sizes(),
           [](index_t n) { return on_pointers<Z>().exclusive_scan(n); });
  rows.add("transform_inclusive_scan", name_of<Z>, rows.drawn.three_sizes(), cumulative_norm_row<Z>);
}

family registered("scans", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
