// An exact sum of an array that is split across MPI ranks. It prints the same for any number of them.
#include <argand/argand.hpp>
#include <argand/mpi.hpp>

#include <thrust/device_vector.h>

#include <iostream>
#include <vector>

namespace {

template <class Vector> void report(const Vector& part, int rank) {
  const cuDoubleComplex sum = argand::mpi::reduce(MPI_COMM_WORLD, part.begin(), part.end(), argand::exact);
  const auto [largest, index] = argand::mpi::max_element(MPI_COMM_WORLD, part.begin(), part.end());
  if (rank == 0) {
    std::cout << "sum " << sum << "\nlargest " << largest << " at " << index << '\n';
  }
}

} // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  const cuDoubleComplex whole[] = {{1e308, 1}, {1e308, 1e-300}, {-1e308, -1}, {-1e308, 0}, {1e-308, 0}};
  const std::vector<cuDoubleComplex> part(whole + 5 * rank / ranks, whole + 5 * (rank + 1) / ranks);

  int gpus = 0;
  if (cudaGetDeviceCount(&gpus) == cudaSuccess && gpus > 0 && cudaSetDevice(rank % gpus) == cudaSuccess) {
    report(thrust::device_vector<cuDoubleComplex>(part), rank);
  } else {
    report(part, rank);
  }
  MPI_Finalize();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  MPI_Abort(MPI_COMM_WORLD, 1);
}
