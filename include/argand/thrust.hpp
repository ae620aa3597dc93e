// Stock Thrust on cuComplex and cuDoubleComplex: the operators, and overloads for the calls that would not compile
// with operators alone. Thrust's dispatch finds them through the element type.
#pragma once

#include <argand/operators.hpp>

#include <thrust/device_reference.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>

#include <iterator>
#include <type_traits>

namespace argand::detail {

/// The element type, if it is one of the two and `Policy` is a policy.
template <class Policy, class Iterator, class Z = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>>
using cu_element_t = enable_if_t<is_cu_complex_v<Z> && std::is_base_of_v<thrust::execution_policy<Policy>, Policy>, Z>;

} // namespace argand::detail

inline namespace argand_global {
// Thrust would make its zero as Z(0) and its step as Z(1), and a struct has no such constructor.

ARGAND_CALLS_EITHER_SIDE
template <class Policy, class Iterator, class Z = argand::detail::cu_element_t<Policy, Iterator>>
ARGAND_HOST_DEVICE Z reduce(Policy& policy, Iterator first, Iterator last) {
  return thrust::reduce(policy, first, last, Z{});
}

ARGAND_CALLS_EITHER_SIDE
template <class Policy, class Iterator, class Z = argand::detail::cu_element_t<Policy, Iterator>>
ARGAND_HOST_DEVICE void sequence(Policy& policy, Iterator first, Iterator last) {
  thrust::sequence(policy, first, last, Z{0, 0}, Z{1, 0});
}

ARGAND_CALLS_EITHER_SIDE
template <class Policy, class Iterator, class T, class Z = argand::detail::cu_element_t<Policy, Iterator>,
          argand::detail::if_numbers<T> = 0>
ARGAND_HOST_DEVICE void sequence(Policy& policy, Iterator first, Iterator last, T init) {
  thrust::sequence(policy, first, last, argand::complex_cast<Z>(init), Z{1, 0});
}

// Scalars of another type, such as thrust::complex, cannot be assigned to the elements.
ARGAND_CALLS_EITHER_SIDE
template <class Policy, class Iterator, class T, class Z = argand::detail::cu_element_t<Policy, Iterator>,
          std::enable_if_t<argand::detail::is_number_v<T> && !std::is_same_v<T, Z>, int> = 0>
ARGAND_HOST_DEVICE void sequence(Policy& policy, Iterator first, Iterator last, T init, T step) {
  thrust::sequence(policy, first, last, argand::complex_cast<Z>(init), argand::complex_cast<Z>(step));
}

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
