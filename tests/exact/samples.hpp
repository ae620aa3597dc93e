// Inputs that are hard for a sum, and comparison to the bit.
#pragma once

#include <exact/reference.hpp>
#include <support/values.hpp>

#include <sstream>
#include <string>

namespace test {

/// Binary exponents, both ends included.
struct exponents {
  int least;
  int most;
};

template <class R>
inline constexpr exponents whole_range{std::numeric_limits<R>::min_exponent - std::numeric_limits<R>::digits,
                                       std::numeric_limits<R>::max_exponent - 1};

/// Parts with random signs, significands and exponents.
template <class R> std::vector<std::complex<R>> spread_values(std::int64_t n, exponents range, unsigned seed) {
  std::mt19937_64 engine(seed);
  std::uniform_int_distribution<int> exponent(range.least, range.most);
  return drawn<std::complex<R>>(n, [&] {
    constexpr int bits = std::numeric_limits<R>::digits - 1;
    const std::uint64_t random = engine();
    const R significand = 1 + std::ldexp(static_cast<R>(random >> (64 - bits)), -bits);
    return std::ldexp(random % 2 == 0 ? significand : -significand, exponent(engine));
  });
}

/// The values, then each of them times `echo`, then the `survivors`, in an order that depends on the seed alone.
template <class Z>
std::vector<Z> echoed(std::vector<Z> values, typename Z::value_type echo, const std::vector<Z>& survivors,
                      unsigned seed) {
  for (const Z& z : std::vector<Z>(values)) {
    values.push_back(z * echo);
  }
  values.insert(values.end(), survivors.begin(), survivors.end());
  std::shuffle(values.begin(), values.end(), std::mt19937_64(seed));
  return values;
}

/// Every bit of a number, in a form that a failed check can print. It tells -0 from 0.
template <class T> std::string bits_of(const T& value) {
  std::ostringstream text;
  text << std::hexfloat << widen(value);
  return text.str();
}

/// What each exact reduction of x, and of x with y, must give.
template <class R> struct true_results {
  big_complex sum;
  big_complex dot;
  big_complex dotc;
  big_sum sizes;
  big_sum squares;

  true_results(const std::vector<std::complex<R>>& x, const std::vector<std::complex<R>>& y) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      sum.add(x[i]);
      dot.add(x[i], y[i]);
      dotc.add(std::conj(x[i]), y[i]);
      for (const double part : {x[i].real(), x[i].imag()}) {
        sizes.add(std::fabs(part));
        squares.add(part, part);
      }
    }
  }

  /// Whether `norm` is one of the two neighbours of the true root.
  [[nodiscard]] bool is_norm(R norm) const {
    constexpr R infinity = std::numeric_limits<R>::infinity();
    const long double root = std::sqrt(squares.rounded<long double>());
    return std::nextafter(norm, -infinity) < root && root < std::nextafter(norm, infinity);
  }
};

} // namespace test
