// Ordering by modulus.
#pragma once

#include <argand/scalar/parts.hpp>

namespace argand {
namespace detail {

/// re² + im² to twice R's precision, with the same bits when the parts are swapped.
template <class R> ARGAND_INLINE double_word<R> wide_norm(cartesian<R> z) {
  const auto re = two_product(z.re, z.re);
  const auto im = two_product(z.im, z.im);
  const auto high = two_sum(re.high, im.high);
  return two_sum(high.high, high.low + (re.low + im.low));
}

/// |a| < |b| for moduli that are close, or whose squares leave the range. Neither has a NaN without an infinity.
template <class R> ARGAND_RARE bool less_abs_closely(cartesian<R> a, cartesian<R> b) {
  if (argand::isinf(a) || argand::isinf(b)) {
    return !argand::isinf(a);
  }
  // Between 1 and this, a square and its rounding error both fit.
  constexpr R step = by_precision<R>(0x1p60F, 0x1p500);
  const auto larger = [](R x, R y) { return magnitude(x) < magnitude(y) ? magnitude(y) : magnitude(x); };
  R largest = larger(larger(a.re, a.im), larger(b.re, b.im));
  while (largest > step || (largest < 1 && largest > 0)) {
    const R factor = largest > step ? 1 / step : step;
    a = rule::multiply::apply(a, factor);
    b = rule::multiply::apply(b, factor);
    largest *= factor;
  }
  const auto x = wide_norm(a);
  const auto y = wide_norm(b);
  return x.high < y.high || (x.high == y.high && x.low < y.low);
}

/// Whether abs(z) is NaN: an infinite part makes the modulus infinite whatever the other is.
template <class T> ARGAND_INLINE bool has_nan_modulus(const T& z) { return argand::isnan(z) && !argand::isinf(z); }

/// Whether one modulus is surely less than another, from their rounded norms. It is false for close ones and NaNs.
template <class R> ARGAND_INLINE bool is_clearly_smaller(R norm_a, R norm_b) {
  // The margin covers the rounding of both norms, and the floor what underflow takes from them.
  constexpr R margin = 1 + 8 * limits<R>::epsilon();
  constexpr R floor = 8 * limits<R>::min();
  return fused(norm_a, margin, floor) < norm_b;
}

template <class R> ARGAND_INLINE bool less_abs(cartesian<R> a, cartesian<R> b) {
  const bool smaller = is_clearly_smaller(argand::norm(a), argand::norm(b));
  if (smaller || is_clearly_smaller(argand::norm(b), argand::norm(a))) {
    return smaller;
  }
  const bool same = a.re == b.re && a.im == b.im;
  return !same && !has_nan_modulus(a) && !has_nan_modulus(b) && less_abs_closely(a, b);
}

} // namespace detail

namespace op {

/// |a| < |b|, with no overflow or underflow, and false if either modulus is NaN.
struct less_abs {
  template <class A, class B, detail::if_numbers<A, B> = 0>
  ARGAND_INLINE bool operator()(const A& a, const B& b) const {
    using common = detail::common_t<A, B>;
    if constexpr (is_complex_v<common>) {
      return detail::less_abs(complex_cast<detail::working_t<common>>(a), complex_cast<detail::working_t<common>>(b));
    } else {
      return size_of<common>(a) < size_of<common>(b);
    }
  }

private:
  template <class Common, class T> static ARGAND_INLINE auto size_of(T x) {
    if constexpr (detail::is_precision_v<Common>) {
      return detail::magnitude(static_cast<Common>(x));
    } else if constexpr (cuda::std::is_signed_v<T>) {
      return x < 0 ? 0 - static_cast<unsigned long long>(x) : static_cast<unsigned long long>(x);
    } else {
      return static_cast<unsigned long long>(x);
    }
  }
};

} // namespace op
} // namespace argand
