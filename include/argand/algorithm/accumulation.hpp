// From the caller's values, operator and initial value to the terms of a reduction or a scan, and their accumulator.
#pragma once

#include <argand/accumulator/fold.hpp>
#include <argand/accumulator/sum.hpp>
#include <argand/algorithm/standard_functors.hpp>
#include <argand/algorithm/sum_type.hpp>
#include <argand/algorithm/transformed.hpp>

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
    const auto own = backend.bind(own_form_of<T>(function));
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
      auto made =
          accumulation_of<typename types::result>(source, accumulator_for<working, Value>(backend, function, init...));
      made.starts_negative = (is_negative_integer(init) || ...);
      return made;
    }
  }
}

/// A source at the precision of T.
template <class T, class Source> auto widened(const Source& source) {
  using value = typename Source::value_type;
  // A conversion that does nothing would still triple the time of a short call on the host.
  if constexpr (is_same_v<part_t<T>, part_t<value>>) {
    return source;
  } else {
    return computed(convert_to<decltype(operand<T>(declval<value>()))>{}, source);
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

/// Combines `term(sources...)`. Where that is a known product, or known arithmetic on integers, it is formed in the
/// type of the sum and so cannot wrap before it. `Family` is the type of such a term as the caller knows it, or void.
template <class Family, class Backend, class Output, class Term, class... Sources, class Operator, class... Init>
auto accumulate_terms(Backend& backend, into<Output> output, const Term& term, const std::tuple<Sources...>& sources,
                      const Operator& function, const Init&... init) {
  auto own = own_form_of<typename Sources::value_type...>(term);
  using Own = decltype(own);
  if constexpr (is_formed_in_sum_type<Own, typename Sources::value_type...>()) {
    using value =
        conditional_t<std::is_void_v<Family>, decltype(own(declval<typename Sources::value_type>()...)), Family>;
    using types = types_for<value, std::tuple_element_t<0, std::tuple<Init..., value>>, Output, Operator>;
    if constexpr (is_misuse_v<types>) {
      return misuse{};
    } else {
      using wide = conditional_t<is_number_v<typename types::working>, typename types::working, value>;
      const auto terms =
          std::apply([&](const auto&... each) { return computed(own, widened<wide>(each)...); }, sources);
      return accumulate<value>(backend, output, terms, function, init...);
    }
  } else {
    using start = std::tuple_element_t<0, std::tuple<Init..., Output>>;
    const auto terms = std::apply(
        [&](const auto&... each) {
          return transformed<typename decltype(assumed_term<Term, start, Output, Operator>())::type>(backend, own,
                                                                                                     each...);
        },
        sources);
    using value = typename decltype(terms)::value_type;
    // Values come in kernel types, so a std::complex initial value keeps its family.
    if constexpr (is_complex_v<start> && is_complex_v<value> && sizeof...(Init) > 0) {
      constexpr bool as_std = is_same_v<start, to_std_t<start>> && is_same_v<value, to_cuda_t<value>>;
      return accumulate<conditional_t<as_std, to_std_t<value>, value>>(backend, output, terms, function, init...);
    } else {
      return accumulate<value>(backend, output, terms, function, init...);
    }
  }
}

} // namespace argand::detail
