// Reconstructs 256 x 256 x 128 voxels from 16 coils, undersampled four times. It needs 4 GB on the GPU.
#include "mri.hpp"

using namespace example;

int main() {
  return status_of([] {
    const auto stream = make_stream();
    const mri::reconstruction scan{{128, 256, 256}, stream.get()};
    mri::solve(scan, 100, [&](int iteration) {
      if (iteration % 10 == 0) {
        std::cout << "iteration " << iteration << ": residual " << scan.residual() << '\n';
      }
    });
    std::cout << "error against the phantom: " << scan.error() << '\n';
    return scan.error() < 0.01F;
  });
}
