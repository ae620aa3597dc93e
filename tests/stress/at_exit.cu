// A call after main has returned gives the right result or an exception.
#include <argand/algorithm.hpp>

#include <thrust/iterator/constant_iterator.h>

#include <cstdio>
#include <cstdlib>

namespace {

constexpr int n = 1000000;

bool sums_right() {
  const thrust::constant_iterator<cuComplex> values(cuComplex{1, 2});
  return argand::op::equal_to{}(argand::reduce(thrust::device, values, values + n), cuComplex{n, 2 * n});
}

struct sums_when_destroyed {
  ~sums_when_destroyed() {
    try {
      if (!sums_right()) {
        std::_Exit(1);
      }
    } catch (const std::exception& error) {
      std::puts(error.what());
    }
  }
};

const sums_when_destroyed after_the_runtime;

} // namespace

int main() try {
  const bool right = sums_right();
  static const sums_when_destroyed before_the_runtime;
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
