// CUB's reductions of rows of one length.
#pragma once

#include <harness/contenders.hpp>

#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/iterator/transform_iterator.h>

namespace bench {

struct row_start {
  int length;
  template <class Row> __host__ __device__ Row operator()(Row row) const { return row * length; }
};

/// `reduce(rows...)` gets CUB's fastest way to describe rows. From CCCL 3.1 on, that is their one length.
template <class Reduce> cudaError_t with_rows(index_t count, index_t length, Reduce reduce) {
#if CUB_VERSION >= 300100
  return reduce(count, static_cast<int>(length));
#else
  const auto starts =
      thrust::make_transform_iterator(thrust::counting_iterator<int>(0), row_start{static_cast<int>(length)});
  return reduce(count, starts, starts + 1);
#endif
}

} // namespace bench
