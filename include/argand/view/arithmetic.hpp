// The operators and the scalar functions on views. Each gives a view, as `lazy` of its functor in argand::op would.
#pragma once

#include <argand/scalar/math.hpp>
#include <argand/view/expression.hpp>

namespace argand {
namespace detail {

template <class... T> using if_any_view = enable_if_t<(is_view_v<T> || ...) && (has_v<shaped_t, T> && ...), int>;

/// The precision of the operands that are no numbers.
template <class First, class... Rest> auto precision_among() {
  if constexpr (sizeof...(Rest) > 0) {
    return common_t<decltype(precision_among<First>()), decltype(precision_among<Rest...>())>{};
  } else if constexpr (has_shape_v<First>) {
    using element = element_of<shaped_t<First>>;
    return part_t<conditional_t<is_number_v<element>, element, bool>>{};
  } else {
    return false;
  }
}

/// A real number takes the precision of the views beside it, so that `z * 0.5` stays in floats.
template <class... All, class T> decltype(auto) beside(const T& given) {
  if constexpr (std::is_floating_point_v<T>) {
    using precision = decltype(precision_among<All...>());
    return detail::as_shaped(static_cast<conditional_t<std::is_floating_point_v<precision>, precision, T>>(given));
  } else {
    return detail::as_shaped(given);
  }
}

template <class Function, class... Operands> auto view_of_op(const Operands&... operands) {
  return detail::as_view(detail::applied_to(Function{}, detail::beside<Operands...>(operands)...));
}

} // namespace detail

#define ARGAND_OPERATOR_ON_VIEWS(symbol, functor)                                                           \
  template <class A, class B, detail::if_any_view<A, B> = 0> auto operator symbol(const A& a, const B& b) { \
    return detail::view_of_op<op::functor>(a, b);                                                           \
  }
ARGAND_OPERATOR_ON_VIEWS(+, plus)
ARGAND_OPERATOR_ON_VIEWS(-, minus)
ARGAND_OPERATOR_ON_VIEWS(*, multiplies)
ARGAND_OPERATOR_ON_VIEWS(/, divides)
#undef ARGAND_OPERATOR_ON_VIEWS

template <class Tree, unsigned Origin> auto operator-(const expression<Tree, Origin>& a) {
  return detail::view_of_op<op::negate>(a);
}
template <class Tree, unsigned Origin> auto operator+(const expression<Tree, Origin>& a) { return a; }

#define ARGAND_ON_VIEWS(name)                                                                                 \
  template <class... Operands, detail::if_any_view<Operands...> = 0> auto name(const Operands&... operands) { \
    return detail::view_of_op<op::name>(operands...);                                                         \
  }
ARGAND_ON_VIEWS(real)
ARGAND_ON_VIEWS(imag)
ARGAND_ON_VIEWS(conj)
ARGAND_ON_VIEWS(norm)
ARGAND_ON_VIEWS(proj)
ARGAND_ON_VIEWS(swap_parts)
ARGAND_ON_VIEWS(fma)
ARGAND_ON_VIEWS(isnan)
ARGAND_ON_VIEWS(isinf)
ARGAND_ON_VIEWS(isfinite)
ARGAND_ON_VIEWS(abs)
ARGAND_ON_VIEWS(arg)
ARGAND_ON_VIEWS(sign)
ARGAND_ON_VIEWS(polar)
ARGAND_ON_VIEWS(cis)
ARGAND_ON_VIEWS(pow)
ARGAND_ON_VIEWS(exp)
ARGAND_ON_VIEWS(expm1)
ARGAND_ON_VIEWS(log)
ARGAND_ON_VIEWS(log1p)
ARGAND_ON_VIEWS(log10)
ARGAND_ON_VIEWS(sqrt)
ARGAND_ON_VIEWS(sin)
ARGAND_ON_VIEWS(cos)
ARGAND_ON_VIEWS(tan)
ARGAND_ON_VIEWS(sinh)
ARGAND_ON_VIEWS(cosh)
ARGAND_ON_VIEWS(tanh)
ARGAND_ON_VIEWS(asin)
ARGAND_ON_VIEWS(acos)
ARGAND_ON_VIEWS(atan)
ARGAND_ON_VIEWS(asinh)
ARGAND_ON_VIEWS(acosh)
ARGAND_ON_VIEWS(atanh)
#undef ARGAND_ON_VIEWS

} // namespace argand
