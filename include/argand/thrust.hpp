// Stock Thrust on cuComplex and cuDoubleComplex: the operators, and what else its calls need.
#pragma once

#include <argand/operators.hpp>
#include <argand/thrust/overloads.hpp>

#include <thrust/device_reference.h>
#include <thrust/scan.h>

#include <type_traits>

inline namespace argand_global {

// A device_reference's own compound operators take nothing but its element type.
#define ARGAND_REFERENCE_ASSIGNMENT(symbol)                                                                            \
  template <                                                                                                           \
      class Z, class T,                                                                                                \
      std::enable_if_t<argand::detail::is_cu_complex_v<Z> && argand::detail::is_number_v<T> && !std::is_same_v<T, Z>,  \
                       int> = 0>                                                                                       \
  ARGAND_HOST_DEVICE thrust::device_reference<Z> operator symbol(thrust::device_reference<Z> element,                  \
                                                                 const T& operand) {                                   \
    Z value = element;                                                                                                 \
    element =                                                                                                          \
        (value symbol                                                                                                  \
             argand::complex_cast<std::conditional_t<argand::is_complex_v<T>, argand::to_cu_t<T>, argand::real_t<Z>>>( \
                 operand));                                                                                            \
    return element;                                                                                                    \
  }                                                                                                                    \
  template <class Z, class T,                                                                                          \
            std::enable_if_t<argand::detail::is_cu_complex_v<Z> && !std::is_same_v<const T, const Z>, int> = 0>        \
  ARGAND_HOST_DEVICE thrust::device_reference<Z> operator symbol(thrust::device_reference<Z> element,                  \
                                                                 thrust::device_reference<T> operand) {                \
    return element symbol static_cast<std::remove_const_t<T>>(operand);                                                \
  }
ARGAND_REFERENCE_ASSIGNMENT(+=)
ARGAND_REFERENCE_ASSIGNMENT(-=)
ARGAND_REFERENCE_ASSIGNMENT(*=)
ARGAND_REFERENCE_ASSIGNMENT(/=)
#undef ARGAND_REFERENCE_ASSIGNMENT

} // namespace argand_global
