// A reducer whose types are known: those of a fold, and of several reducers side by side.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/algorithm/standard_functors.hpp>
#include <argand/core/sum_type.hpp>
#include <argand/reducer/each.hpp>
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

/// Names the element type that a result is stored in. It is void if the result is returned, or goes to a proxy, and
/// `by_field` for a zip.
template <class Output> struct into {};

template <std::size_t I, class Output, class = void> struct output_field : identity<void> {};
template <std::size_t I, class Output>
struct output_field<I, Output, enable_if_t<(I < fields_v<Output>)>> : field_type<I, Output> {};
template <std::size_t I, class... T>
struct output_field<I, by_field<T...>, enable_if_t<(I < sizeof...(T))>>
    : std::tuple_element_t<I, std::tuple<identity<T>...>> {};

/// `Result` is the type that the caller gets, where the accumulator finishes in a kernel type. `Terms` is the type that
/// products in the values are formed in, or void to leave them as they are.
template <class Result, class Terms, class Accumulator> struct typed_reducer {
  using result_type = Result;
  using terms_type = Terms;
  Accumulator accumulator;
  bool starts_negative = false; ///< Whether the initial value is a negative integer.
};

template <class Result, class Terms, class Accumulator>
typed_reducer<Result, Terms, Accumulator> typed_as(Accumulator accumulator, bool starts_negative = false) {
  return {accumulator, starts_negative};
}

/// The type of terms that serves several reducers of the same values.
template <class Value, class... Terms> auto shared_terms() {
  if constexpr (!is_number_v<Value> || !(is_number_v<Terms> || ...)) {
    return identity<void>{};
  } else if constexpr (std::is_integral_v<Value>) {
    return identity<conditional_t<is_unsigned_integer_v<Value>, std::uint64_t, std::int64_t>>{};
  } else {
    return identity<conditional_t<(is_same_v<part_t<conditional_t<is_number_v<Terms>, Terms, float>>, double> || ...),
                                  common_t<Value, double>, Value>>{};
  }
}

#if defined(__NVCC__) && !defined(__CUDACC_RELAXED_CONSTEXPR__)
inline constexpr bool kernels_take_std_tuples = false;
#else
inline constexpr bool kernels_take_std_tuples = true;
#endif

/// Reducers of the fields of a tuple, or of the same `Value`s. The result is a tuple of the same kind as `Kind`.
template <class Backend, class Value, class Output, class Kind = cuda::std::tuple<>, class... Typed>
auto side_by_side(const Typed&... parts) {
  if constexpr (is_misuse_v<Typed...>) {
    return misuse{};
  } else {
    ARGAND_REQUIRE(kernels_take_std_tuples || !Backend::side::is_device ||
                       !(is_std_tuple_v<Value> || is_std_tuple_v<Output>),
                   "a kernel cannot reach the fields of a std::tuple or a std::pair; use cuda::std::tuple")
    {
      using shared = typename decltype(shared_terms<Value, typename Typed::terms_type...>())::type;
      return typed_as<typename with_fields<Kind, typename Typed::result_type...>::type,
                      conditional_t<is_tuple_v<Value>, by_field<typename Typed::terms_type...>, shared>>(
          detail::each_of<is_tuple_v<Value>>(parts.accumulator...), (parts.starts_negative || ...));
    }
  }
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

template <class Value, class Output, class Backend, class Operator, class... Init>
auto typed_fold(Backend& backend, const Operator& function, const Init&... init);

template <std::size_t I, class Value, class Output, class Backend, class... Init>
auto typed_field_sum(Backend& backend, const Init&... init) {
  return typed_fold<typename field_type<I, Value>::type, typename output_field<I, Output>::type>(
      backend, op::plus{}, detail::field<I>(init)...);
}

template <class Value, class Output, class Kind, class Backend, std::size_t... I, class... Init>
auto typed_field_sums(Backend& backend, std::index_sequence<I...> /*order*/, const Init&... init) {
  return side_by_side<Backend, Value, Output, Kind>(typed_field_sum<I, Value, Output>(backend, init...)...);
}

/// Combines values, which the caller knows as `Value`s, from an optional initial value. Tuples with no operator+ of
/// their own are summed field by field.
template <class Value, class Output, class Backend, class Operator, class... Init>
auto typed_fold(Backend& backend, const Operator& function, const Init&... init) {
  using start = std::tuple_element_t<0, std::tuple<Init..., Value>>;
  if constexpr (is_tuple_v<Value> && is_plus<Operator, Value>() && !has_v<own_sum_t, start>) {
    ARGAND_REQUIRE(fields_v<start> == fields_v<Value>, "a sum of tuples starts from a tuple with as many fields")
    {
      return typed_field_sums<Value, Output, start>(backend, std::make_index_sequence<fields_v<Value>>{}, init...);
    }
  } else if constexpr (is_misuse_v<types_for<Value, start, Output, Operator>>) {
    return misuse{};
  } else {
    using types = types_for<Value, start, Output, Operator>;
    using working = typename types::working;
    ARGAND_REQUIRE((is_number_v<working> || !is_plus<Operator, Value>() || has_v<own_sum_t, working>),
                   "values that are not numbers are summed by their own operator+, and these have none")
    {
      return typed_as<typename types::result, working>(accumulator_for<working, Value>(backend, function, init...),
                                                       (is_negative_integer(init) || ...));
    }
  }
}

} // namespace argand::detail
