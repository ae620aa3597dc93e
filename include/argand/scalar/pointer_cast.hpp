// Viewing a buffer of one complex type as another.
#pragma once

#include <argand/scalar/traits.hpp>

#include <cuda/std/cstdint>

#ifndef __CUDACC_RTC__
#include <cstdio>
#include <stdexcept>
#endif

namespace argand {
namespace detail {

/// The library's only reinterpret_cast: a pointer to another pointer type, or to its address.
template <class To, class From> ARGAND_INLINE To reinterpret(From* pointer) { return reinterpret_cast<To>(pointer); }

ARGAND_INLINE cuda::std::uintptr_t address_of(const volatile void* pointer) {
  return reinterpret<cuda::std::uintptr_t>(pointer);
}

/// Throws std::invalid_argument. A kernel cannot throw, so it prints the message and traps.
ARGAND_INLINE void require_alignment(const void* pointer, unsigned bytes) {
  if (address_of(pointer) % bytes != 0) {
#define ARGAND_MISALIGNED "argand: the address %p is not aligned to the %u bytes that its type needs"
#ifdef __CUDA_ARCH__
    printf(ARGAND_MISALIGNED "\n", pointer, bytes);
    __trap();
#else
    char message[128];
    std::snprintf(message, sizeof message, ARGAND_MISALIGNED, pointer, bytes);
    throw std::invalid_argument(message);
#endif
#undef ARGAND_MISALIGNED
  }
}

template <class T> constexpr ARGAND_HOST_DEVICE bool is_run_of_parts() {
  if constexpr (is_complex_v<T>) {
    return complex_traits<T>::is_interleaved;
  } else {
    return true;
  }
}

} // namespace detail

/// The same address as a pointer to `To`, which is const if `From` is. The two must have the same precision, and
/// store the real part first; either may be that precision's real type. Throws std::invalid_argument if the address
/// is too weakly aligned for `To`. In a kernel only a cast to a stronger alignment is checked.
///
/// The result is for handing a buffer to a kernel or a library. Host code that reads it through both pointers
/// breaks C++'s aliasing rule.
template <class To, class From> ARGAND_INLINE auto pointer_cast(From* pointer) {
  using target = detail::remove_cv_t<To>;
  using source = detail::remove_cv_t<From>;
  static_assert(detail::is_number_v<target> && detail::is_number_v<source>,
                "argand: pointer_cast<To> takes a complex or real type To, and a pointer to one");
  static_assert(detail::is_same_v<detail::part_t<To>, detail::part_t<From>>,
                "argand: pointer_cast cannot change the precision; convert with argand::copy");
  static_assert(detail::is_same_v<target, source> ||
                    (detail::is_run_of_parts<target>() && detail::is_run_of_parts<source>()),
                "argand: pointer_cast cannot change the layout; convert with argand::copy");
#ifdef __CUDA_ARCH__
  if constexpr (alignof(To) > alignof(From))
#endif
  {
    detail::require_alignment(pointer, alignof(To));
  }
  return detail::reinterpret<detail::with_const_of<From, To>*>(pointer);
}

/// The same for thrust::device_ptr, and any other Pointer<T> with get().
template <class To, template <class> class Pointer, class From,
          class = decltype(detail::declval<Pointer<From>>().get())>
ARGAND_INLINE auto pointer_cast(Pointer<From> pointer) {
  return Pointer<detail::with_const_of<From, To>>(argand::pointer_cast<To>(pointer.get()));
}

} // namespace argand
