// Seeded inputs, and comparison with references in long double.
#pragma once

#include <argand/scalar/traits.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

/// A user's own complex type, imaginary part first.
struct backwards {
  float im;
  float re;
};
template <> struct argand::complex_traits<backwards> : argand::complex_members<&backwards::re, &backwards::im> {};

namespace test {

using wide = std::complex<long double>;
using Catch::Matchers::ContainsSubstring;

template <class T> wide widen(const T& value) {
  if constexpr (argand::is_complex_v<T>) {
    return {argand::complex_traits<T>::real(value), argand::complex_traits<T>::imag(value)};
  } else {
    return static_cast<long double>(value);
  }
}

template <class T> std::vector<wide> widen(const std::vector<T>& values) {
  std::vector<wide> result(values.size());
  std::transform(values.begin(), values.end(), result.begin(), [](const T& value) { return widen(value); });
  return result;
}

template <class T> inline constexpr long double eps = std::numeric_limits<argand::real_t<T>>::epsilon();

template <class T, class Draw> std::vector<T> drawn(std::int64_t n, Draw draw) {
  using part = argand::real_t<T>;
  std::vector<T> values(static_cast<std::size_t>(n));
  for (T& value : values) {
    const auto re = static_cast<part>(draw());
    if constexpr (argand::is_complex_v<T>) {
      value = argand::complex_traits<T>::make(re, static_cast<part>(draw()));
    } else {
      value = re;
    }
  }
  return values;
}

/// Parts uniform in [low, 1).
template <class T> std::vector<T> random_values(std::int64_t n, unsigned seed = 1, double low = -1) {
  std::mt19937_64 engine(seed);
  return drawn<T>(n, [&] { return low + (1 - low) * std::ldexp(static_cast<double>(engine() >> 11U), -53); });
}

/// Parts from -3 to 3, whose sums and products are exact, so that any order gives the same result.
template <class T> std::vector<T> small_integers(std::int64_t n, unsigned seed = 1) {
  std::mt19937_64 engine(seed);
  return drawn<T>(n, [&] { return static_cast<int>(engine() % 7) - 3; });
}

template <class T> bool same_bits(const T& a, const T& b) {
  return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof a) == 0;
}
template <class T> bool same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const T& x, const T& y) { return same_bits(x, y); });
}

/// The first index at which a value is further than `tolerance` from `expected(i)`, or -1.
template <class T, class Expected>
std::int64_t first_wrong(const std::vector<T>& values, Expected expected, long double tolerance = 0) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!(std::norm(widen(values[i]) - wide(expected(i))) <= tolerance * tolerance)) {
      return static_cast<std::int64_t>(i);
    }
  }
  return -1;
}

/// A compensated sum in long double, and the sum of the terms' moduli.
struct reference_sum {
  wide sum;
  wide lost;
  long double size = 0;

  void add(wide term) {
    const wide corrected = term - lost;
    const wide next = sum + corrected;
    lost = (next - sum) - corrected;
    sum = next;
    size += std::sqrt(std::norm(term));
  }

  /// How far `value` is from the sum, in units of eps times the sum of the moduli.
  template <class T> [[nodiscard]] long double error_of(const T& value) const {
    const long double distance = std::sqrt(std::norm(widen(value) - sum));
    return distance == 0 ? 0 : distance / (eps<T> * size);
  }
};

/// Lengths on and around the boundaries of packs, warps, tiles and grids.
inline std::vector<std::int64_t> lengths_up_to(std::int64_t most) {
  std::vector<std::int64_t> lengths{0, 1, 2, 3, 5, 100, 777, 12345};
  for (std::int64_t power = 16; power <= most; power *= 2) {
    lengths.insert(lengths.end(), {power - 1, power, power + 1});
  }
  return lengths;
}

} // namespace test
