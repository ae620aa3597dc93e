// Bad input gets a clear exception, nothing is written, and the context stays usable.
#include "common.hpp"

TEST_ON_ALL_SYSTEMS("reversed, null, misaligned and overlapping ranges are refused") {
  const auto policy = TestType::policy();
  const auto values = test::small_integers<c64>(100);
  const test::array<TestType, c64> x(values);
  const test::array<TestType, c64> odd(100, 2);
  c64* const null = nullptr;
  c64* const first = x.begin();
  float* const parts = argand::pointer_cast<float>(first);
  CHECK_REFUSED(argand::reduce(policy, x.end(), first), "reversed");
  CHECK_REFUSED(argand::fill(policy, x.end(), first, 0), "reversed");
  CHECK_REFUSED(argand::copy(policy, first, x.end(), null), "null pointer");
  CHECK_REFUSED(argand::dot(policy, first, x.end(), null), "null pointer");
  CHECK_REFUSED(argand::reduce_into(policy, first, x.end(), null), "null pointer");
  CHECK_REFUSED(argand::scale(policy, first, x.end(), null), "null pointer");
  CHECK_REFUSED(argand::reduce(policy, odd.begin(), odd.end()), "not aligned to the 4 bytes");
  CHECK_REFUSED(argand::copy(policy, first, first + 50, first + 1), "overlaps");
  CHECK_REFUSED(argand::inclusive_scan(policy, first + 1, first + 50, first), "overlaps");
  CHECK_REFUSED(argand::transform(policy, first, x.end(), parts, op::norm{}), "overlaps");
  CHECK_REFUSED(argand::scale(policy, first, x.end(), first), "overlaps");
  CHECK_REFUSED(argand::split(policy, first, first + 10, parts + 100, parts + 105), "overlaps another output");
  CHECK_REFUSED(argand::transform_store_reduce(policy, first, first + 50, first + 1, op::conj{}, op::norm{}),
                "overlaps");
  CHECK_REFUSED(
      argand::transform_store_reduce_into(policy, first, first + 50, first + 50, first + 51, op::conj{}, op::norm{}),
      "overlaps");
  CHECK_REFUSED(argand::phase_ramp(policy, first, x.end(), 0, std::nan("")), "finite");
  CHECK(test::same_bits(x.read(), values));
  CHECK(widen(argand::reduce(policy, first, first + 1)) == widen(values[0]));
}

TEST_ON_ALL_SYSTEMS("an empty range needs no memory") {
  const auto policy = TestType::policy();
  c64* const null = nullptr;
  CHECK(argand::copy(policy, null, null, null) == null);
  CHECK(argand::inclusive_scan(policy, null, null, null) == null);
  CHECK(widen(argand::dot(policy, null, null, null, c64{1, 2})) == wide(1, 2));
}

#ifdef __CUDACC__
TEST_CASE("memory that the device cannot reach is refused") {
  test::require_gpu();
  int reaches_pageable = 0;
  test::check(cudaDeviceGetAttribute(&reaches_pageable, cudaDevAttrPageableMemoryAccess, 0));
  std::vector<c64> pageable(100, {1, 2});
  const test::array<test::device, c64> x(pageable);
  if (reaches_pageable != 0) {
    CHECK(widen(argand::reduce(thrust::device, pageable.begin(), pageable.end())) == wide(100, 200));
  } else {
    CHECK_REFUSED(argand::reduce(thrust::device, pageable.begin(), pageable.end()), "pageable host memory");
    CHECK_REFUSED(argand::copy(thrust::device, x.begin(), x.end(), pageable.data()), "pageable host memory");
    CHECK_REFUSED(argand::scale(thrust::device, x.begin(), x.end(), pageable.data()), "pageable host memory");
  }
  CHECK_REFUSED(argand::fill(thrust::device, x.begin(), x.begin() + (int64_t{1} << 33), 0), "past the end");
  CHECK(widen(argand::reduce(thrust::device, x.begin(), x.end())) == wide(100, 200));
}

TEST_CASE("a call that waits is refused under capture, and the capture goes on") {
  test::require_gpu();
  const test::stream stream;
  const test::array<test::device, c64> x({{1, 2}, {3, 4}, {0, 0}});
  const auto nosync = thrust::cuda::par_nosync.on(stream);
  const test::graph sum(stream, [&] {
    CHECK_REFUSED(argand::reduce(nosync, x.begin(), x.end()), "_into");
    CHECK_REFUSED(argand::fill(thrust::cuda::par.on(stream), x.begin(), x.end(), 0), "par_nosync");
    argand::reduce_into(nosync, x.begin(), x.begin() + 2, x.begin() + 2);
  });
  sum.launch(stream);
  stream.wait();
  CHECK(widen(x.read()[2]) == wide(4, 6));
}

TEST_CASE("a range that leaves the mapped part of virtual memory is refused") {
  test::require_gpu();
  test::check(cudaFree(nullptr));
#define DRIVER(name, ...) \
  REQUIRE(argand::detail::gpu::driver_function<decltype(name)>(#name)(__VA_ARGS__) == CUDA_SUCCESS)
  CUmemAllocationProp kind{};
  kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  const CUmemAccessDesc access{kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  size_t page = 0;
  CUdeviceptr start = 0;
  DRIVER(cuMemGetAllocationGranularity, &page, &kind, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  DRIVER(cuMemAddressReserve, &start, 4 * page, 0, 0, 0);
  for (const CUdeviceptr place : {start, start + page}) {
    CUmemGenericAllocationHandle memory{};
    DRIVER(cuMemCreate, &memory, page, &kind, 0);
    DRIVER(cuMemMap, place, page, 0, memory, 0);
    DRIVER(cuMemRelease, memory);
  }
  DRIVER(cuMemSetAccess, start, 2 * page, &access, 1);
  auto* const x = reinterpret_cast<int*>(start); // NOLINT(performance-no-int-to-ptr)
  const auto n = static_cast<int64_t>(2 * page / sizeof(int));
  argand::fill(thrust::device, x, x + n, 1);
  CHECK_REFUSED(argand::fill(thrust::device, x, x + n + 1, 0), "past the end");
  CHECK(argand::reduce(thrust::device, x, x + n) == n);
  DRIVER(cuMemUnmap, start, 2 * page);
  DRIVER(cuMemAddressFree, start, 4 * page);
#undef DRIVER
}

TEST_CASE("an error that the caller left behind is neither reported nor cleared") {
  test::require_gpu();
  const test::array<test::device, c64> x(std::vector<c64>(100000, {1, 2}));
  REQUIRE(cudaSetDevice(-1) == cudaErrorInvalidDevice);
  CHECK(widen(argand::reduce(thrust::device, x.begin(), x.end())) == wide(100000, 200000));
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
}
#endif
