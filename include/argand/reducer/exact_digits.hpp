// A fixed-point number long enough to hold any sum of floating-point terms, and how a term goes into it.
#pragma once

#include <argand/core/batch.hpp>
#include <argand/scalar/math/real/bits.hpp>

#include <cuda/std/utility>

namespace argand::detail {

/// A digit is signed and has 32 bits, but neighbours are only 26 apart. So a double's significand touches three
/// digits wherever it falls, a product five, and few additions carry.
using digit_t = std::int32_t;
inline constexpr int digit_bits = 26;
inline constexpr std::int64_t radix = std::int64_t{1} << digit_bits;

/// The exponent of the least subnormal.
template <class R> inline constexpr int least_exponent = limits<R>::min_exponent - limits<R>::digits;

/// x * 2^n in double, where that is exact. A subnormal x counts even on a CPU that is set to read it as zero, as
/// another library's -ffast-math leaves it.
template <class R> ARGAND_INLINE double times_power_of_two(R x, int n) {
#ifndef __CUDA_ARCH__
  const auto size = math::same_bits<conditional_t<is_same_v<R, float>, std::uint32_t, std::uint64_t>>(magnitude(x));
  if (size >> (limits<R>::digits - 1) == 0) {
    const double units = math::flip_sign(static_cast<double>(size), math::leading_word(x));
    return units * math::power_of_two<double>(n + least_exponent<R>);
  }
#endif
  return static_cast<double>(x) * math::power_of_two<double>(n);
}

/// The digits of sums of products of `Factors` reals of precision P, for one part or two. Each part is a row: its
/// digits, lowest first, and then a mark for each infinity. A NaN sets both marks.
template <class P, int Factors, int Parts> struct exact_format {
  static constexpr int parts = Parts;
  /// Floats, and their products, are taken in as doubles. Only a product of doubles does not fit in one.
  static constexpr bool has_long_products = is_same_v<P, double> && Factors == 2;
  static constexpr int term_bits = Factors * limits<P>::digits;
  static constexpr int lowest = Factors * least_exponent<P> - (is_same_v<P, float> ? limits<double>::digits : 0);
  /// There is room for 2^64 terms, and one more digit, which stays small and so never carries.
  static constexpr int digits = (Factors * limits<P>::max_exponent + 64 - lowest) / digit_bits + 2;
  static constexpr int plus_infinity = digits;
  static constexpr int minus_infinity = digits + 1;
  static constexpr int row = digits + 2;
  static constexpr int size = Parts * row;
};

/// A thread that finds a digit this large carries from it before it adds again. No amount is over twice the radix, so
/// `most_sharers` threads can each have an addition on the way, with no overflow.
inline constexpr unsigned large_digit = 12U << digit_bits;
inline constexpr int most_sharers = 8;

/// Adds to the number in `Cells`. Their `add(place, amount)`, and `trim(place)`, which keeps the bits below the radix,
/// both return the earlier digit, and `mark(place)` makes a cell nonzero. All three are atomic if threads share them.
/// `any(condition)` is a vote among the threads that run in step, all of which must make each call.
template <class Format, class Cells> struct digit_adder {
  Cells cells;

  /// Adds a term of the format: a real of its precision, or a product of floats.
  ARGAND_INLINE void operator()(int part, double x) const { add_double<Format::term_bits>(part, x); }

  /// Adds any multiple of the least term that has up to `Bits` significant bits.
  template <int Bits = limits<double>::digits> ARGAND_INLINE void add_double(int part, double x) const {
    if constexpr (Format::has_long_products) {
      (*this)(part, x, 1.0);
    } else {
      constexpr int count = Bits <= digit_bits ? 2 : 3;
      const int last_bit = is_finite(x) ? larger(exponent_field(x) + 1 - Bits, +Format::lowest) : Format::lowest;
      const position at = position_of(part, last_bit);
      double rest = times_power_of_two(x, at.shift - last_bit - (count - 1) * digit_bits);
      digit_t amounts[count];
      ARGAND_UNROLL
      for (int below = 0; below < count; ++below) {
        amounts[count - 1 - below] = take_digit(below, rest);
      }
      deposit(part, x, at.place, amounts);
    }
  }

  /// Adds the true product, even where it would overflow or underflow.
  ARGAND_INLINE void operator()(int part, double a, double b) const {
    // Each factor is brought below 4, where its last bit is 2^-51.
    const int of_a = nearest_normal_exponent(a);
    const int of_b = nearest_normal_exponent(b);
    const position at = position_of(part, of_a + of_b - 2 * fraction_bits);
    const auto [product, error] = two_product(
        times_power_of_two(a, 1 - of_a) * math::power_of_two<double>(at.shift - 2), times_power_of_two(b, 1 - of_b));
    double rest = product;
    const digit_t top = take_digit(0, rest);
    const digit_t fourth = take_digit(1, rest);
    const digit_t third = take_digit(2, rest, error);
    const digit_t second = take_digit(3, rest);
    deposit(part, product, at.place, {take_digit(4, rest), second, third, fourth, top});
  }

  /// The amount must be less than the radix in size.
  ARGAND_INLINE void add_digit(int place, digit_t amount) const {
    carry(place, is_large(cells.add(place, amount)) ? 1 : 0);
  }

private:
  static constexpr int fraction_bits = limits<double>::digits - 1;

  /// Where a bit lies: in which cell, and how far up in it.
  struct position {
    int place;
    int shift;
  };

  static ARGAND_INLINE position position_of(int part, int exponent) {
    const auto bit = static_cast<unsigned>(exponent - Format::lowest);
    return {part * Format::row + static_cast<int>(bit / digit_bits), static_cast<int>(bit % digit_bits)};
  }

  // `magnitude` would cost a GPU an instruction in double.
  static ARGAND_INLINE int exponent_field(double x) {
    return math::normal_exponent_of(math::with_leading_word(x, math::leading_word(x) & ~math::sign_mask));
  }

  static ARGAND_INLINE int nearest_normal_exponent(double x) {
    return smaller(larger(exponent_field(x), 1 - math::exponent_bias<double>), +math::exponent_bias<double>);
  }

  /// Takes the nearest multiple of radix^-below off the sum of `rest` and `error`, and leaves the remainder in `rest`,
  /// exactly. Adding `rounder` rounds to that multiple, and leaves it in the last bits.
  template <class... Error> static ARGAND_INLINE digit_t take_digit(int below, double& rest, Error... error) {
    const double rounder = 1.5 * math::power_of_two<double>(fraction_bits - below * digit_bits);
    const double rounded = (rest + ... + error) + rounder;
    rest = ((rest - (rounded - rounder)) + ... + error);
    return static_cast<digit_t>(math::trailing_word(rounded));
  }

  ARGAND_INLINE void mark(int part, double x) const {
    if (!(x < 0)) {
      cells.mark(part * Format::row + Format::plus_infinity);
    }
    if (!(x > 0)) {
      cells.mark(part * Format::row + Format::minus_infinity);
    }
  }

  /// `term` may be scaled. If it is not finite its amounts mean nothing, and do no harm: a marked row is never read.
  template <int Count>
  ARGAND_INLINE void deposit(int part, double term, int place, const digit_t (&amounts)[Count]) const {
    bool is_unusual = !is_finite(term);
    ARGAND_UNROLL
    for (int i = 0; i < Count; ++i) {
      is_unusual |= is_large(cells.add(place + i, amounts[i]));
    }
    if (__builtin_expect(cells.any(is_unusual), 0)) {
      if (!is_finite(term)) {
        mark(part, term);
      }
      carry(place, Count);
    }
  }

  static ARGAND_INLINE bool is_large(digit_t digit) {
    return static_cast<unsigned>(digit) + large_digit >= 2 * large_digit;
  }

  // Carries from `count` digits, and on for as long as it meets large ones. The lanes of a warp leave the loop
  // together: once they part ways in a loop of atomics, nothing makes them join again.
  ARGAND_INLINE void carry(int place, int count) const {
    for (; cells.any(count > 0); ++place) {
      if (count > 0) {
        const bool met_large = is_large(cells.add(place + 1, cells.trim(place) >> digit_bits));
        count = larger(count - 1, met_large ? 1 : 0);
      }
    }
  }
};

/// Digit `place` of the same number in balanced form, where no digit is much over half the radix, so that the
/// highest nonzero digit gives the sign. `total(place)` is a cell, or the sum of up to 2^18 copies of it.
template <class Total> ARGAND_INLINE digit_t balanced_digit(const Total& total, int place) {
  const auto carry_of = [](std::int64_t digit) { return (digit + radix / 2) >> digit_bits; };
  const std::int64_t own = total[place];
  return static_cast<digit_t>(own - carry_of(own) * radix + (place == 0 ? 0 : carry_of(total[place - 1])));
}

template <class Format> struct exact_state {
  digit_t cells[Format::size];
};

} // namespace argand::detail
