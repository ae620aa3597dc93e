// Stock Thrust and argand on a raw buffer of cuDoubleComplex, on the GPU if there is one.
#include <argand/argand.hpp>

#include <thrust/sequence.h>

#include <iostream>
#include <vector>

namespace {

constexpr int n = 32;

struct square {
  __host__ __device__ cuDoubleComplex operator()(cuDoubleComplex z) const { return z * z; }
};

template <class Policy, class Show> void run(Policy policy, cuDoubleComplex* psi, Show show) {
  thrust::sequence(policy, psi, psi + n, cuDoubleComplex{0, 0.1}, cuDoubleComplex{0.2, 0.2});
  show("thrust::sequence ", psi);
  argand::transform(policy, psi, psi + n, psi, square{});
  show("argand::transform", psi);
  std::cout << "argand::reduce    " << argand::reduce(policy, psi, psi + n) << '\n';
}

void show_host(const char* name, const cuDoubleComplex* z) {
  std::cout << name << ' ' << z[0] << ' ' << z[1] << ' ' << z[2] << " ... " << z[n - 1] << '\n';
}

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

} // namespace

int main() try {
  std::vector<cuDoubleComplex> on_host(n);
  cudaDeviceProp gpu{};
  if (cudaGetDeviceProperties(&gpu, 0) != cudaSuccess) {
    std::cout << "No GPU was found, so this runs on the CPU.\n";
    run(thrust::host, on_host.data(), show_host);
    return 0;
  }
  std::cout << "This runs on the GPU: " << gpu.name << ".\n";
  cuDoubleComplex* psi = nullptr;
  check(cudaMalloc(&psi, n * sizeof *psi));
  run(thrust::device, psi, [&](const char* name, const cuDoubleComplex* z) {
    check(cudaMemcpy(on_host.data(), z, n * sizeof *z, cudaMemcpyDeviceToHost));
    show_host(name, on_host.data());
  });
  check(cudaFree(psi));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
