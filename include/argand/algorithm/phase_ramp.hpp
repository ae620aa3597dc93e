// Multiplying by a phase that grows evenly with the index.
#pragma once

#include <argand/algorithm/dispatch.hpp>

#include <cmath>

namespace argand {
namespace detail {

/// A phase as a 128-bit fraction of a turn. Sums and multiples wrap exactly, whatever the index, and take no double
/// arithmetic.
struct turns {
  std::uint64_t high;
  std::uint64_t low;

  static turns of(double value) {
    if (!std::isfinite(value)) {
      refuse("phase_ramp needs a finite start and step, and was given ", value);
    }
    constexpr int bits = 64;
    double whole = 0;
    double upper = 0;
    const double rest = std::modf(std::ldexp(std::modf(std::fabs(value), &whole), bits), &upper);
    const turns size{static_cast<std::uint64_t>(upper), static_cast<std::uint64_t>(std::ldexp(rest, bits))};
    return value < 0 ? turns{~size.high + (size.low == 0 ? 1U : 0U), 0 - size.low} : size;
  }

  /// The upper 64 bits of this + k * step, to within one unit.
  [[nodiscard]] ARGAND_INLINE std::uint64_t after(std::uint64_t k, const turns& step) const {
    __extension__ using wide = unsigned __int128;
    return high + k * step.high + static_cast<std::uint64_t>((static_cast<wide>(k) * step.low) >> 64U);
  }
};

/// exp(2πi · phase / 2^64). The nearest quarter turn comes off in integers, which leaves at most an eighth to round.
template <class R> ARGAND_INLINE cartesian<R> unit_at(std::uint64_t phase) {
  const auto quarter = static_cast<unsigned>((phase + (1ULL << 61U)) >> 62U);
  const auto rest = static_cast<std::int64_t>(phase << 2U);
  R half_turns = 0;
  if constexpr (is_same_v<R, float>) {
    half_turns = static_cast<R>(static_cast<std::int32_t>(rest >> 32)) * R(0x1p-33);
  } else {
    half_turns = static_cast<R>(rest) * R(0x1p-65);
  }
  cartesian<R> unit{};
#ifdef __CUDA_ARCH__
  if constexpr (is_same_v<R, float>) {
    ::sincospif(half_turns, &unit.im, &unit.re);
  } else {
    ::sincospi(half_turns, &unit.im, &unit.re);
  }
#else
  const double angle = static_cast<double>(half_turns) * 3.14159265358979323846;
  unit = {static_cast<R>(std::cos(angle)), static_cast<R>(std::sin(angle))};
#endif
  unit = quarter % 2 == 1 ? cartesian<R>{-unit.im, unit.re} : unit;
  return quarter >= 2 ? negated(unit) : unit;
}

struct rotate_by_index {
  turns start;
  turns step;
  template <class Z> ARGAND_INLINE Z operator()(const Z& z, index_t k) const {
    return op::multiplies{}(z, unit_at<part_t<Z>>(start.after(static_cast<std::uint64_t>(k), step)));
  }
};

struct phase_ramp_algorithm {
  ARGAND_USAGE("phase_ramp([policy,] first, last, start, step), on a complex array")

  template <class Backend, class Iterator, if_iterators<Iterator> = 0,
            enable_if_t<is_complex_v<element_t<Iterator>>, int> = 0>
  void operator()(Backend& backend, Iterator first, Iterator last, double start, double step) const {
    const rotate_by_index rotate{turns::of(start), turns::of(step)};
    backend.map(length_of(first, last), applied(rotate, tree_of(first), index_leaf{}), sink_of(first));
  }
};

} // namespace detail

/// phase_ramp([policy,] first, last, start_turns, turns_per_element) multiplies element k by
/// exp(2πi · (start_turns + k · turns_per_element)), to within 4 ulp of its modulus at any k.
inline constexpr detail::algorithm<detail::phase_ramp_algorithm> phase_ramp{};

} // namespace argand
