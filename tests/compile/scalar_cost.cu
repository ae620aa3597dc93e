// Pairs of kernels that do the same work, with argand and by hand. ptx.cpp counts their instructions.
#include <argand/operators.hpp>
#include <argand/scalar.hpp>

#define KERNEL(name, In, Out, result)                       \
  extern "C" __global__ void name(const In* in, Out* out) { \
    [[maybe_unused]] const auto a = in[0];                  \
    [[maybe_unused]] const auto b = in[1];                  \
    out[0] = result;                                        \
  }

using c64 = argand::complex<float>;
using c128 = argand::complex<double>;

KERNEL(sum_by_hand, float2, float2, make_float2(a.x + b.x - 2, a.y + b.y))
KERNEL(sum_by_operators, float2, float2, a + b - 2)
KERNEL(sum_by_complex, c64, c64, a + b - 2)

KERNEL(scale_by_hand, double2, double2, make_double2(a.x* b.x, a.y* b.x))
KERNEL(scale_by_operators, double2, double2, a* b.x)
KERNEL(scale_by_complex, c128, c128, a* b.real())

KERNEL(product_by_hand, double2, double2, make_double2(a.x* b.x - a.y * b.y, a.x* b.y + a.y * b.x))
KERNEL(product_by_operators, double2, double2, a* b)
KERNEL(product_by_complex, c128, c128, a* b)

KERNEL(cast_by_hand, float2, double2, make_double2(a.x, a.y))
KERNEL(cast_by_operators, float2, double2, argand::complex_cast<double2>(argand::complex_cast<std::complex<float>>(a)))
KERNEL(cast_by_complex, float2, c128, *argand::pointer_cast<c64>(in))

extern "C" __global__ void add_atomically(cuComplex* total, cuComplex z) { argand::atomic_add(total, z); }
