// A struct of a codebase's own joins through one specialisation.
#include "support.hpp"

#include <argand/algorithm.hpp>

struct sample {
  float i;
  float q;
};
template <> struct argand::complex_traits<sample> : argand::complex_members<&sample::i, &sample::q> {};

int main() {
  return example::status_of([] {
    const example::buffer<sample> memory(100);
    sample* const x = memory.get();
    argand::fill(thrust::device, x, x + 100, std::complex<double>(3, 4));
    const sample energy = argand::dotc(thrust::device, x, x + 100, x);
    std::cout << energy.i << ' ' << argand::sqrt(energy).i << '\n';
    return energy.i == 2500 && energy.q == 0;
  });
}
