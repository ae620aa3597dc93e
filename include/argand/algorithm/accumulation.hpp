// From the caller's values and reducer to the terms of a reduction or a scan, and their accumulator.
#pragma once

#include <argand/algorithm/typed_reducer.hpp>
#include <argand/algorithm/widening.hpp>

#include <tuple>

namespace argand::detail {

/// A `typed_reducer` with the source of its terms.
template <class Result, class Source, class Accumulator> struct accumulation {
  using result_type = Result;
  Source source;
  Accumulator accumulator;
  bool starts_negative = false;
};

// By value, or GCC copies the source through memory in a way that stalls a short call.
template <class Result, class Source, class Accumulator>
accumulation<Result, Source, Accumulator> accumulation_of(Source source, Accumulator accumulator,
                                                          bool starts_negative = false) {
  return {source, accumulator, starts_negative};
}

template <class Source, class Typed> auto accumulation_by(const Source& source, const Typed& reducer) {
  if constexpr (is_misuse_v<Typed>) {
    return misuse{};
  } else {
    return accumulation_of<typename Typed::result_type>(terms_in<typename Typed::terms_type>(source),
                                                        reducer.accumulator, reducer.starts_negative);
  }
}

/// Combines a source's values, which the caller knows as `Value`s, from an optional initial value.
template <class Value, class Backend, class Output, class Source, class Operator, class... Init>
auto accumulate(Backend& backend, into<Output> /*output*/, const Source& source, const Operator& function,
                const Init&... init) {
  return accumulation_by(source, typed_fold<Value, Output>(backend, function, init...));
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
