#include "samples.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace math_test {
namespace {

constexpr long double pi = 3.14159265358979323846264338327950288L;

template <class R> class sampler {
public:
  explicit sampler(std::uint64_t seed) : engine_(seed) {}

  arguments<R> next(function f) {
    if (is_division(f)) {
      const auto w = any_point();
      return {below(3) == 0 ? nearly_aligned_with(w) : any_point(), w};
    }
    const auto z = (f == function::log1p || f == function::expm1) && below(3) == 0 ? cancelling(f) : any_point();
    return {z, is_power(f) ? exponent_for(f, z) : point<R>{}};
  }

private:
  using limits = std::numeric_limits<R>;
  static constexpr int digits = limits::digits;

  static R finite(long double x) { return static_cast<R>(std::clamp<long double>(x, limits::lowest(), limits::max())); }

  int below(int count) { return static_cast<int>(engine_() % static_cast<unsigned>(count)); }
  long double uniform(long double low, long double high) {
    return low + (high - low) * static_cast<long double>(engine_()) * 0x1p-64L;
  }
  template <class T> T with_any_sign(T x) { return below(2) == 0 ? x : -x; }
  R between_exponents(int low, int high) {
    const long double significand = uniform(1, 2);
    return finite(std::scalbn(significand, low + below(high - low)));
  }

  R of_any_size() { return between_exponents(limits::min_exponent - digits, limits::max_exponent); }
  R moderate() { return between_exponents(-22, 22); }
  R of_some_size() {
    switch (below(8)) {
    case 0:
      return 0;
    case 1:
    case 2:
      return of_any_size();
    case 3:
    case 4:
      return between_exponents(-digits - 8, 2);
    case 5:
      return moderate();
    default:
      return finite(uniform(0, 4));
    }
  }

  /// x itself, or x moved by anything from its last place to a quarter of its size.
  R beside(long double x) { return finite(x + x * with_any_sign(between_exponents(-digits - 6, -2))); }

  R threshold() {
    namespace detail = argand::detail::math;
    const long double ln2 = std::log(2.0L);
    const std::array<long double, 18> thresholds{limits::denorm_min(),
                                                 limits::min(),
                                                 limits::max(),
                                                 std::log(limits::max()),
                                                 std::log(limits::min()),
                                                 std::log(limits::denorm_min()),
                                                 detail::ordinary_min<R>,
                                                 detail::ordinary_max<R>,
                                                 std::sqrt(detail::ordinary_min<R>),
                                                 std::sqrt(detail::ordinary_max<R>),
                                                 detail::ordinary_angle<R>,
                                                 detail::saturating_exponent<R>,
                                                 (detail::kept_doublings<R> + 1.5L) * ln2,
                                                 detail::far_from_foci<R>,
                                                 detail::near_real_axis<R>,
                                                 (below(40) + 0.5L) * ln2,
                                                 (below(8) + 0.5L) * pi / 2,
                                                 std::exp2((below(8) - 3.5L) / 2)};
    return beside(thresholds.at(static_cast<std::size_t>(below(thresholds.size()))));
  }

  point<R> unsigned_point() {
    switch (below(10)) {
    case 0:
      return {finite(uniform(0, 4)), finite(uniform(0, 4))};
    case 1:
      return {of_any_size(), of_any_size()};
    case 2:
      return {moderate(), moderate()};
    case 3:
      return {of_some_size(), of_some_size()};
    case 4: { // The unit circle.
      const long double angle = below(2) == 0 ? uniform(0, pi / 4) : between_exponents(-digits, 0);
      return {beside(std::cos(angle)), finite(std::sin(angle))};
    }
    case 5: // The branch points.
      return {beside(1), of_some_size()};
    case 6: // The zeros and poles of the periodic functions.
      return {beside(std::floor(between_exponents(0, digits)) * pi / 2), of_some_size()};
    case 7:
      return {threshold(), below(4) == 0 ? threshold() : of_some_size()};
    case 8: // Where e^x leaves the range and a small factor brings it back.
      return {finite(uniform(0, 1.1L * argand::detail::math::saturating_exponent<R>)), of_some_size()};
    default: { // The diagonals.
      const R x = of_any_size();
      return {x, beside(x)};
    }
    }
  }

  point<R> any_point() {
    const auto [a, b] = unsigned_point();
    const point<R> z{with_any_sign(a), with_any_sign(b)};
    return below(2) == 0 ? z : point<R>{z.im, z.re};
  }

  /// Beside the curve on which the real part of log1p or expm1 is zero.
  point<R> cancelling(function f) {
    const long double angle = with_any_sign(below(2) == 0 ? uniform(0, pi) : between_exponents(-digits, 0));
    const long double sine = std::sin(angle / 2);
    if (f == function::log1p) {
      return {beside(-2 * sine * sine), finite(std::sin(angle))};
    }
    const R y = finite(angle / 2 + 2 * pi * below(2));
    return {beside(-std::log(std::abs(std::cos(static_cast<long double>(y))))), y};
  }

  /// A numerator for which one part of the quotient by w cancels.
  point<R> nearly_aligned_with(point<R> w) {
    const long double factor = of_some_size();
    const point<R> z{finite(factor * w.re), beside(factor * w.im)};
    return below(2) == 0 ? z : point<R>{-z.im, z.re};
  }

  point<R> exponent_for(function f, point<R> z) {
    const int kind = below(4);
    if (kind == 0 || (kind == 1 && f == function::pow_int)) {
      const int reach = kind == 0 ? argand::detail::math::largest_multiplied_exponent + 4 : 4;
      return {static_cast<R>(with_any_sign(below(reach))), 0};
    }
    if (f == function::pow_int) {
      return {with_any_sign(std::floor(between_exponents(0, 30))), 0};
    }
    if (kind == 1) {
      return any_point();
    }
    // Small enough for the power to be in range.
    const long double size =
        kind == 2 ? 4 : std::log(limits::max()) / (std::abs(std::log(std::hypot(z.re + 0.0L, z.im))) + 1);
    return {finite(uniform(-size, size)), finite(uniform(-size, size))};
  }

  std::mt19937_64 engine_;
};

} // namespace

