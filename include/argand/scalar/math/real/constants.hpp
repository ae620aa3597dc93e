// Constants. A name with "low" is what the rounding of the one before it left over.
#pragma once

#include <argand/scalar/math/real/bits.hpp>

namespace argand::detail::math {

template <class R> inline constexpr R half_pi = static_cast<R>(0x1.921fb54442d18p0);
template <class R> inline constexpr R half_pi_low = by_precision<R>(-0x1.777a5cp-25F, 0x1.1a62633145c07p-54);
template <class R> inline constexpr R half_pi_lowest = by_precision<R>(-0x1.ee59dap-50F, -0x1.f1976b7ed8fbcp-110);
template <class R> inline constexpr R two_over_pi = static_cast<R>(0x1.45f306dc9c883p-1);

/// Short enough that its product with an exponent is exact.
template <class R> inline constexpr R ln2 = by_precision<R>(0x1.62e4p-1F, 0x1.62e42fefa4p-1);
template <class R> inline constexpr R ln2_low = by_precision<R>(0x1.7f7d1cp-20F, -0x1.8432a1b0e2634p-43);
template <class R> inline constexpr R log2_e = static_cast<R>(0x1.71547652b82fep0);

template <class R> inline constexpr R log10_e = static_cast<R>(0x1.bcb7b1526e50ep-2);
template <class R> inline constexpr R log10_e_low = by_precision<R>(-0x1.5b235ep-27F, 0x1.95355baaafad3p-57);

template <class R> inline constexpr R root_half = static_cast<R>(0x1.6a09e667f3bcdp-1);

} // namespace argand::detail::math
