#include <algorithm/common.hpp>

#include <cublas_v2.h>

template <class T> using array = test::array<test::device, T>;

TEST_CASE("a solver's iteration with cuBLAS is one graph") {
  test::require_gpu();
  constexpr int n = 300000;
  const test::stream stream;
  cublasHandle_t blas = nullptr;
  REQUIRE(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS);
  REQUIRE(cublasSetStream(blas, stream) == CUBLAS_STATUS_SUCCESS);
  // Power iteration on a diagonal matrix, whose largest entry is 3.
  std::vector<c128> entries(n, {1, 0});
  entries[1234] = {3, 0};
  const array<c128> diagonal(entries);
  const array<c128> x(std::vector<c128>(n, {1, 1}));
  const array<c128> y(n);
  const array<double> scalars({0, 0, 1});
  double* const norm = scalars.begin();
  const auto policy = thrust::cuda::par_nosync.on(stream);
  const test::graph iteration(stream, [&] {
    CHECK(cublasZdgmm(blas, CUBLAS_SIDE_LEFT, n, 1, x.begin(), n, diagonal.begin(), 1, y.begin(), n) ==
          CUBLAS_STATUS_SUCCESS);
    argand::nrm2_into(policy, y.begin(), y.end(), norm);
    argand::transform(policy, norm + 2, norm + 3, norm, norm + 1, op::divides{});
    argand::axpby(policy, y.begin(), y.end(), x.begin(), norm + 1, 0);
  });
  for (int replay = 0; replay < 40; ++replay) {
    iteration.launch(stream);
  }
  stream.wait();
  CHECK(std::abs(scalars.read()[0] - 3) < 1e-14);
  cublasDestroy(blas);
}
