// Runs a program if there is a GPU. Without one it exits with 77, a skip, or fails if ARGAND_REQUIRE_GPU is set.
#include <cuda_runtime.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

int main(int /*argc*/, char** argv) {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) {
    std::puts("there is no GPU");
    return std::getenv("ARGAND_REQUIRE_GPU") == nullptr ? 77 : 1; // NOLINT(concurrency-mt-unsafe): one thread.
  }
  execv(argv[1], argv + 1);
  std::perror(argv[1]);
  return 1;
}
