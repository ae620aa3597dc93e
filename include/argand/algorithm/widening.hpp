// Forming the terms of a sum in the sum's own type, so that a wide sum has no narrow products in it.
#pragma once

#include <argand/algorithm/standard_functors.hpp>
#include <argand/view/applied.hpp>
#include <argand/view/reindexed.hpp>

namespace argand::detail {

template <class T, class Source> auto widened(const Source& source);

/// Whether a tree's last step is arithmetic that a sum forms in its own type.
template <class Source> inline constexpr bool ends_in_arithmetic_v = false;
template <class Function, class... Children>
inline constexpr bool ends_in_arithmetic_v<applied_node<Function, Children...>> =
    is_formed_in_sum_type<Function, value_t<Children>...>();
template <class Rule, class Inner>
inline constexpr bool ends_in_arithmetic_v<reindexed_node<Rule, Inner>> = ends_in_arithmetic_v<Inner>;

template <class T, class Function, class... Children> auto formed_in(const applied_node<Function, Children...>& node) {
  return cuda::std::apply([&](const auto&... each) { return applied(node.function, widened<T>(each)...); },
                          node.children);
}
template <class T, class Rule, class Inner> auto formed_in(const reindexed_node<Rule, Inner>& node) {
  return reindexed_node<Rule, decltype(widened<T>(node.inner))>{{}, widened<T>(node.inner), node.rule, node.before};
}

/// A source at the precision of T. Products, and arithmetic that integers wrap in, are formed there too.
template <class T, class Source> auto widened(const Source& source) {
  using value = value_t<Source>;
  // A conversion that does nothing would still triple the time of a short call on the host.
  if constexpr (is_same_v<part_t<T>, part_t<value>> && !(std::is_integral_v<T> && ends_in_arithmetic_v<Source>)) {
    return source;
  } else if constexpr (ends_in_arithmetic_v<Source>) {
    return detail::formed_in<T>(source);
  } else {
    return applied(convert_to<decltype(operand<T>(declval<value>()))>{}, source);
  }
}

template <class T, class Source> auto terms_in(const Source& source);

template <class T, class Source> Source fields_in(identity<T> /*sums*/, const Source& source) { return source; }
template <class... T, class... Children>
auto fields_in(identity<by_field<T...>> /*sums*/, const applied_node<make_tuple, Children...>& zip) {
  return cuda::std::apply([](const auto&... each) { return applied(make_tuple{}, terms_in<T>(each)...); },
                          zip.children);
}
template <class... T, class Rule, class Inner>
auto fields_in(identity<by_field<T...>> /*sums*/, const reindexed_node<Rule, Inner>& node) {
  const auto inner = terms_in<by_field<T...>>(node.inner);
  return reindexed_node<Rule, remove_cv_t<decltype(inner)>>{{}, inner, node.rule, node.before};
}

/// The terms of a sum in T, which may be `by_field`.
template <class T, class Source> auto terms_in(const Source& source) {
  if constexpr (is_number_v<T> && ends_in_arithmetic_v<Source>) {
    return widened<T>(source);
  } else {
    return detail::fields_in(identity<T>{}, source);
  }
}

} // namespace argand::detail
