// A second file that includes everything, to link with the demo.
#include <argand/argand.hpp>

cuDoubleComplex total(const cuDoubleComplex* z, int n) { return argand::reduce(thrust::device, z, z + n); }
