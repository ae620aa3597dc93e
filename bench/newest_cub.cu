// Built by itself against the newest CCCL, which has a segmented reduce for segments of one size.
#include <newest_cub.hpp>

#include <cub/device/device_segmented_reduce.cuh>
#include <cub/version.cuh>

namespace bench {
namespace {

struct add {
  template <class Z> __host__ __device__ Z operator()(Z a, Z b) const { return {a.x + b.x, a.y + b.y}; }
};

template <class Z>
cudaError_t sum_rows([[maybe_unused]] void* scratch, [[maybe_unused]] std::size_t bytes, [[maybe_unused]] const Z* in,
                     [[maybe_unused]] Z* out, [[maybe_unused]] std::int64_t rows, [[maybe_unused]] int length) {
#if CUB_VERSION >= 300100
  return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, in, out, rows, length, add{}, Z{});
#else
  return cudaErrorNotSupported;
#endif
}

} // namespace

cudaError_t newest_cub_sum_rows(void* scratch, std::size_t bytes, const float2* in, float2* out, std::int64_t rows,
                                int length) {
  return sum_rows(scratch, bytes, in, out, rows, length);
}

cudaError_t newest_cub_sum_rows(void* scratch, std::size_t bytes, const double2* in, double2* out, std::int64_t rows,
                                int length) {
  return sum_rows(scratch, bytes, in, out, rows, length);
}

} // namespace bench
