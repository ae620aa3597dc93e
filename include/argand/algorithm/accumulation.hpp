// From the caller's values, operator and initial value to the terms of a reduction or a scan, and their accumulator.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/algorithm/standard_functors.hpp>
#include <argand/core/sum_type.hpp>
#include <argand/reducer/fold.hpp>
#include <argand/reducer/sum.hpp>

#include <tuple>

namespace argand::detail {

template <class T> T zero() {
  if constexpr (is_number_v<T>) {
    return complex_cast<T>(0);
  } else {
    return T{};
  }
}

/// Names the element type that a result is stored in. It is void if the result is returned, or goes to a proxy.
template <class Output> struct into {};

/// `Result` is the type that the caller gets, where the accumulator finishes in a kernel type.
template <class Result, class Source, class Accumulator> struct accumulation {
  using result_type = Result;
  Source source;
  Accumulator accumulator;
  bool starts_negative = false; ///< Whether the initial value is a negative integer.
};

// By value, or GCC copies the source through memory in a way that stalls a short call.
template <class Result, class Source, class Accumulator>
accumulation<Result, Source, Accumulator> accumulation_of(Source source, Accumulator accumulator) {
  return {source, accumulator};
}

// A struct, since nvcc 12.2 confuses an alias of a decltype with another.
template <class Value, class Init, class Output, class Operator> struct types_of_sum {
  using type = decltype(sum_types_of<Value, Init, Output, is_plus<Operator, Value>()>());
};
template <class Value, class Init, class Output, class Operator>
using types_for = typename types_of_sum<Value, Init, Output, Operator>::type;

/// The accumulator in T for an operator on `Value`s and, if given, an initial value. A sum of numbers is compensated.
template <class T, class Value, class Backend, class Operator, class... Init>
auto accumulator_for(Backend& backend, const Operator& function, const Init&... init) {
  if constexpr (is_number_v<T> && is_plus<Operator, Value>()) {
    return sum_accumulator<kernel_t<T>>{convert<working_t<T>>(init)...};
  } else {
    const auto own = detail::bind(backend, own_form_of<T>(function));
    using fold = fold_accumulator<kernel_t<T>, remove_cv_t<decltype(own)>>;
    return fold{own, {fold::of(convert<kernel_t<T>>(init))...}};
  }
}

template <class T> using own_sum_t = decltype(declval<const T&>() + declval<const T&>());

template <class T> bool is_negative_integer(const T& value) {
  if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
    return value < 0;
  } else {
    return false;
  }
}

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

/// The terms of a sum in T.
template <class T, class Source> auto terms_in(const Source& source) {
  if constexpr (is_number_v<T> && ends_in_arithmetic_v<Source>) {
    return widened<T>(source);
  } else {
    return source;
  }
}

/// Combines a source's values, which the caller knows as `Value`s, from an optional initial value.
template <class Value, class Backend, class Output, class Source, class Operator, class... Init>
auto accumulate(Backend& backend, into<Output> /*output*/, const Source& source, const Operator& function,
                const Init&... init) {
  using start = std::tuple_element_t<0, std::tuple<Init..., Value>>;
  using types = types_for<Value, start, Output, Operator>;
  if constexpr (is_misuse_v<types>) {
    return misuse{};
  } else {
    using working = typename types::working;
    ARGAND_REQUIRE((is_number_v<working> || !is_plus<Operator, Value>() || has_v<own_sum_t, working>),
                   "values that are not numbers are summed by their own operator+, and these have none")
    {
      auto made = accumulation_of<typename types::result>(terms_in<working>(source),
                                                          accumulator_for<working, Value>(backend, function, init...));
      made.starts_negative = (is_negative_integer(init) || ...);
      return made;
    }
  }
}

/// The result that a __device__ lambda hides is taken to be the type that the sum would have without it.
template <class Term, class Start, class Output, class Operator> auto assumed_term() {
  if constexpr (hides_its_result<Term>() && is_number_v<Start>) {
    using wide_output = conditional_t<std::is_integral_v<Output> && is_plus<Operator, Start>(), std::int64_t, Output>;
    return identity<kernel_t<typename types_for<Start, Start, wide_output, Operator>::working>>{};
  } else {
    return identity<kernel_t<Start>>{};
  }
}

/// `term` of some sources, as argand's own functor if it has one that the sum can form in its own type.
template <class Assumed, class Term, class... Sources>
auto terms_of_function(const Term& term, const Sources&... sources) {
  const auto own = own_form_of<value_t<Sources>...>(term);
  if constexpr (is_formed_in_sum_type<remove_cv_t<decltype(own)>, value_t<Sources>...>()) {
    return applied(own, sources...);
  } else {
    return applied(callers<Assumed>(own), sources...);
  }
}

/// Combines `term(sources...)`. `Family` is the type of a product as the caller knows it, or void.
template <class Family, class Backend, class Output, class Term, class... Sources, class Operator, class... Init>
auto accumulate_terms(Backend& backend, into<Output> output, const Term& term, const std::tuple<Sources...>& sources,
                      const Operator& function, const Init&... init) {
  using start = std::tuple_element_t<0, std::tuple<Init..., Output>>;
  using assumed = typename decltype(assumed_term<Term, start, Output, Operator>())::type;
  auto terms = std::apply([&](const auto&... each) { return terms_of_function<assumed>(term, each...); }, sources);
  using value = value_t<decltype(terms)>;
  if constexpr (ends_in_arithmetic_v<decltype(terms)>) {
    return accumulate<conditional_t<std::is_void_v<Family>, value, Family>>(backend, output, terms, function, init...);
  } else {
    // Values come in kernel types, so a std::complex initial value keeps its family.
    using known = typename callers_type<value, sizeof...(Init) != 0 && is_instance_v<start, std::complex>>::type;
    return accumulate<known>(backend, output, terms, function, init...);
  }
}

} // namespace argand::detail
