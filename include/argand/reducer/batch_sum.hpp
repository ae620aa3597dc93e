// The sum of one batch, in the way that suits a kernel or a CPU.
#pragma once

#include <argand/reducer/pairwise.hpp>

namespace argand::detail {

#ifdef __CUDA_ARCH__
/// Adds `term(k)` for each slot. It must be zero where the slot holds nothing.
template <bool Computed, class Slots, class Term>
ARGAND_INLINE auto batch_sum(const Slots& /*slots*/, const Term& term) {
  return pairwise_sum<Slots::count>(term);
}
#else
ARGAND_INLINE vectors_of<float>::pair sum_of_halves(pack<float> x) {
  const pack<float> sum = x + pack<float>{x[2], x[3], x[2], x[3]};
  return vectors_of<float>::pair{sum[0], sum[1]};
}

/// The additions of `pairwise_sum` on the terms from `first` on, several to an instruction if their operands are
/// `Adjacent` in memory. Complex terms that are `Computed` have a vector for each part, except where FMA instructions
/// make `unfused_product` opaque to the compiler. Others stay interleaved.
template <int Count, bool Adjacent, bool Computed, class Term>
ARGAND_INLINE auto vector_sum(const Term& term, int first = 0) {
  using T = decltype(term(0));
  using R = part_t<T>;
  if constexpr (Adjacent && Count % 8 == 0 && is_precision_v<T>) {
    packed<R, Count> terms;
    for (int k = 0; k < Count; ++k) {
      terms.items[k] = term(first + k);
    }
    return terms.sum();
  } else if constexpr (Adjacent && Count % 8 == 0 && is_complex_v<T> && Computed && !ARGAND_HAS_FMA) {
    packed<R, Count> re;
    packed<R, Count> im;
    for (int k = 0; k < Count; ++k) {
      const T z = term(first + k);
      re.items[k] = z.re;
      im.items[k] = z.im;
    }
    const pack<R> x = re.sum_of_packs();
    const pack<R> y = im.sum_of_packs();
    if constexpr (is_same_v<R, float>) {
      return sum_of_halves(pack<R>{x[0], y[0], x[1], y[1]} + pack<R>{x[2], y[2], x[3], y[3]});
    } else {
      return pack<R>{x[0], y[0]} + pack<R>{x[1], y[1]};
    }
  } else if constexpr (Adjacent && Count >= 4 && is_same_v<T, cartesian<float>>) {
    return sum_of_halves(pairwise_sum<(Count + 1) / 2>([&](int pair) __attribute__((always_inline)) {
      const T a = term(first + 2 * pair);
      const T b = 2 * pair + 1 < Count ? term(first + 2 * pair + 1) : T{};
      return pack<R>{a.re, a.im, b.re, b.im};
    }));
  } else {
    return pairwise_sum<Count>([&](int k) __attribute__((always_inline)) { return in_register(term(first + k)); });
  }
}

/// Adds `term(k)` for each slot that holds an element, and leaves the sum in a register. A partial batch goes in pieces
/// of 1, 2, 4 and 8 terms. In that order, no term is rounded more than four times.
template <bool Computed, class Slots, class Term> ARGAND_INLINE auto batch_sum(const Slots& slots, const Term& term) {
  constexpr bool adjacent = is_adjacent_v<Slots>;
  if constexpr (is_partial_v<Slots>) {
    static_assert(Slots::count == 16);
    decltype(in_register(term(0))) sum{};
    if ((slots.held & 1) != 0) {
      sum = vector_sum<1, adjacent, Computed>(term, slots.held - 1);
    }
    if ((slots.held & 2) != 0) {
      sum = plain_sum(sum, vector_sum<2, adjacent, Computed>(term, slots.held & (8 + 4)));
    }
    if ((slots.held & 4) != 0) {
      sum = plain_sum(sum, vector_sum<4, adjacent, Computed>(term, slots.held & 8));
    }
    if ((slots.held & 8) != 0) {
      sum = plain_sum(sum, vector_sum<8, adjacent, Computed>(term));
    }
    return sum;
  } else {
    return vector_sum<Slots::count, adjacent, Computed>(term);
  }
}
#endif

} // namespace argand::detail
