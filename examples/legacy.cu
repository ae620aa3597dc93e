// A codebase that has its own component-wise operators on float2 takes everything but argand's global ones.
#include "support.hpp"

#include <argand/algorithm.hpp>

// As in helper_math.h.
inline __host__ __device__ float2 operator*(float2 a, float2 b) { return {a.x * b.x, a.y * b.y}; }

namespace {

struct square_then_stretch {
  float2 factors;
  __host__ __device__ float2 operator()(float2 z) const {
    const float2 square = argand::op::multiplies{}(z, z);
    return square * factors;
  }
};

} // namespace

int main() {
  return example::status_of([] {
    const example::buffer<float2> memory(4);
    float2* const z = memory.get();
    argand::fill(thrust::device, z, z + 4, float2{1, 2});
    argand::transform(thrust::device, z, z + 4, z, square_then_stretch{{1, 10}});
    const argand::complex<float> sum = argand::reduce(thrust::device, z, z + 4);
    std::cout << sum.real() << ' ' << sum.imag() << '\n';
    return sum == argand::complex<float>(-12, 160);
  });
}
