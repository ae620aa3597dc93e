// Scans along the middle axis of outer x length x inner, and ragged and keyed sums. frameworks.py adds peers to the
// scans.
#include <rows/cub_rows.hpp>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <thrust/binary_search.h>
#include <thrust/for_each.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>

#if __has_include(<cub/device/device_segmented_scan.cuh>)
#include <cub/device/device_segmented_scan.cuh>
#define BENCH_SEGMENTED_SCAN
#endif

namespace bench {
namespace {

using argand::view;
using cuda::std::plus;

constexpr double peer_ulps = 2048; ///< The peers round as they go.

struct line_of {
  unsigned length;
  __host__ __device__ unsigned operator()(unsigned i) const { return i / length; }
};

/// From the order of the lines to that of memory.
struct place_in_memory {
  unsigned length;
  unsigned inner;
  __host__ __device__ unsigned operator()(unsigned i) const {
    const unsigned line = i / length;
    return (line / inner * length + i % length) * inner + line % inner;
  }
};

template <class Z> struct scan_one_line {
  place_in_memory place;
  const Z* x;
  Z* out;
  __device__ void operator()(unsigned line) const {
    Z sum{};
#pragma unroll 8
    for (unsigned k = 0, i = place(line * place.length); k < place.length; ++k, i += place.inner) {
      out[i] = sum += x[i];
    }
  }
};

template <class Z> row axis_row(const shape& extents) {
  const auto data = arrays_of<Z>();
  const auto n = static_cast<int>(product_of(extents));
  const place_in_memory place{static_cast<unsigned>(extents[1]), static_cast<unsigned>(extents[2])};
  const thrust::counting_iterator<unsigned> index(0);
  const auto by_key = [=](auto in, auto out) {
    return cub_peer([=](void* scratch, std::size_t& bytes, call how) {
      return cub::DeviceScan::InclusiveScanByKey(scratch, bytes,
                                                 thrust::make_transform_iterator(index, line_of{place.length}), in, out,
                                                 plus<>{}, n, cuda::std::equal_to<>{}, how.stream);
    });
  };
  const auto places = thrust::make_transform_iterator(index, place);
  std::vector<contender> all{ours([=](auto policy) {
                               argand::inclusive_scan_axis(policy, view(data.x, extents), 1, view(data.out, extents));
                             }),
                             place.inner == 1 ? by_key(data.x, data.out)
                                              : by_key(thrust::make_permutation_iterator(data.x, places),
                                                       thrust::make_permutation_iterator(data.out, places))};
  const int lines = n / static_cast<int>(place.length);
  if (place.length <= 8192) {
    all.push_back(thrust_peer(
        [=](auto policy) { thrust::for_each_n(policy, index, lines, scan_one_line<Z>{place, data.x, data.out}); }));
  }
#ifdef BENCH_SEGMENTED_SCAN
  if (place.inner == 1 && place.length >= 64) {
    const auto starts =
        thrust::make_transform_iterator(thrust::counting_iterator<int>(0), row_start{static_cast<int>(place.length)});
    all.push_back(cub_peer([=](void* scratch, std::size_t& bytes, call how) {
      return cub::DeviceSegmentedScan::InclusiveSegmentedScan(scratch, bytes, data.x, data.out, starts, starts + 1,
                                                              lines, plus<>{}, how.stream);
    }));
  }
#endif
  return writing_row(moving<Z>(n, n), all, data.out, n, peer_ulps);
}

/// The same segments as offsets and as keys, on the device.
struct segments {
  int n;
  int count = 0;
  int* offsets = reinterpret_cast<int*>(arrays_of<cuComplex>().spare);
  int* keys = reinterpret_cast<int*>(arrays_of<cuComplex>().second_spare);
  int* keys_out = keys + most_elements;

  /// A `mean` of 0 stands for a power law, and -1 for one segment among empty ones.
  segments(index_t elements, int mean) : n(static_cast<int>(elements)) {
    std::mt19937 engine(1);
    std::vector<int> cuts(mean < 0 ? n / 128 : 1, 0);
    cuts.resize(mean < 0 ? n / 64 : 1, n);
    while (cuts.back() < n) {
      const index_t length = mean > 0 ? 1 + static_cast<index_t>(engine()) % (2 * mean - 1)
                                      : (index_t{1} << 32) / (1 + static_cast<index_t>(engine()));
      cuts.push_back(static_cast<int>(std::min(elements, cuts.back() + length)));
    }
    count = static_cast<int>(cuts.size()) - 1;
    check(cudaMemcpy(offsets, cuts.data(), cuts.size() * sizeof(int), cudaMemcpyDefault));
    const thrust::counting_iterator<int> index(0);
    thrust::upper_bound(thrust::device, offsets, offsets + count, index, index + n, keys);
  }
};

template <class Z, class KeysOut> contender reduce_by_key_peer(const segments& all, KeysOut keys_out) {
  return cub_peer([=, data = arrays_of<Z>()](void* scratch, std::size_t& bytes, call how) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, all.keys, keys_out, data.x, data.out, result_of<int>(how),
                                          plus<>{}, all.n, how.stream);
  });
}

