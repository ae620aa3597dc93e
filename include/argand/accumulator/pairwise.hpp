// Adding a batch of values in pairs.
#pragma once

#include <argand/scalar/rounding.hpp>
#include <argand/source/batch.hpp>

namespace argand::detail {

/// The most values in a batch. Adding 16 in pairs takes four roundings; with one to take them in, one to finish and
/// two in a complex product, the error is at most 8 half-ulps, or 4 eps, of the sum of the moduli.
inline constexpr int largest_batch = 16;

/// a + b, never fused with a product.
template <class T> ARGAND_INLINE T plain_sum(T a, T b) {
  if constexpr (is_precision_v<T>) {
    return unfused_sum(a, b);
  } else {
    return static_cast<T>(a + b);
  }
}

#ifdef __CUDA_ARCH__
template <class R> ARGAND_INLINE cartesian<R> plain_sum(cartesian<R> a, cartesian<R> b) {
  return {unfused_sum(a.re, b.re), unfused_sum(a.im, b.im)};
}
#else
// Host compilers do not see by themselves that both parts fit one register.
#define ARGAND_SUM_OF_BOTH_PARTS(R)                                      \
  ARGAND_INLINE cartesian<R> plain_sum(cartesian<R> a, cartesian<R> b) { \
    using both __attribute__((vector_size(2 * sizeof(R)))) = R;          \
    const both x = {a.re, a.im};                                         \
    const both y = {b.re, b.im};                                         \
    const both sum = x + y;                                              \
    return {sum[0], sum[1]};                                             \
  }
ARGAND_SUM_OF_BOTH_PARTS(float)
ARGAND_SUM_OF_BOTH_PARTS(double)
#undef ARGAND_SUM_OF_BOTH_PARTS
#endif

/// Adds `term(k)` for each k below `Count`.
template <int Count, int First = 0, int Stride = 1, class Term> ARGAND_INLINE auto pairwise_sum(const Term& term) {
  static_assert(Count <= largest_batch);
  if constexpr (First + Stride >= Count) {
    return term(First);
  } else {
    const auto a = pairwise_sum<Count, First, 2 * Stride>(term);
    return plain_sum(a, pairwise_sum<Count, First + Stride, 2 * Stride>(term));
  }
}

/// The same additions, laid out so that a host compiler vectorises them across the terms.
template <class R, class Term> ARGAND_INLINE cartesian<R> pairwise_sum_across_terms(const Term& term) {
  R re[largest_batch];
  R im[largest_batch];
  for (int k = 0; k < largest_batch; ++k) {
    const cartesian<R> z = term(k);
    re[k] = z.re;
    im[k] = z.im;
  }
  const auto fold = [&](int width) {
    for (int k = 0; k < width; ++k) {
      re[k] += re[k + width];
      im[k] += im[k + width];
    }
  };
  static_assert(largest_batch == 16);
  fold(8);
  fold(4);
  fold(2);
  fold(1);
  return {re[0], im[0]};
}

} // namespace argand::detail
