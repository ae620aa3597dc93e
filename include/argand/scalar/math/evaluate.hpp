// The way from a public function into its algorithm.
#pragma once

#include <argand/scalar/rounding.hpp>

namespace argand::detail::math {

#if defined(__x86_64__) && !ARGAND_HAS_FMA

/// Keeps GCC from packing the parts into a vector by way of the stack, where the load would wait for both stores.
template <class R> ARGAND_INLINE cartesian<R> in_registers(cartesian<R> z) {
  __asm__("" : "+x"(z.re), "+x"(z.im));
  return z;
}
template <class R> ARGAND_INLINE R in_registers(R x) { return x; }

// The algorithms need a true fused multiply-add, which a build for plain x86-64 gets only from a library call. So
// each is compiled twice, and the processor picks. Both copies give results within the same bounds.
template <auto Algorithm, class... A> __attribute__((target("fma"), noinline)) auto with_fma_instruction(A... a) {
  return in_registers(Algorithm(in_registers(a)...));
}
template <auto Algorithm, class... A> __attribute__((noinline, cold)) auto with_fma_call(A... a) {
  return Algorithm(a...);
}
#define ARGAND_PICKS_FMA_AT_RUN_TIME 1
#else
#define ARGAND_PICKS_FMA_AT_RUN_TIME 0
#endif

/// Algorithm(a...).
template <auto Algorithm, class... A> ARGAND_INLINE auto evaluate(A... a) -> decltype(Algorithm(a...)) {
#if ARGAND_PICKS_FMA_AT_RUN_TIME
  return __builtin_cpu_supports("fma") ? with_fma_instruction<Algorithm>(a...) : with_fma_call<Algorithm>(a...);
#else
  return Algorithm(a...);
#endif
}

} // namespace argand::detail::math
