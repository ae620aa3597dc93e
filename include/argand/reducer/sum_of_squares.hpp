// The Euclidean norm in one pass, with no overflow or underflow on the way.
#pragma once

#include <argand/reducer/sum.hpp>
#include <argand/scalar/math/real/root.hpp>

namespace argand::detail {

/// Squares are summed as they are while a batch's sum lies well inside the range, which is nearly always. A batch
/// outside it is scaled by a power of two first, and a state is kept at the scale of its largest batch.
template <class R> struct sum_of_squares_accumulator {
  static constexpr bool is_portable = true;
  enum class size : int { tiny, ordinary, huge };
  struct state {
    compensated<R> sum;
    size scale;
  };

  // `step` lifts the least subnormal to where its square is normal. The limits keep 2^40 batches from overflowing at
  // any scale, and what underflow takes from an ordinary batch below a rounding.
  static constexpr R step = by_precision<R>(0x1p86F, 0x1p600);
  static constexpr R least_ordinary = by_precision<R>(0x1p-90F, 0x1p-900);
  static constexpr R most_ordinary = by_precision<R>(0x1p84F, 0x1p900);

  state start;

  template <class Init> void start_from(const Init& init) { add(start, lone_slot{}, batch<Init, 1>{{{init}}}); }

  [[nodiscard]] ARGAND_INLINE state identity() const { return {{}, size::tiny}; }
  [[nodiscard]] ARGAND_INLINE state initial() const { return start; }

  template <class Slots, class Values>
  ARGAND_INLINE void add(state& squares, const Slots& slots, const Values& values) const {
    using term = conditional_t<is_complex_v<value_in_t<Values>>, cartesian<R>, R>;
    const terms_of<term, Slots, Values> terms{slots, values};
    R sum = batch_sum<true>(slots, [&](int k) { return argand::norm(terms(k)); });
    size scale = size::ordinary;
    if (!(sum >= least_ordinary && sum <= most_ordinary)) {
#ifndef __CUDA_ARCH__
      __asm__ volatile("" ::: "memory"); // Loads again here, so that the usual path need not keep the values.
#endif
      scale = sum < least_ordinary ? size::tiny : size::huge;
      const R factor = sum < least_ordinary ? step : 1 / step;
      sum = batch_sum<true>(slots, [&](int k) { return argand::norm(rule::multiply::apply(terms(k), factor)); });
    }
    if (scale != squares.scale) {
      const size common = larger(scale, squares.scale);
      sum = rescaled({compensated<R>::of(sum), scale}, common).high;
      squares = {rescaled(squares, common), common};
    }
    squares.sum.add(sum);
  }

  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    const size common = larger(a.scale, b.scale);
    return {rescaled(a, common).merged(rescaled(b, common)), common};
  }

  [[nodiscard]] ARGAND_INLINE R finish(const state& squares) const {
    const R root = math::real_sqrt(squares.sum.value());
    if (squares.scale == size::ordinary) {
      return root;
    }
    return root * (squares.scale == size::huge ? step : 1 / step);
  }

private:
  // A tiny sum beside a huge one is below any rounding, and becomes zero.
  static ARGAND_INLINE compensated<R> rescaled(const state& squares, size to) {
    const int steps = static_cast<int>(to) - static_cast<int>(squares.scale);
    const R lower = steps == 1 ? 1 / step : R{0};
    const R factor = steps == 0 ? R{1} : lower;
    return {rounded_product(squares.sum.high * factor, factor), rounded_product(squares.sum.low * factor, factor)};
  }
};

} // namespace argand::detail
