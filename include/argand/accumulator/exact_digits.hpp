// A fixed-point number long enough to hold any sum of floating-point terms, and how a term goes into it.
#pragma once

#include <argand/scalar/math/real/bits.hpp>
#include <argand/source/batch.hpp>

namespace argand::detail {

/// A digit is signed and has 32 bits, but neighbours are only 26 apart. So a double's significand touches three
/// digits wherever it falls, and few additions carry.
using digit_t = std::int32_t;
inline constexpr int digit_bits = 26;
inline constexpr std::int64_t radix = std::int64_t{1} << digit_bits;

/// The exponent of the least subnormal.
template <class R> inline constexpr int least_exponent = limits<R>::min_exponent - limits<R>::digits;

/// The digits of sums of products of `Factors` reals of precision P, for one part or two. Each part is a row: its
/// digits, lowest first, and then a mark for each infinity. A NaN sets both marks.
template <class P, int Factors, int Parts> struct exact_format {
  using precision = P;
  static constexpr int parts = Parts;
  /// Floats, and their products, are taken in as doubles. Only a product of doubles does not fit in one.
  static constexpr bool has_long_products = is_same_v<P, double> && Factors == 2;
  static constexpr int lowest = Factors * least_exponent<P> - (is_same_v<P, float> ? limits<double>::digits : 0);
  /// There is room for 2^64 terms, and one more digit, which stays small and so never carries.
  static constexpr int digits = (Factors * limits<P>::max_exponent + 64 - lowest) / digit_bits + 2;
  static constexpr int plus_infinity = digits;
  static constexpr int minus_infinity = digits + 1;
  static constexpr int row = digits + 2;
  static constexpr int size = Parts * row;
};

/// A double as ±significand * 2^exponent.
struct unpacked {
  std::uint64_t significand;
  int exponent;
  bool negative;

  static ARGAND_INLINE unpacked of(double x) {
    constexpr unsigned hidden_bit = 1U << math::exponent_shift<double>;
    const unsigned leading = math::leading_word(x);
    const auto biased = static_cast<int>((leading & ~math::sign_mask) / hidden_bit);
    const std::uint64_t top = leading % hidden_bit + (biased == 0 ? 0 : hidden_bit);
    return {top << 32U | math::trailing_word(x), larger(biased - 1, 0) + least_exponent<double>,
            math::has_minus_sign(x)};
  }
};

/// A thread that finds a digit past 2^30 carries from it before it adds again. So this many can share digits, and
/// each have an addition on the way, with no overflow.
inline constexpr int most_sharers = 14;

/// Adds to the number in `Cells`. Their `add(place, amount)`, and `trim(place)`, which keeps the bits below the radix,
/// both return the earlier digit, and `mark(place)` makes a cell nonzero. All three are atomic if threads share them.
/// `any(condition)` is a vote among the threads that run in step, all of which must make each call.
template <class Format, class Cells> struct digit_adder {
  Cells cells;

  ARGAND_INLINE void operator()(int part, double x) const {
    unpacked term = unpacked::of(x);
    if (!is_finite(x)) {
      mark(part, x);
    }
    if constexpr (is_same_v<typename Format::precision, float>) {
      // Only a zero, an infinity or a NaN has an exponent outside the digits.
      term.exponent = x != 0 && is_finite(x) ? term.exponent : Format::lowest;
    }
    deposit(part, term);
  }

  /// Adds the true product, even where it would overflow or underflow.
  ARGAND_INLINE void operator()(int part, double a, double b) const {
    if (!is_finite(a) || !is_finite(b)) {
      mark(part, a * b);
    }
    constexpr int width = limits<double>::digits;
    const unpacked x = unpacked::of(a);
    const unpacked y = unpacked::of(b);
    const auto product = __extension__ static_cast<unsigned __int128>(x.significand) * y.significand;
    const std::uint64_t low = static_cast<std::uint64_t>(product) % (std::uint64_t{1} << width);
    const bool negative = x.negative != y.negative;
    deposit(part, unpacked{low, x.exponent + y.exponent, negative});
    deposit(part, unpacked{static_cast<std::uint64_t>(product >> width), x.exponent + y.exponent + width, negative});
  }

  /// The amount must be less than the radix in size.
  ARGAND_INLINE void add_digit(int place, digit_t amount) const {
    carry(place, is_large(cells.add(place, amount)) ? 1 : 0);
  }

private:
  // A marked row's digits are never read, so it does no harm that the term goes into them too.
  ARGAND_INLINE void mark(int part, double x) const {
    if (!(x < 0)) {
      cells.mark(part * Format::row + Format::plus_infinity);
    }
    if (!(x > 0)) {
      cells.mark(part * Format::row + Format::minus_infinity);
    }
  }

  ARGAND_INLINE void deposit(int part, const unpacked& x) const {
    const auto position = static_cast<unsigned>(x.exponent - Format::lowest);
    const int place = part * Format::row + static_cast<int>(position / digit_bits);
    const unsigned shift = position % digit_bits;
    const std::uint64_t upper = x.significand >> (digit_bits - shift);
    const std::uint64_t sizes[3] = {(x.significand << shift) % radix, upper % radix, upper / radix};
    const digit_t sign = x.negative ? -1 : 1;
    bool any_large = false;
    ARGAND_UNROLL
    for (int i = 0; i < 3; ++i) {
      any_large |= is_large(cells.add(place + i, sign * static_cast<digit_t>(sizes[i])));
    }
    carry(place, any_large ? 3 : 0);
  }

  static ARGAND_INLINE bool is_large(digit_t digit) { return static_cast<unsigned>(digit) + (1U << 30U) >= 1U << 31U; }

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
