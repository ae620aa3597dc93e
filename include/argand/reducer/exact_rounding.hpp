// From balanced digits to a result. Rounding is done on integers, so no compiler flag changes it.
#pragma once

#include <argand/reducer/exact_digits.hpp>
#include <argand/scalar/warp.hpp>

#include <cstring>

namespace argand::detail {

/// ±significand * 2^exponent.
struct unpacked {
  std::uint64_t significand;
  int exponent;
  bool negative;
};

ARGAND_INLINE int leading_zeros(std::uint64_t x) {
#ifdef __CUDA_ARCH__
  return __clzll(static_cast<long long>(x));
#else
  return __builtin_clzll(x);
#endif
}

/// The nearest R, ties to even. The significand is 0 or in [2^59, 2^63).
template <class R> ARGAND_INLINE R nearest(const unpacked& x) {
  using bits_t = conditional_t<is_same_v<R, float>, std::uint32_t, std::uint64_t>;
  constexpr int fraction_bits = limits<R>::digits - 1;
  constexpr std::uint64_t infinite = std::uint64_t{2 * limits<R>::max_exponent - 1} << fraction_bits;
  const int top = x.exponent + 63 - leading_zeros(x.significand | 1U);
  const int last_place = larger(top - fraction_bits, +least_exponent<R>);
  const int dropped = last_place - x.exponent;
  std::uint64_t size = 0;
  if (x.significand != 0 && dropped < 64) {
    const std::uint64_t below_half = (std::uint64_t{1} << (dropped - 1)) - 1;
    const std::uint64_t kept = (x.significand + below_half + (x.significand >> dropped) % 2) >> dropped;
    // The hidden bit, and a carry out of the significand, both step the exponent.
    size = smaller((static_cast<std::uint64_t>(last_place - least_exponent<R>) << fraction_bits) + kept, +infinite);
  }
  const auto bits = static_cast<bits_t>(size | (x.negative ? std::uint64_t{1} << (8 * sizeof(R) - 1) : 0));
  R result;
  memcpy(&result, &bits, sizeof result);
  return result;
}

/// The highest place below `end` with a nonzero digit, or -1. On the GPU, a whole warp makes the call and shares it.
ARGAND_INLINE int highest_digit(const digit_t* row, int end) {
#ifdef __CUDA_ARCH__
  for (; end > 0; end -= warp_size) {
    const int place = end - 1 - static_cast<int>(threadIdx.x % warp_size);
    if (const unsigned found = __ballot_sync(whole_warp, place >= 0 && row[place] != 0 ? 1 : 0); found != 0) {
      return end - __ffs(static_cast<int>(found));
    }
  }
  return -1;
#else
  while (end > 0 && row[end - 1] == 0) {
    --end;
  }
  return larger(end, 0) - 1;
#endif
}

/// The leading 61 to 63 bits of a row, of which the last is set if any after it is. They round as the whole row would.
template <class Format> ARGAND_INLINE unpacked leading_bits(const digit_t* row) {
  const int top = highest_digit(row, Format::digits);
  if (top < 0) {
    return {0, 0, false};
  }
  const std::int64_t sign = row[top] < 0 ? -1 : 1;
  const auto digit = [&](int place) { return place < 0 ? 0 : sign * row[place]; };
  const std::int64_t next = digit(highest_digit(row, top - 3));
  const std::int64_t high = digit(top) * radix + digit(top - 1);
  // All the digits after the fourth come to less than one unit of it, and count as a half.
  const std::int64_t low = 2 * (digit(top - 2) * radix + digit(top - 3)) + (next > 0 ? 1 : 0) - (next < 0 ? 1 : 0);
  const int lift = leading_zeros(static_cast<std::uint64_t>(high)) - 2;
  const int drop = 2 * digit_bits + 1 - lift;
  const bool inexact = (low & ((std::int64_t{1} << drop) - 1)) != 0;
  return {static_cast<std::uint64_t>((high << lift) + (low >> drop)) | (inexact ? 1U : 0U),
          Format::lowest + (top - 1) * digit_bits - lift, sign < 0};
}

/// What addition gives for the infinities and NaNs of a row if it has any, and else `finite` of its leading bits.
template <class R, class Format, class Finite> ARGAND_INLINE R value_of_row(const digit_t* row, Finite finite) {
  const bool plus = row[Format::plus_infinity] != 0;
  const bool minus = row[Format::minus_infinity] != 0;
  if (plus && minus) {
    return math::not_a_number<R>();
  }
  if (plus || minus) {
    return plus ? infinity<R>() : -infinity<R>();
  }
  return nearest<R>(finite(leading_bits<Format>(row)));
}

/// Each part, correctly rounded.
template <class T> struct rounded_sum {
  template <class Format> ARGAND_INLINE T operator()(const exact_state<Format>& sum) const {
    const auto part = [&](int index) {
      return value_of_row<part_t<T>, Format>(sum.cells + index * Format::row, [](const unpacked& x) { return x; });
    };
    if constexpr (is_complex_v<T>) {
      return complex_traits<T>::make(part(0), part(1));
    } else {
      return part(0);
    }
  }
};

/// The root within 1 ulp: the sum is rounded to a double's precision, though not to its range, and so is its root.
template <class R> struct rounded_root {
  template <class Format> ARGAND_INLINE R operator()(const exact_state<Format>& sum) const {
    return value_of_row<R, Format>(sum.cells, [](const unpacked& x) {
      const int odd = x.exponent & 1;
      const double root = ::sqrt(static_cast<double>(x.significand << odd));
      return unpacked{static_cast<std::uint64_t>(root * 0x1p30), (x.exponent - odd) / 2 - 30, false};
    });
  }
};

} // namespace argand::detail
