// What every reduction shares. A reduction is written once, as a *recipe*: a function from the result's type and its
// arguments to a shape and an accumulation. Its first `inputs` arguments come to it as operands, whether the caller
// gave ranges, views or mdspans. The form that returns the result, the _into form and the MPI form all follow that
// recipe.
#pragma once

#include <argand/algorithm/accumulation.hpp>
#include <argand/algorithm/assign.hpp>
#include <argand/algorithm/reducer_types.hpp>

#include <tuple>

namespace argand {

/// The type of argand::exact.
struct exact_t {};

} // namespace argand

namespace argand::detail {

template <class Accumulation, class Shape> struct reduction : Accumulation {
  Shape shape;
  std::vector<std::shared_ptr<char>> copies; ///< Of inputs, which the source reads.
};

template <class Shape, class Accumulation> auto reduction_of(const Shape& shape, Accumulation work) {
  if constexpr (is_misuse_v<Accumulation>) {
    return work;
  } else {
    return reduction<Accumulation, Shape>{work, shape, {}};
  }
}

/// An iterator in the place of an initial value is a misplaced range, unless the elements are no numbers.
template <class Init, class Input>
using if_initial_value = enable_if_t<
    !is_reducer_v<Init> && ((!is_iterator_v<Init> && !has_shape_v<Init>) || !is_number_v<element_of<Input>>), int>;

/// What argand::exact turns a recipe into.
template <class Recipe> struct exact_recipe : Recipe {
  template <class... Arguments> misuse operator()(const Arguments&... /*arguments*/) const {
    static_assert(never<Recipe>, "argand: argand::exact is for reduce, transform_reduce, dot, dotc, nrm2 and asum");
    return {};
  }
};

/// Whether the arguments begin as `first, last`.
template <class... Arguments> inline constexpr bool begins_with_range_v = false;
template <class First, class... Rest>
inline constexpr bool begins_with_range_v<First, First, Rest...> = is_iterator_v<First>;

/// Argument `I` of a recipe. A range's `last` is left out.
template <class Recipe, std::size_t I, class... Arguments> decltype(auto) argument_for(const Arguments&... arguments) {
  constexpr bool has_ranges = Recipe::inputs > 0 && begins_with_range_v<Arguments...>;
  const auto all = std::tie(arguments...);
  const auto& given = std::get<(has_ranges && I > 0 ? I + 1 : I)>(all);
  using type = std::decay_t<decltype(given)>;
  if constexpr (int{I} < Recipe::inputs && has_ranges && is_iterator_v<type>) {
    return detail::range_of(given, length_of(std::get<0>(all), std::get<1>(all)));
  } else if constexpr (int{I} < Recipe::inputs && !has_ranges && has_shape_v<type>) {
    return detail::as_shaped(given);
  } else if constexpr (int{I} < Recipe::inputs) {
    return misuse{};
  } else {
    return given;
  }
}

template <class Recipe, class Backend, class Output, std::size_t... I, class... Arguments>
auto follow(Backend& backend, Output output, std::index_sequence<I...> /*chosen*/, const Arguments&... arguments) {
  if constexpr (std::is_invocable_v<Recipe, Backend&, Output, decltype(argument_for<Recipe, I>(arguments...))...>) {
    return Recipe{}(backend, output, argument_for<Recipe, I>(arguments...)...);
  } else {
    Recipe::template explain<Arguments...>();
    return misuse{};
  }
}

/// The reduction for a call's arguments, of which the last may be argand::exact.
template <class Recipe, class Output, class Backend, class... Arguments>
auto reduction_for(Backend& backend, const Arguments&... arguments) {
  constexpr std::size_t exacts = (std::size_t{is_same_v<Arguments, exact_t>} + ... + 0);
  constexpr std::size_t ends = Recipe::inputs > 0 && begins_with_range_v<Arguments...> ? 1 : 0;
  using last = std::tuple_element_t<sizeof...(Arguments), std::tuple<void, Arguments...>>;
  ARGAND_REQUIRE((exacts == std::size_t{is_same_v<last, exact_t>}), "argand::exact must be the last argument")
  {
    return follow<conditional_t<exacts == 0, Recipe, exact_recipe<Recipe>>>(
        backend, into<Output>{}, std::make_index_sequence<sizeof...(Arguments) - exacts - ends>{}, arguments...);
  }
}

/// Calls `read(domain, source)` for the elements of a reduction.
template <class Reduction, class Read> auto read_all_of(const Reduction& work, Read read) {
  if constexpr (uses_indices_v<decltype(work.accumulator)> && !is_same_v<decltype(work.shape), index_t>) {
    return read_in_any_order(with_index_column(work.shape, ~std::uint64_t{0}), work.source, read);
  } else {
    return read_in_any_order(work.shape, work.source, read);
  }
}

/// Whether a uint64_t, or any in a tuple, has its top bit set.
template <class Result, class Total, std::size_t... I>
bool may_have_wrapped(const Total& total, std::index_sequence<I...> /*fields*/ = {}) {
  if constexpr (sizeof...(I) > 0) {
    return (may_have_wrapped<typename field_type<I, Result>::type>(detail::field<I>(total)) || ...);
  } else if constexpr (is_tuple_v<Result>) {
    return may_have_wrapped<Result>(total, std::make_index_sequence<fields_v<Result>>{});
  } else if constexpr (is_unsigned_integer_v<Result> && sizeof(Result) == 8) {
    return static_cast<std::int64_t>(total) < 0;
  } else {
    return false;
  }
}

template <class Reduction, class Total> auto result_for_caller(const Reduction& work, const Total& total) {
  using result = typename Reduction::result_type;
  if (work.starts_negative && may_have_wrapped<result>(total)) {
    refuse("the result is negative, and that of unsigned values is a uint64_t; give the initial value as an int64_t");
  }
  return convert<result>(total);
}

template <class Recipe> struct returning {
  template <class Backend, class... Arguments> auto operator()(Backend& backend, const Arguments&... arguments) const {
    const auto work = reduction_for<Recipe, void>(backend, arguments...);
    if constexpr (is_misuse_v<decltype(work)>) {
      return work;
    } else {
      return result_for_caller(work, read_all_of(work, [&](const auto& whole, const auto& source) {
                                 return backend.reduce(whole, source, work.accumulator);
                               }));
    }
  }
};

/// Where an _into form writes: through an iterator, or to a view of one element.
template <class Result> auto place_of(const Result& result) {
  if constexpr (is_iterator_v<Result>) {
    return shaped<decltype(detail::sink_of(result)), index_t>{detail::sink_of(result), 1};
  } else {
    const auto& place = detail::as_shaped(result);
    static_assert(!shaped_t<Result>::tree_type::reindexes, "argand: a result cannot go through a roll or a take");
    detail::require_writable(place);
    if (place.shape.size() != 1) {
      refuse("a result has one element, and its view has the shape ", place.shape.shape());
    }
    return shaped<decltype(place.tree), index_t>{detail::started(place.tree, domain_of(place.shape, 0), 0), 1};
  }
}

/// The result's address follows the inputs, or for a recipe that has none is `FromEnd` arguments from the end.
template <class Recipe, int FromEnd = 0> struct storing {
  template <class Backend, class... Arguments> auto operator()(Backend& backend, const Arguments&... arguments) const {
    constexpr int count = sizeof...(Arguments);
    constexpr int position = FromEnd > 0 ? larger(count - FromEnd, 0)
                                         : smaller(Recipe::inputs + (begins_with_range_v<Arguments...> ? 1 : 0), count);
    using result = std::tuple_element_t<position, std::tuple<Arguments..., int>>;
    ARGAND_REQUIRE(is_iterator_v<result> || has_shape_v<result>,
                   "an _into form takes the result's address right after the ranges")
    {
      run<position>(backend, std::tie(arguments...), std::make_index_sequence<count - 1>{});
    }
  }

private:
  template <std::size_t At, class Backend, class Tuple, std::size_t... I>
  static void run(Backend& backend, const Tuple& arguments, std::index_sequence<I...> /*others*/) {
    const auto result = place_of(std::get<At>(arguments));
    const auto work =
        reduction_for<Recipe, stored_by<decltype(result)>>(backend, std::get<(I < At ? I : I + 1)>(arguments)...);
    if constexpr (!is_misuse_v<decltype(work)>) {
      // The result is written after every read, but in no order with another output.
      if constexpr (decltype(work.source)::stores) {
        require_no_overlap(work.source, site_in(work.shape), result.tree, site_in(result.shape), false);
      }
      read_all_of(work, [&](const auto& whole, const auto& source) {
        backend.reduce_into(whole, source, work.accumulator, result.tree);
      });
    }
  }
};

template <class Recipe> using reduction_algorithm = algorithm<returning<Recipe>>;
template <class Recipe, int FromEnd = 0> using reduction_into_algorithm = algorithm<storing<Recipe, FromEnd>>;

} // namespace argand::detail
