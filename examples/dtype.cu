// Choosing a type at run time, as a tensor library does.
#include "support.hpp"

#include <argand/algorithm.hpp>

namespace {

double norm_of(const void* data, argand::dtype type, std::int64_t n) {
  return argand::visit(type, [&](auto tag) {
    const auto* first = static_cast<const typename decltype(tag)::type*>(data);
    return argand::nrm2(thrust::device, first, first + n, 0.0);
  });
}

} // namespace

int main() {
  return example::status_of([] {
    const example::buffer<cuComplex> z(4);
    argand::fill(thrust::device, z.get(), z.get() + 4, cuComplex{3, 4});
    const double norm = norm_of(z.get(), argand::dtype_of<cuComplex>, 4);
    std::cout << norm << '\n';
    return norm == 10 && argand::promote(argand::dtype::complex64, argand::dtype::float64) == argand::dtype::complex128;
  });
}