template <class Z> row ragged_row(index_t n, int mean) {
  const auto data = arrays_of<Z>();
  const segments all(n, mean);
  const auto sum = [=](auto policy, auto rejected) {
    argand::reduce_segments(policy, view(data.x, n), view(all.offsets, all.count + 1), view(data.out, all.count),
                            rejected);
  };
  const auto our = ours([=](auto policy) { sum(policy, nullptr); },
                        [=](auto policy) { sum(policy, result_of<std::uint64_t>({nullptr, false})); });
  const auto segmented = cub_peer([=](void* scratch, std::size_t& bytes, call how) {
    return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, data.x, data.out, all.count, all.offsets, all.offsets + 1,
                                              plus<>{}, Z{}, how.stream);
  });
  // By key, CUB writes nothing for an empty segment, and so has less to do.
  const auto keyed = reduce_by_key_peer<Z>(all, thrust::make_discard_iterator());
  return writing_row({moving<Z>(n, 0).read + 4.0 * all.count, moving<Z>(0, all.count).written},
                     {our, segmented, mean < 0 ? unchecked(keyed) : keyed}, data.out, all.count, peer_ulps);
}

template <class Z> row keyed_sum_row(index_t n, int mean) {
  const auto data = arrays_of<Z>();
  const segments all(n, mean);
  const auto our =
      ours([=](auto policy) { argand::reduce_by_key(policy, all.keys, all.keys + n, data.x, all.keys_out, data.out); });
  return writing_row({static_cast<double>(n) * (sizeof(Z) + 4), static_cast<double>(all.count) * (sizeof(Z) + 4)},
                     {only_waiting(our), reduce_by_key_peer<Z>(all, all.keys_out)}, data.out, all.count, peer_ulps);
}

template <class Z> row keyed_scan_row(index_t n, int mean) {
  const auto data = arrays_of<Z>();
  const segments all(n, mean);
  return writing_row(
      {static_cast<double>(n) * (sizeof(Z) + 4), moving<Z>(0, n).written},
      {ours([=](auto policy) { argand::inclusive_scan_by_key(policy, all.keys, all.keys + n, data.x, data.out); }),
       cub_peer([=](void* scratch, std::size_t& bytes, call how) {
         return cub::DeviceScan::InclusiveScanByKey(scratch, bytes, all.keys, data.x, data.out, plus<>{}, all.n,
                                                    cuda::std::equal_to<>{}, how.stream);
       })},
      data.out, n, peer_ulps);
}

template <class Z> void add_all(family& rows) {
  const std::vector<index_t> sizes{1 << 16, rows.drawn.large};
  for (const shape& pattern : std::vector<shape>{{rest, 8, 1},
                                                 {rest, 100, 1},
                                                 {rest, 4096, 1},
                                                 {rest, 1 << 20, 1},
                                                 {1, rest, 3},
                                                 {1, rest, 64},
                                                 {1, rest, 8192},
                                                 {rest, 200, 300}}) {
    const std::string work = pattern[2] == 1 ? "scan_rows " : "scan_columns ";
    rows.add(work + text_of(pattern), name_of<Z>, -product_of(pattern) > sizes[0] ? std::vector{sizes[1]} : sizes,
             [=](index_t n) { return axis_row<Z>(resolved(pattern, n)); });
  }
  const auto add = [&](const std::string& op, row (*make)(index_t, int), int mean) {
    rows.add(op, name_of<Z>, sizes, [=](index_t n) { return make(n, mean); });
  };
  for (const int mean : {4, 64, 2000}) {
    add("reduce_segments of about " + std::to_string(mean), ragged_row<Z>, mean);
    add("reduce_by_key of about " + std::to_string(mean), keyed_sum_row<Z>, mean);
    add("inclusive_scan_by_key of about " + std::to_string(mean), keyed_scan_row<Z>, mean);
  }
  add("reduce_segments of a power law", ragged_row<Z>, 0);
  add("reduce_segments of one among empty ones", ragged_row<Z>, -1);
}

family registered("segments", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
