// The peers' form of transform_store_reduce.
#pragma once

#include <rows/vector_rows.hpp>

namespace bench {

/// It stores as it is read, which works because CUB reads each element once.
template <class Z, class Step> struct step_and_norm {
  Z* r;
  const Z* q;
  Step step;
  __device__ real_of<Z> operator()(int i) const { return argand::norm(r[i] = step(r[i], __ldg(q + i))); }
};

/// r = step(r, q), and then the sum of r's norms: in one pass, or in two that load better.
template <class Z, class Step>
void step_and_sum_norms(bool fused, Z* r, const Z* q, index_t n, Step step, real_of<Z>* sum, call how) {
  if (fused) {
    const step_and_norm<Z, Step> term{r, q, step};
    check(cub_sum(thrust::make_transform_iterator(thrust::counting_iterator<int>(0), term), n, sum, how));
  } else {
    thrust::transform(thrust::cuda::par_nosync.on(how.stream), r, r + n, q, r, cuda::proclaim_copyable_arguments(step));
    check(cub_sum(thrust::make_transform_iterator(r, squared_modulus<Z>{}), n, sum, how));
  }
}

} // namespace bench
