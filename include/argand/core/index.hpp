// Sizes and positions, and the arithmetic on them.
#pragma once

#include <argand/scalar/config.hpp>

#include <cstdint>

namespace argand::detail {

using index_t = std::int64_t;

template <class T> constexpr ARGAND_INLINE T smaller(T a, T b) { return b < a ? b : a; }
template <class T> constexpr ARGAND_INLINE T larger(T a, T b) { return a < b ? b : a; }
template <class T> constexpr ARGAND_INLINE T divide_up(T a, T b) { return a / b + (a % b != 0 ? 1 : 0); }

/// The least power of two that is `count` or more, or else the greatest within `limit`. It is at least 1.
constexpr ARGAND_HOST_DEVICE int power_of_two_covering(index_t count, index_t limit) {
  int power = 1;
  while (power < count && 2 * index_t{power} <= limit) {
    power *= 2;
  }
  return power;
}
constexpr ARGAND_HOST_DEVICE int power_of_two_within(index_t limit) { return power_of_two_covering(limit, limit); }

} // namespace argand::detail
