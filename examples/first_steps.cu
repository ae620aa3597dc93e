// The README's example.
#include <argand/argand.hpp>

#include <iostream>

int main() try {
  constexpr int n = 32;
  cuDoubleComplex* psi = nullptr;
  cudaMalloc(&psi, n * sizeof *psi);

  // Stock Thrust works on the raw buffer.
  thrust::sequence(thrust::device, psi, psi + n, cuDoubleComplex{0, 0.1}, cuDoubleComplex{0.2, 0.2});

  // argand's algorithms take the same policies and pointers.
  argand::scale(thrust::device, psi, psi + n, 1 / argand::nrm2(thrust::device, psi, psi + n));
  const cuDoubleComplex overlap = argand::dotc(thrust::device, psi, psi + n, psi);

  cudaFree(psi);
  std::cout << overlap << '\n';
  return argand::abs(overlap - 1) < 1e-15 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
