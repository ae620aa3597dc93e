// argand::op: arithmetic and parts as function objects, for any pair of number types and with no global operator.
#pragma once

#include <argand/scalar/parts.hpp>

/// Defines op::name, which calls argand::name.
#define ARGAND_FUNCTOR_OF(name)                                            \
  struct name {                                                            \
    template <class... T, ::argand::detail::if_numbers<T...> = 0>          \
    constexpr ARGAND_INLINE auto operator()(const T&... arguments) const { \
      return ::argand::name(arguments...);                                 \
    }                                                                      \
  }

namespace argand {
namespace detail {

template <class Rule> struct arithmetic_functor {
  template <class A, class B, if_numbers<A, B> = 0>
  constexpr ARGAND_INLINE auto operator()(const A& a, const B& b) const {
    return compute<Rule>(a, b);
  }
};

} // namespace detail

namespace op {

struct plus : detail::arithmetic_functor<detail::rule::add> {};
struct minus : detail::arithmetic_functor<detail::rule::subtract> {};
struct multiplies : detail::arithmetic_functor<detail::rule::multiply> {};
struct divides : detail::arithmetic_functor<detail::rule::divide> {};

struct negate {
  template <class T, detail::if_numbers<T> = 0> constexpr ARGAND_INLINE T operator()(const T& z) const {
    return detail::negated(z);
  }
};

struct equal_to {
  template <class A, class B, detail::if_numbers<A, B> = 0>
  constexpr ARGAND_INLINE bool operator()(const A& a, const B& b) const {
    return detail::equal_as<detail::common_t<A, B>>(a, b);
  }
};

struct not_equal_to {
  template <class A, class B, detail::if_numbers<A, B> = 0>
  constexpr ARGAND_INLINE bool operator()(const A& a, const B& b) const {
    return !equal_to{}(a, b);
  }
};

/// Orders by the real part, and then by the imaginary part. Equal values end up together, as `unique` needs.
struct less_parts {
  template <class A, class B, detail::if_numbers<A, B> = 0>
  constexpr ARGAND_INLINE bool operator()(const A& a, const B& b) const {
    const auto x = detail::operand<detail::common_t<A, B>>(a);
    const auto y = detail::operand<detail::common_t<A, B>>(b);
    return argand::real(x) == argand::real(y) ? argand::imag(x) < argand::imag(y) : argand::real(x) < argand::real(y);
  }
};

/// conj(a) * b.
struct conj_multiplies {
  template <class A, class B, detail::if_numbers<A, B> = 0>
  constexpr ARGAND_INLINE auto operator()(const A& a, const B& b) const {
    return multiplies{}(argand::conj(a), b);
  }
};

/// a / b, or 0 where b is 0.
struct divides_or_zero {
  template <class A, class B, detail::if_numbers<A, B> = 0>
  constexpr ARGAND_INLINE auto operator()(const A& a, const B& b) const {
    return equal_to{}(b, false) ? complex_cast<detail::common_t<A, B>>(0) : divides{}(a, b);
  }
};

ARGAND_FUNCTOR_OF(real);
ARGAND_FUNCTOR_OF(imag);
ARGAND_FUNCTOR_OF(conj);
ARGAND_FUNCTOR_OF(norm);
ARGAND_FUNCTOR_OF(proj);
ARGAND_FUNCTOR_OF(swap_parts);
ARGAND_FUNCTOR_OF(fma);
ARGAND_FUNCTOR_OF(isnan);
ARGAND_FUNCTOR_OF(isinf);
ARGAND_FUNCTOR_OF(isfinite);

} // namespace op
} // namespace argand
