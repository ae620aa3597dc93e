// The accumulator and the types of each reducer, for given values and output.
#pragma once

#include <argand/algorithm/typed_reducer.hpp>
#include <argand/reducer/callers_reducer.hpp>
#include <argand/reducer/exact.hpp>
#include <argand/reducer/extremum.hpp>
#include <argand/reducer/moments.hpp>
#include <argand/reducer/reducers.hpp>
#include <argand/reducer/sum_of_squares.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/reduce/brackets.hpp>
#include <argand/backend/cuda/reduce/exact.hpp>
#endif

namespace argand::detail {

/// `Value` is the type of the values as the caller knows it.
template <class Value, class Output, class Backend, class Reducer> auto typed(Backend& backend, const Reducer& given);

/// The type that a mean is taken in. Integers alone count as doubles.
template <class Value, class Output, class Base = inexact_t<common_t<Value, bool>>>
using mean_t = typename types_for<Base, Base, Output, op::plus>::working;

template <class Index> constexpr void require_index_type() {
  static_assert(std::is_void_v<Index> ||
                    (std::is_integral_v<Index> && std::is_signed_v<Index> && size_or_one_v<Index> == 8),
                "argand: an index is written as an int64_t");
}

/// What min, max, argmin and argmax stand for, and with a comparator the algorithms that take one.
template <extreme Which, giving What, class Value, class Output, class Backend, class... Less>
auto typed_extremum(Backend& backend, const Less&... less) {
  using T = kernel_t<Value>;
  using result = conditional_t<What == giving::index, index_t, Value>;
  require_index_type<conditional_t<What == giving::index, Output, void>>();
  if constexpr (sizeof...(Less) == 1) {
    using beats = by_comparator<Which, bound_function<typename Backend::side, Less...>>;
    return typed_as<result, void>(extremum_accumulator<T, beats, What>{{detail::bind(backend, less)...}});
  } else if constexpr (is_number_v<T>) {
    return typed_as<result, void>(extremum_accumulator<T, by_size<Which>, What>{});
  } else {
    return typed_extremum<Which, What, Value, Output>(backend, cuda::std::less<T>{});
  }
}

template <class Value, class Output, class Backend> struct reducer_types {
  Backend& backend;

  /// Values that are no numbers are summed in the output's type, if it has one.
  auto operator()(reducer::sum /*reducer*/) const {
    constexpr bool has_own_type =
        (is_number_v<Value> && is_number_v<Output>) || std::is_void_v<Output> || arguments_v<Output, by_field> > 0;
    return typed_fold<Value, Output>(backend, op::plus{}, zero<conditional_t<has_own_type, Value, Output>>());
  }

  /// A sum of integers is exact already, and stays in integers whatever its output.
  auto operator()(reducer::exact_sum /*reducer*/) const {
    ARGAND_REQUIRE(is_number_v<Value>, "exact_sum needs values that are numbers")
    if constexpr (std::is_integral_v<Value>) {
      return typed<Value, void>(backend, reducer::sum{});
    } else {
      using result = mean_t<Value, Output>;
      using T = kernel_t<result>;
#ifdef __CUDACC__
      if constexpr (Backend::side::is_device) {
        return typed_as<result, result>(gpu::bracket_accumulator<T>{});
      } else
#endif
      {
        return typed_as<result, result>(exact_sum_accumulator<T>{});
      }
    }
  }

  auto operator()(reducer::mean /*reducer*/) const {
    ARGAND_REQUIRE(is_number_v<Value>, "a mean needs values that are numbers")
    {
      using result = mean_t<Value, Output>;
      return typed_as<result, result>(mean_accumulator<kernel_t<result>>());
    }
  }

  auto operator()(reducer::nrm2 /*reducer*/) const {
    ARGAND_REQUIRE(is_number_v<Value>, "nrm2 needs values that are numbers")
    {
      using real = part_t<mean_t<Value, Output>>;
      return typed_as<real, real>(sum_of_squares_accumulator<real>{});
    }
  }

  auto operator()(reducer::variance given) const {
    ARGAND_REQUIRE(is_number_v<Value>, "a variance needs values that are numbers")
    {
      using real = part_t<mean_t<Value, Output>>;
      return typed_as<real, real>(variance_accumulator<real, parts_in<Value>>{given.ddof});
    }
  }

  auto operator()(reducer::min /*reducer*/) const { return extremum<extreme::least, giving::element>(); }
  auto operator()(reducer::max /*reducer*/) const { return extremum<extreme::greatest, giving::element>(); }
  auto operator()(reducer::argmin /*reducer*/) const { return extremum<extreme::least, giving::index>(); }
  auto operator()(reducer::argmax /*reducer*/) const { return extremum<extreme::greatest, giving::index>(); }

  template <class Init, class Operator> auto operator()(const reducer::fold<Init, Operator>& given) const {
    return typed_fold<Value, Output>(backend, given.op, given.init);
  }

  template <class... Reducers> auto operator()(const reducer::each<Reducers...>& given) const {
    ARGAND_REQUIRE(sizeof...(Reducers) > 0 && (is_reducer_v<Reducers> && ...), "each takes one or more reducers")
    ARGAND_REQUIRE(!is_tuple_v<Value> || fields_v<Value> == sizeof...(Reducers),
                   "of tuples, each takes one reducer for each field")
    {
      return all_of(given.reducers, std::index_sequence_for<Reducers...>{});
    }
  }

  /// The result that a __device__ lambda hides is taken to be the output's.
  template <class First, class Function> auto operator()(const reducer::followed_by<First, Function>& given) const {
    const auto first = typed<Value, void>(backend, given.first);
    if constexpr (is_misuse_v<decltype(first)>) {
      return first;
    } else {
      using inner = decltype(first.accumulator);
      using assumed = conditional_t<hides_its_result<Function>() && is_number_v<Output>, kernel_t<Output>, void>;
      using result = typename result_of<callers_function<Function, assumed>, typename finished_type<inner>::type>::type;
      using bound = bound_function<typename Backend::side, Function, assumed>;
      if constexpr (is_misuse_v<result>) {
        return misuse{};
      } else {
        return typed_as<result, typename decltype(first)::terms_type>(
            then_accumulator<inner, kernel_t<result>, bound, true>{first.accumulator, {given.function}});
      }
    }
  }

  template <class Reducer> auto operator()(const Reducer& given) const {
    ARGAND_REQUIRE(is_callers_reducer_v<Reducer>,
                   "a reducer needs the const members identity(), add(state, value), merge(a, b) and finish(state)")
    ARGAND_REQUIRE((adds_v<Reducer, kernel_t<Value>>),
                   "the reducer's add(state, value) must be const, take these values, and return the new state")
    ARGAND_REQUIRE(std::is_trivially_destructible_v<callers_state_t<Reducer>>,
                   "a reducer's state is moved as bytes, so it cannot own memory")
    {
      return typed_as<callers_result_t<Reducer>, void>(
          callers_accumulator<typename Backend::side, Reducer, kernel_t<Value>>{given});
    }
  }

  /// `reducers` has a member for each result, or is one reducer for all.
  template <class Reducers, std::size_t... I>
  auto all_of(const Reducers& reducers, std::index_sequence<I...> /*order*/) const {
    return side_by_side<Backend, Value, Output>(part<I>(reducers)...);
  }

private:
  template <extreme Which, giving What> auto extremum() const {
    return typed_extremum<Which, What, Value, Output>(backend);
  }

  template <std::size_t I, class Reducers> auto part(const Reducers& reducers) const {
    using value = typename conditional_t<is_tuple_v<Value>, field_type<I, Value>, identity<Value>>::type;
    if constexpr (is_reducer_v<Reducers>) {
      return typed<value, typename output_field<I, Output>::type>(backend, reducers);
    } else {
      return typed<value, typename output_field<I, Output>::type>(backend, member_at<I>(reducers));
    }
  }
};

template <class Reducer, class... Others> inline constexpr bool is_one_of_v = (is_same_v<Reducer, Others> || ...);

template <class Value, class Output, class Backend, class Reducer> auto typed(Backend& backend, const Reducer& given) {
  const reducer_types<Value, Output, Backend> types{backend};
  if constexpr (is_misuse_v<Value>) {
    return misuse{};
  } else if constexpr (is_tuple_v<Value> && is_one_of_v<Reducer, reducer::sum, reducer::exact_sum, reducer::mean,
                                                        reducer::nrm2, reducer::variance>) {
    return types.all_of(given, std::make_index_sequence<fields_v<Value>>{});
  } else {
    return types(given);
  }
}

} // namespace argand::detail