template <class R> std::vector<arguments<R>> samples(function f, std::size_t count, std::uint64_t seed) {
  sampler<R> source(seed * all_functions.size() + static_cast<std::uint64_t>(f));
  std::vector<arguments<R>> result;
  result.reserve(count);
  while (result.size() < count) {
    const auto sample = source.next(f);
    const auto& [z, w] = sample;
    const bool divides_by_zero = is_division(f) && w.re == 0 && w.im == 0;
    const bool raises_zero = is_power(f) && z.re == 0 && (z.im == 0 || f == function::pow_real_base);
    if (!divides_by_zero && !raises_zero) {
      result.push_back(sample);
    }
  }
  return result;
}

template <class R> std::vector<arguments<R>> special_values(function f) {
  using limits = std::numeric_limits<R>;
  std::vector<R> parts;
  for (const R size :
       {R{0}, limits::denorm_min(), R{0.5}, R{1}, R{2}, R{4}, limits::max(), limits::infinity(), limits::quiet_NaN()}) {
    parts.insert(parts.end(), {size, -size});
  }
  std::vector<point<R>> points;
  for (const R re : parts) {
    for (const R im : parts) {
      points.push_back({re, im});
    }
  }
  std::vector<arguments<R>> result;
  for (const auto w : is_division(f) ? points : std::vector<point<R>>(1)) {
    for (const auto z : points) {
      result.push_back({z, w});
    }
  }
  return result;
}

template std::vector<arguments<float>> samples(function, std::size_t, std::uint64_t);
template std::vector<arguments<double>> samples(function, std::size_t, std::uint64_t);
template std::vector<arguments<float>> special_values(function);
template std::vector<arguments<double>> special_values(function);

} // namespace math_test
