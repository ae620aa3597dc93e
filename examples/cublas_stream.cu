// argand and cuBLAS on one stream, passing a scalar through device memory, with one wait at the end.
#include "support.hpp"

#include <argand/argand.hpp>

#include <cublas_v2.h>

using example::check;

int main() {
  return example::status_of([] {
    constexpr int n = 1000;
    const auto stream = example::make_stream();
    const example::buffer<cuDoubleComplex> memory(n + 1);
    cuDoubleComplex* const x = memory.get();
    cuDoubleComplex* const energy = x + n;
    cublasHandle_t blas = nullptr;
    check(cublasCreate(&blas));
    check(cublasSetStream(blas, stream.get()));
    check(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));

    const auto policy = thrust::cuda::par_nosync.on(stream.get());
    argand::fill(policy, x, x + n, cuDoubleComplex{0, 1});
    argand::dotc_into(policy, x, x + n, x, energy);
    check(cublasZscal(blas, n, energy, x, 1));
    const cuDoubleComplex sum = argand::reduce(policy, x, x + n);

    check(cublasDestroy(blas));
    std::cout << sum << '\n';
    return sum == cuDoubleComplex{0, n * n};
  });
}
