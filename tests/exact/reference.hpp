// Exact sums by schoolbook big integers, which share nothing with the library.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>

namespace test {

/// A sum of products of finite doubles.
class big_sum {
public:
  void add(double a, double b = 1) {
    int a_exponent = 0;
    int b_exponent = 0;
    const auto x = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(a), &a_exponent), 53));
    const auto y = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(b), &b_exponent), 53));
    natural& side = (a < 0) != (b < 0) ? negative_ : positive_;
    for (const int i : {0, 32}) {
      for (const int j : {0, 32}) {
        add_at(side, (x >> i & mask) * (y >> j & mask), a_exponent + b_exponent - 106 + point + i + j);
      }
    }
  }

  /// The nearest R to the sum, ties to even.
  template <class R> [[nodiscard]] R rounded() const {
    const bool is_negative =
        std::lexicographical_compare(positive_.rbegin(), positive_.rend(), negative_.rbegin(), negative_.rend());
    const natural size = is_negative ? difference(negative_, positive_) : difference(positive_, negative_);
    const auto bit = [&](int i) { return i >= 0 && (size[static_cast<std::size_t>(i / 32)] >> i % 32 & 1U) != 0; };
    int top = 32 * static_cast<int>(size.size()) - 1;
    while (top > 0 && !bit(top)) {
      --top;
    }
    using limits = std::numeric_limits<R>;
    const int last = std::max(top + 1, limits::min_exponent + point) - limits::digits;
    R kept = 0;
    for (int i = top; i >= last; --i) {
      kept = 2 * kept + (bit(i) ? R{1} : R{0});
    }
    bool beyond_half = false;
    for (int i = 0; i < last - 1; ++i) {
      beyond_half = beyond_half || bit(i);
    }
    kept += bit(last - 1) && (beyond_half || bit(last)) ? R{1} : R{0};
    return std::ldexp(is_negative ? -kept : kept, last - point);
  }

private:
  using natural = std::array<std::uint32_t, 144>;
  static constexpr int point = 2304;
  static constexpr std::uint64_t mask = 0xffffffff;

  static void add_at(natural& number, std::uint64_t value, int position) {
    for (const int half : {0, 1}) {
      std::uint64_t carry = (value >> 32 * half & mask) << position % 32;
      for (auto* limb = number.data() + position / 32 + half; carry != 0; ++limb, carry >>= 32U) {
        carry += *limb;
        *limb = static_cast<std::uint32_t>(carry);
      }
    }
  }

  static natural difference(natural larger, const natural& smaller) {
    std::uint64_t borrow = 0;
    for (std::size_t i = 0; i < larger.size(); ++i) {
      const std::uint64_t taken = smaller[i] + borrow;
      borrow = taken > larger[i] ? 1 : 0;
      larger[i] = static_cast<std::uint32_t>(larger[i] - taken);
    }
    return larger;
  }

  natural positive_{};
  natural negative_{};
};

struct big_complex {
  big_sum re;
  big_sum im;

  void add(std::complex<double> x, std::complex<double> y = 1) {
    re.add(x.real(), y.real());
    re.add(-x.imag(), y.imag());
    im.add(x.real(), y.imag());
    im.add(x.imag(), y.real());
  }

  template <class R> [[nodiscard]] std::complex<R> rounded() const { return {re.rounded<R>(), im.rounded<R>()}; }
};

} // namespace test
