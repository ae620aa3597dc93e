// Thrust's reductions. sum_type.hpp has the rule for the type of each.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

struct reduce_plan {
  ARGAND_USAGE("reduce([policy,] first, last [, init [, op]]); reduce_axis takes an mdspan")

  template <class Backend, class Output, class Input, if_iterators<Input> = 0, class Init = element_t<Input>,
            class Operator = op::plus, if_initial_value<Init, Input> = 0>
  auto operator()(Backend& backend, Output output, Input first, Input last, const Init& init = zero<Init>(),
                  Operator function = {}) const {
    return reduction_of(length_of(first, last),
                        accumulate<element_t<Input>>(backend, output, source_of(first), function, init));
  }
};

struct transform_reduce_plan {
  ARGAND_USAGE("transform_reduce([policy,] first, last, f, init [, op])")

  template <class Backend, class Output, class Input, class Transform, class Init, class Operator = op::plus,
            if_iterators<Input> = 0, enable_if_t<!is_number_v<Transform>, int> = 0>
  auto operator()(Backend& backend, Output output, Input first, Input last, Transform transform, const Init& init,
                  Operator function = {}) const {
    return reduction_of(
        length_of(first, last),
        accumulate_terms<void>(backend, output, transform, std::make_tuple(source_of(first)), function, init));
  }
};

struct inner_product_plan {
  ARGAND_USAGE("inner_product([policy,] first, last, first2, init [, op, product])")

  template <class Backend, class Output, class X, class Y, class Init, class Operator = op::plus,
            class Product = cuda::std::multiplies<>, if_iterators<X, Y> = 0, if_initial_value<Init, X> = 0>
  auto operator()(Backend& backend, Output output, X first, X last, Y second, const Init& init, Operator function = {},
                  Product product = {}) const {
    constexpr bool are_numbers = is_number_v<element_t<X>> && is_number_v<element_t<Y>>;
    using family =
        common_t<conditional_t<are_numbers, element_t<X>, int>, conditional_t<are_numbers, element_t<Y>, int>>;
    return reduction_of(length_of(first, last),
                        accumulate_terms<family>(backend, output, product,
                                                 std::make_tuple(source_of(first), source_of(second)), function, init));
  }
};

} // namespace detail

/// reduce([policy,] first, last [, init [, op]]). A sum is within 4 eps of the sum of the moduli, at any length. Any
/// other operator must be associative and commutative.
inline constexpr detail::reduction_algorithm<detail::reduce_plan> reduce{};
inline constexpr detail::reduction_into_algorithm<detail::reduce_plan, 2> reduce_into{};

/// transform_reduce([policy,] first, last, f, init [, op])
inline constexpr detail::reduction_algorithm<detail::transform_reduce_plan> transform_reduce{};
inline constexpr detail::reduction_into_algorithm<detail::transform_reduce_plan, 2> transform_reduce_into{};

/// inner_product([policy,] first, last, first2, init [, op, product]). It conjugates nothing, as in Thrust.
inline constexpr detail::reduction_algorithm<detail::inner_product_plan> inner_product{};
inline constexpr detail::reduction_into_algorithm<detail::inner_product_plan, 3> inner_product_into{};

} // namespace argand
