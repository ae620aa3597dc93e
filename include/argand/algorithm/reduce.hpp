// Thrust's reductions. sum_type.hpp has the rule for the type of each.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

struct reduce_recipe {
  ARGAND_USAGE(
      "reduce([policy,] first, last [, init [, op]]) or reduce([policy,] first, last, reducer), or with a view "
      "for the range; reduce_axis takes axes")
  static constexpr int inputs = 1;

  template <class Backend, class Output, class Input, if_shaped<Input> = 0, class Init = element_of<Input>,
            class Operator = op::plus, if_initial_value<Init, Input> = 0>
  auto operator()(Backend& backend, Output output, const Input& in, const Init& init = zero<Init>(),
                  Operator function = {}) const {
    return reduction_of(in.shape, accumulate<element_of<Input>>(backend, output, in.tree, function, init));
  }

  template <class Backend, class Output, class Input, class Reducer, if_shaped<Input> = 0, if_reducer<Reducer> = 0>
  auto operator()(Backend& backend, into<Output> /*output*/, const Input& in, const Reducer& given) const {
    using value = element_of<Input>;
    if constexpr (is_same_v<Reducer, reducer::exact_sum> && is_number_v<value> && !std::is_integral_v<value>) {
      // By itself it can have the digits from the start, and then no data is slow.
      using result = mean_t<value, Output>;
      return reduction_of(
          in.shape, accumulation_by(in.tree, typed_as<result, result>(exact_sum_accumulator<kernel_t<result>>{})));
    } else {
      return reduction_of(in.shape, accumulation_by(in.tree, typed<value, Output>(backend, given)));
    }
  }
};

struct transform_reduce_recipe {
  ARGAND_USAGE("transform_reduce([policy,] first, last, f, init [, op]), or with a view for the range")
  static constexpr int inputs = 1;

  template <class Backend, class Output, class Input, class Transform, class Init, class Operator = op::plus,
            if_shaped<Input> = 0, enable_if_t<!is_number_v<Transform>, int> = 0>
  auto operator()(Backend& backend, Output output, const Input& in, Transform transform, const Init& init,
                  Operator function = {}) const {
    return reduction_of(in.shape,
                        accumulate_terms<void>(backend, output, transform, std::make_tuple(in.tree), function, init));
  }
};

struct inner_product_recipe {
  ARGAND_USAGE("inner_product([policy,] first, last, first2, init [, op, product]), or with two views for the ranges")
  static constexpr int inputs = 2;

  template <class Backend, class Output, class X, class Y, class Init, class Operator = op::plus,
            class Product = cuda::std::multiplies<>, if_shaped<X, Y> = 0, if_initial_value<Init, X> = 0>
  auto operator()(Backend& backend, Output output, const X& x, const Y& y, const Init& init, Operator function = {},
                  Product product = {}) const {
    constexpr bool are_numbers = is_number_v<element_of<X>> && is_number_v<element_of<Y>>;
    using family =
        common_t<conditional_t<are_numbers, element_of<X>, int>, conditional_t<are_numbers, element_of<Y>, int>>;
    return reduction_of(
        joint_shape<2>(x, y),
        accumulate_terms<family>(backend, output, product, std::make_tuple(x.tree, y.tree), function, init));
  }
};

} // namespace detail

// Each also takes a view in the place of each range. The elements of a view are taken in the order of its memory.

/// reduce([policy,] first, last [, init [, op]]). A sum is within 4 eps of the sum of the moduli, at any length. Any
/// other operator must be associative and commutative. One of argand::reducer may stand in the place of `init`.
inline constexpr detail::reduction_algorithm<detail::reduce_recipe> reduce{};
inline constexpr detail::reduction_into_algorithm<detail::reduce_recipe> reduce_into{};

/// transform_reduce([policy,] first, last, f, init [, op])
inline constexpr detail::reduction_algorithm<detail::transform_reduce_recipe> transform_reduce{};
inline constexpr detail::reduction_into_algorithm<detail::transform_reduce_recipe> transform_reduce_into{};

/// inner_product([policy,] first, last, first2, init [, op, product]). It conjugates nothing, as in Thrust.
inline constexpr detail::reduction_algorithm<detail::inner_product_recipe> inner_product{};
inline constexpr detail::reduction_into_algorithm<detail::inner_product_recipe> inner_product_into{};

} // namespace argand
