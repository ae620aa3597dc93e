// Finds the shifts of 4096 pairs of 128 x 128 chips. It needs 3 GB on the GPU.
#include "radar.hpp"

using namespace example;

int main() {
  return status_of([] {
    constexpr int pairs = 4096;
    const auto stream = make_stream();
    const radar::correlator images{pairs, stream.get()};
    images.acquire();
    images.find_peaks(fft({radar::side, radar::side}, pairs, stream.get()));
    std::cout << images.count_recovered() << " of " << pairs << " shifts recovered\n";
    return images.count_recovered() == pairs;
  });
}
