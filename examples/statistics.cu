// Several statistics in one pass, the coherence of blocks, and a reducer of one's own.
#include "support.hpp"

#include <argand/argand.hpp>

namespace {

namespace reducer = argand::reducer;

struct coherence {
  template <class Sums> __host__ __device__ float operator()(const Sums& sums) const {
    const auto [cross, first, second] = sums;
    return argand::abs(cross) / (sqrtf(first) * sqrtf(second));
  }
};

void multilook(const cuComplex* first, const cuComplex* second, float* out, int rows, int cols) {
  const auto a = argand::view(first, rows / 8, 8, cols / 4, 4);
  const auto b = argand::view(second, rows / 8, 8, cols / 4, 4);
  argand::reduce_axis(thrust::device, argand::zip(a * conj(b), norm(a), norm(b)), argand::axes{1, 3},
                      argand::view(out, rows / 8, cols / 4), reducer::sum{}.then(coherence{}));
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): as the manual has it.
/// The share of the samples whose modulus is over a limit.
struct share_clipped {
  struct counts {
    std::int64_t over;
    std::int64_t all;
  };
  float limit;

  __host__ __device__ counts identity() const { return {0, 0}; }
  __host__ __device__ counts add(counts so_far, cuComplex z) const {
    return {so_far.over + (argand::abs(z) > limit ? 1 : 0), so_far.all + 1};
  }
  __host__ __device__ counts merge(counts a, counts b) const { return {a.over + b.over, a.all + b.all}; }
  __host__ __device__ double finish(counts c) const { return static_cast<double>(c.over) / static_cast<double>(c.all); }
};
// NOLINTEND(readability-convert-member-functions-to-static)

bool is_ramp(const cuComplex* samples, int n) {
  const auto [mean, peak, clipped] = argand::reduce(
      thrust::device, samples, samples + n, reducer::each{reducer::mean{}, reducer::argmax{}, share_clipped{47.5F}});
  return mean == 31.5F && peak == n - 1 && clipped == 0.25;
}

} // namespace

int main() {
  return example::status_of([] {
    const example::buffer<cuComplex> ramp(64);
    const example::buffer<float> out(2);
    argand::sequence(thrust::device, ramp.get(), ramp.get() + 64);
    multilook(ramp.get(), ramp.get(), out.get(), 8, 8);
    return is_ramp(ramp.get(), 64) && std::abs(example::download(out.get(), 2)[1] - 1) < 1e-6F;
  });
}
