// Adding a batch of values in pairs.
#pragma once

#include <argand/core/batch.hpp>
#include <argand/reducer/vectors.hpp>
#include <argand/scalar/rounding.hpp>

namespace argand::detail {

/// The most values in a batch. Adding 16 in pairs takes four roundings; with one to take them in, one to finish and
/// two in a complex product, the error is at most 8 half-ulps, or 4 eps, of the sum of the moduli.
inline constexpr int largest_batch = 16;

/// a + b, never fused with a product. Integers wrap, so that the order of a sum does not matter.
template <class T> ARGAND_INLINE T plain_sum(T a, T b) {
  if constexpr (is_precision_v<T>) {
    return unfused_sum(a, b);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
  } else {
    return a + b;
  }
}

#ifdef __CUDA_ARCH__
template <class R> ARGAND_INLINE cartesian<R> plain_sum(cartesian<R> a, cartesian<R> b) {
  return {unfused_sum(a.re, b.re), unfused_sum(a.im, b.im)};
}
#else
template <class R> ARGAND_INLINE cartesian<R> plain_sum(cartesian<R> a, cartesian<R> b) {
  return held_as<cartesian<R>>(in_register(a) + in_register(b));
}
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

#ifndef __CUDA_ARCH__
/// Reals that a loop fills, which a host compiler vectorises, and that are then read a pack at a time.
template <class R, int Count> struct packed {
  static constexpr int packs = Count / pack_length<R>;
  R items[Count];

  ARGAND_INLINE pack<R> operator()(int which) const {
    pack<R> some;
    __builtin_memcpy(&some, items + which * pack_length<R>, sizeof some);
    return some;
  }
  [[nodiscard]] ARGAND_INLINE pack<R> sum_of_packs() const { return pairwise_sum<packs>(*this); }
  [[nodiscard]] ARGAND_INLINE R sum() const {
    const pack<R> sums = sum_of_packs();
    return pairwise_sum<pack_length<R>>([&](int lane) -> R { return sums[lane]; });
  }
};
#endif

} // namespace argand::detail
