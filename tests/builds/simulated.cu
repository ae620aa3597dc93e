// Systems that are not at hand. The linker sends some of the runtime's functions through those below.
#include <algorithm/common.hpp>

#include <thrust/device_ptr.h>
#include <thrust/iterator/reverse_iterator.h>

namespace {

bool has_no_pools = false;
bool reaches_pageable = false;
int nodes_read = 0;

#define DRIVER(name, ...) \
  REQUIRE(argand::detail::gpu::driver_function<decltype(name)>(#name)(__VA_ARGS__) == CUDA_SUCCESS)

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" {
decltype(cudaDeviceGetAttribute) __real_cudaDeviceGetAttribute;
decltype(cudaGraphNodeGetType) __real_cudaGraphNodeGetType;
cudaError_t __real_cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream);

cudaError_t __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const cudaError_t status = __real_cudaDeviceGetAttribute(value, attribute, device);
  *value = attribute == cudaDevAttrMemoryPoolsSupported && has_no_pools ? 0 : *value;
  *value = attribute == cudaDevAttrPageableMemoryAccess && reaches_pageable ? 1 : *value;
  return status;
}

cudaError_t __wrap_cudaMallocAsync(void** memory, size_t bytes, cudaStream_t stream) {
  return has_no_pools ? cudaErrorNotSupported : __real_cudaMallocAsync(memory, bytes, stream);
}

cudaError_t __wrap_cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  ++nodes_read;
  return __real_cudaGraphNodeGetType(node, type);
}
}
// NOLINTEND(bugprone-reserved-identifier)

TEST_CASE("calls that need temporary memory work on a device with no memory pools") {
  test::require_gpu();
  has_no_pools = true;
  const std::vector<float> reals{1, 2};
  const test::array<test::device, c128> z(2);
  argand::copy(reals.begin(), reals.end(), thrust::device_pointer_cast(z.begin()));
  argand::copy(thrust::cuda::par_nosync, z.begin(), z.end(), thrust::make_reverse_iterator(z.end()));
  has_no_pools = false;
  CHECK(widen(z.read()) == std::vector<wide>{2, 1});
}

TEST_CASE("a range that leaves its allocation is refused where the device reaches pageable memory") {
  const auto policy = test::device::policy();
  const test::array<test::device, float> x(100);
  reaches_pageable = true;
  CHECK_REFUSED(argand::fill(policy, x.begin(), x.begin() + (int64_t{1} << 33), 0), "past the end");
  reaches_pageable = false;
}

TEST_CASE("a capture reads each of its nodes once, however many calls use the graph's own memory") {
  test::require_gpu();
  constexpr int calls = 1000;
  const test::stream stream;
  const test::array<test::device, int64_t> sums(calls);
  const auto policy = thrust::cuda::par_nosync.on(stream);
  nodes_read = 0;
  const test::graph graph(stream, [&] {
    for (int call = 0; call < calls; ++call) {
      int* x = nullptr;
      test::check(cudaMallocAsync(&x, (call + 1) * sizeof(int), stream));
      argand::fill(policy, x, x + call + 1, 3);
      argand::reduce_into(policy, x, x + call + 1, sums.begin() + call);
      test::check(cudaFreeAsync(x, stream));
    }
  });
  CHECK((nodes_read > 0 && nodes_read <= 4 * calls));
  graph.launch(stream);
  stream.wait();
  CHECK(first_wrong(sums.read(), [](size_t i) { return wide(3 * (i + 1)); }) == -1);
}

// A second context stands in for a second device: its streams take neither this one's kernels nor its events.
TEST_CASE("a call on a stream of another context fails cleanly") {
  test::require_gpu();
  constexpr int n = 300000;
  const test::array<test::device, c64> x(std::vector<c64>(n, {1, 2}));
  const auto sum_on = [&](cudaStream_t stream) {
    return widen(argand::reduce(thrust::cuda::par.on(stream), x.begin(), x.end()));
  };
  CHECK(sum_on(cudaStreamLegacy) == wide(n, 2 * n));
  CUcontext other = nullptr;
  cudaStream_t foreign = nullptr;
  REQUIRE(argand::detail::gpu::driver_function<CUresult(CUcontext*, void*, int, unsigned, CUdevice)>("cuCtxCreate")(
              &other, nullptr, 0, 0, 0) == CUDA_SUCCESS);
  test::check(cudaStreamCreate(&foreign));
  DRIVER(cuCtxPopCurrent, &other);
  const size_t before = test::free_device_memory();
  for (int call = 0; call < 200; ++call) {
    REQUIRE_THROWS_AS(sum_on(foreign), thrust::system_error);
    REQUIRE(cudaGetLastError() == cudaSuccess);
  }
  CHECK(test::free_device_memory() + (size_t{4} << 20U) >= before);
  CHECK(sum_on(cudaStreamLegacy) == wide(n, 2 * n));
  DRIVER(cuCtxDestroy, other);
}
