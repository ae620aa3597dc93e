// The same headers under the host compiler, in the same program.
#include <argand/argand.hpp>

cuDoubleComplex total_on_host(const cuDoubleComplex* z, int n) { return argand::reduce(thrust::host, z, z + n); }
