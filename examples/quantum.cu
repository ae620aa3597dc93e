// Measures a state of 28 qubits. It needs 11 GB on the GPU.
#include "quantum.hpp"

using namespace example;

int main() {
  return status_of([] {
    constexpr int64_t states = int64_t{1} << 28;
    constexpr int64_t shots = 8;
    const buffer<quantum::amplitude> psi(states);
    const buffer<quantum::amplitude> phi(states);
    const buffer<double> cumulative(states);
    const buffer<int64_t> samples(shots);
    argand::fill(thrust::device, phi.get(), phi.get() + states, 1 / std::sqrt(states));
    argand::phase_ramp(thrust::device, phi.get(), phi.get() + states, 0, quantum::turns_per_state);

    const auto result =
        quantum::measure(thrust::device, {psi.get(), phi.get(), cumulative.get(), states, samples.get(), shots}, 1);
    std::cout << "overlap " << result.overlap << ", parity " << result.parity << ", even with probability "
              << result.even << "\nsamples";
    bool all_even = true;
    for (const int64_t state : download(samples.get(), shots)) {
      std::cout << ' ' << state;
      all_even = all_even && quantum::is_even(state);
    }
    std::cout << '\n';
    return all_even;
  });
}
