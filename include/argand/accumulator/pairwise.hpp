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

/// A T from itself, or from the vector of its parts in which the host holds it.
template <class T, class Held> ARGAND_INLINE T from_register(Held held) {
  if constexpr (is_same_v<T, Held>) {
    return held;
  } else {
    return {held[0], held[1]};
  }
}

#ifdef __CUDA_ARCH__
template <class R> ARGAND_INLINE cartesian<R> plain_sum(cartesian<R> a, cartesian<R> b) {
  return {unfused_sum(a.re, b.re), unfused_sum(a.im, b.im)};
}
#else
/// Room for the two parts of a complex value, and the widest vector that every processor has.
template <class R> struct vectors_of;
template <> struct vectors_of<float> {
  using pair __attribute__((vector_size(8))) = float;
  using pack __attribute__((vector_size(16))) = float;
};
template <> struct vectors_of<double> {
  using pair __attribute__((vector_size(16))) = double;
  using pack = pair;
};
template <class R> using pack = typename vectors_of<R>::pack;
template <class R> inline constexpr int lanes = sizeof(pack<R>) / sizeof(R);

// Host compilers do not see by themselves that both parts fit one register.
template <class T> ARGAND_INLINE T in_register(T x) { return x; }
template <class R> ARGAND_INLINE auto in_register(cartesian<R> z) { return typename vectors_of<R>::pair{z.re, z.im}; }

template <class R> ARGAND_INLINE cartesian<R> plain_sum(cartesian<R> a, cartesian<R> b) {
  return from_register<cartesian<R>>(in_register(a) + in_register(b));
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

#ifdef __CUDA_ARCH__
/// Adds `term(k)` for each slot. It must be zero where the slot holds nothing.
template <bool Computed, class Slots, class Term>
ARGAND_INLINE auto batch_sum(const Slots& /*slots*/, const Term& term) {
  return pairwise_sum<Slots::count>(term);
}
#else
/// Reals that a loop fills, which a host compiler vectorises, and that are then read a pack at a time.
template <class R, int Count> struct packed {
  static constexpr int packs = Count / lanes<R>;
  R items[Count];

  ARGAND_INLINE pack<R> operator()(int which) const {
    pack<R> some;
    __builtin_memcpy(&some, items + which * lanes<R>, sizeof some);
    return some;
  }
  [[nodiscard]] ARGAND_INLINE pack<R> sum_of_packs() const { return pairwise_sum<packs>(*this); }
  [[nodiscard]] ARGAND_INLINE R sum() const {
    const pack<R> sums = sum_of_packs();
    return pairwise_sum<lanes<R>>([&](int lane) -> R { return sums[lane]; });
  }
};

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

// What the host's slots say of themselves. Partial ones hold their first `held` elements, and not all.
template <class Slots, class = void> inline constexpr bool is_partial_v = false;
template <class Slots> inline constexpr bool is_partial_v<Slots, enable_if_t<!Slots::is_whole>> = true;
template <class Slots, class = void> inline constexpr bool is_adjacent_v = false;
template <class Slots> inline constexpr bool is_adjacent_v<Slots, enable_if_t<Slots::is_adjacent>> = true;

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
