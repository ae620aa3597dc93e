// The kernels that library_kernels.cu does not reach, on reals. ptx.cpp reads them.
#include <argand/algorithm.hpp>

#include <cuda/std/mdspan>

void use_other_kernels(double* x, double* y, int* indices, std::uint64_t* rejected, int n) {
  const cuda::std::mdspan<double, cuda::std::dextents<int, 2>> matrix(x, n, n);
  const cuda::std::mdspan<double, cuda::std::dextents<int, 1>> vector(y, n);
  argand::copy(thrust::device, vector, matrix);
  argand::reduce_axis(thrust::device, matrix, 0, vector);
  argand::reduce_into(thrust::device, x, x + n, y, argand::exact);
  argand::scatter_add(thrust::device, x, x + n, indices, y, y + n, rejected);
  argand::scatter_add_atomic(thrust::device, x, x + n, indices, y, y + n, rejected);
}
