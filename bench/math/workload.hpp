// The arguments that the math benchmarks time.
#pragma once

#include <math/functions.hpp>

#include <cmath>
#include <cstdint>
#include <utility>

namespace math_bench {

using math_test::function;

enum class range : unsigned char {
  uniform, ///< Each part is uniform in [-4, 4].
  spread   ///< Each part has either sign, and a size whose logarithm is uniform from 1e-6 to 1e6.
};

inline constexpr std::array all_ranges{range::uniform, range::spread};

inline const char* name_of(range r) { return r == range::uniform ? "uniform" : "spread"; }
template <class R> const char* type_name() { return sizeof(R) == sizeof(float) ? "c64" : "c128"; }

/// A value of the range, which depends on `key` alone.
ARGAND_INLINE double part_at(range r, std::uint64_t key) {
  for (int round = 0; round < 3; ++round) {
    key = (key ^ key >> 29) * 0x9e3779b97f4a7c15 + 1;
  }
  const double unit = static_cast<double>(key >> 11) * 0x1p-52 - 1;
  return r == range::uniform ? 4 * unit : ::copysign(::pow(10.0, 12 * ::fabs(unit) - 6), unit);
}

/// The i-th value of the first (0) or second (1) operand.
template <class Z> ARGAND_INLINE Z value_at(range r, std::uint64_t i, unsigned operand) {
  const std::uint64_t key = 4 * i + 2 * std::uint64_t{operand};
  return argand::complex_cast<Z>(argand::complex<double>(part_at(r, key), part_at(r, key + 1)));
}

template <class Visitor, std::size_t... I> void for_each_function(Visitor visit, std::index_sequence<I...> /*all*/) {
  (visit(math_test::function_constant<static_cast<function>(I)>{}), ...);
}

/// Calls visit(function_constant<f>{}) for every f.
template <class Visitor> void for_each_function(Visitor visit) {
  for_each_function(visit, std::make_index_sequence<math_test::all_functions.size()>{});
}

} // namespace math_bench
