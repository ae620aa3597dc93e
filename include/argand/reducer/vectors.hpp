// The host's vector registers, as the compiler's own vector types.
#pragma once

#include <argand/scalar/traits.hpp>

namespace argand::detail {

/// The same value as a `To`. A complex one is either `cartesian`, or the vector of its parts in which the host holds
/// it.
template <class To, class From> ARGAND_INLINE To held_as(From value) {
  if constexpr (is_same_v<To, From>) {
    return value;
  } else if constexpr (cuda::std::is_class_v<From>) {
    return To{value.re, value.im};
  } else {
    return {value[0], value[1]};
  }
}

#ifndef __CUDA_ARCH__
/// Room for the two parts of a complex value, and the widest vector that every processor has.
template <class R> struct vectors_of;
template <> struct vectors_of<float> {
  using pair __attribute__((vector_size(8))) = float;
  using pack __attribute__((vector_size(16))) = float;
};
template <> struct vectors_of<double> {
  using pair __attribute__((vector_size(16))) = double;
  using pack = pair;
};
template <class R> using pack = typename vectors_of<R>::pack;
template <class R> inline constexpr int pack_length = sizeof(pack<R>) / sizeof(R);

// Host compilers do not see by themselves that both parts fit one register.
template <class T> ARGAND_INLINE T in_register(T x) { return x; }
template <class R> ARGAND_INLINE auto in_register(cartesian<R> z) { return held_as<typename vectors_of<R>::pair>(z); }
#endif

} // namespace argand::detail
