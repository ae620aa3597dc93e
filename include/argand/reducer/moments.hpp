// The mean and the variance.
#pragma once

#include <argand/reducer/each.hpp>
#include <argand/reducer/sum.hpp>
#include <argand/reducer/then.hpp>

namespace argand::detail {

struct count_accumulator {
  static constexpr bool is_portable = true;
  using state = index_t;

  static ARGAND_INLINE state identity() { return 0; }
  static ARGAND_INLINE state initial() { return 0; }
  template <class Slots, class Values>
  static ARGAND_INLINE void add(state& count, const Slots& slots, const Values& /*values*/) {
    count += count_held(slots);
  }
  static ARGAND_INLINE state merge(state a, state b) { return a + b; }
  static ARGAND_INLINE index_t finish(state count) { return count; }
};

struct sum_over_count {
  template <class T> ARGAND_INLINE T operator()(const cuda::std::tuple<T, index_t>& both) const {
    const T sum = cuda::std::get<0>(both);
    const auto count = static_cast<part_t<T>>(cuda::std::get<1>(both));
    if constexpr (is_complex_v<T>) {
      return complex_traits<T>::make(argand::real(sum) / count, argand::imag(sum) / count);
    } else {
      return sum / count;
    }
  }
};

template <class T> auto mean_accumulator() {
  const auto both = each_of<false>(sum_accumulator<T>{}, count_accumulator{});
  return then_accumulator<remove_cv_t<decltype(both)>, T, sum_over_count, false>{both, {}};
}

/// Of reals of type R, or of complex values if there are two `Parts`. A batch takes two passes in registers, about one
/// of its own elements, so a large mean cancels exactly. States merge by the rule of Chan, Golub and LeVeque, with the
/// mean in twice the precision.
template <class R, int Parts> struct variance_accumulator {
  static constexpr bool is_portable = true;
  static constexpr bool is_costly = true;
  struct state {
    compensated<R> mean[Parts];
    compensated<R> squares; ///< Of the distances from the mean.
    index_t count;
  };
  index_t ddof;

  static ARGAND_INLINE state identity() { return {}; }
  static ARGAND_INLINE state initial() { return {}; }

  template <class Slots, class Values>
  static ARGAND_INLINE void add(state& moments, const Slots& slots, const Values& values) {
    const auto held = evaluate<cartesian<R>>(slots, values);
    const int count = count_held(slots);
    const R share = 1 / static_cast<R>(count);
    state of_batch{{}, {}, count};
    ARGAND_UNROLL
    for (int part = 0; part < Parts; ++part) {
      const auto value = [&](int k) { return part == 0 ? held(k).re : held(k).im; };
      R pivot = 0;
      ARGAND_UNROLL
      for (int k = 0; k < (are_loose_v<Slots> ? Slots::count : 1); ++k) {
        pivot = slots.holds(k) ? value(k) : pivot;
      }
      const auto offset = [&](int k) { return slots.holds(k) ? unfused_sum(value(k), -pivot) : R{0}; };
      const R shift = unfused_product(batch_sum<true>(slots, offset), share);
      const auto mean = two_sum(pivot, shift);
      of_batch.mean[part] = {mean.high, mean.low};
      of_batch.squares.high += batch_sum<true>(
          slots, [&](int k) { return slots.holds(k) ? unfused_product(offset(k) - shift, offset(k) - shift) : R{0}; });
    }
    moments = merge(moments, of_batch);
  }

  static ARGAND_INLINE state merge(const state& a, const state& b) {
    if (a.count == 0 || b.count == 0) {
      return b.count == 0 ? a : b;
    }
    state both = a;
    both.count += b.count;
    const R share_of_b = static_cast<R>(b.count) / static_cast<R>(both.count);
    R apart = 0;
    ARGAND_UNROLL
    for (int part = 0; part < Parts; ++part) {
      const R step = (b.mean[part].high - a.mean[part].high) + (b.mean[part].low - a.mean[part].low);
      both.mean[part].add(unfused_product(step, share_of_b));
      apart += unfused_product(step, step);
    }
    const R between = unfused_product(apart, unfused_product(static_cast<R>(a.count), share_of_b));
    both.squares.add(b.squares.value() + between);
    return both;
  }

  /// As in NumPy, no degree of freedom left gives infinity or NaN.
  [[nodiscard]] ARGAND_INLINE R finish(const state& moments) const {
    return moments.squares.value() / static_cast<R>(moments.count == 0 ? 0 : larger(moments.count - ddof, index_t{0}));
  }
};

} // namespace argand::detail
