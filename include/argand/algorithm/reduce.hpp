// Thrust's reductions. Each accumulates in, and returns, the promotion of its values and its initial value.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

struct reduce_plan {
  template <class Backend, class Input, class Init = element_t<Input>, class Operator = op::plus>
  auto operator()(Backend& backend, Input first, Input last, const Init& init = zero<Init>(),
                  Operator function = {}) const {
    return fold_plan<element_t<Input>>(backend, length_of(first, last), source_of(first), init, function);
  }
};

struct transform_reduce_plan {
  template <class Backend, class Input, class Transform, class Init, class Operator = op::plus>
  auto operator()(Backend& backend, Input first, Input last, Transform transform, const Init& init,
                  Operator function = {}) const {
    const auto values = transformed<Init>(backend, transform, source_of(first));
    return mapped_fold_plan(backend, length_of(first, last), values, init, function);
  }
};

struct inner_product_plan {
  template <class Backend, class X, class Y, class Init, class Operator = op::plus,
            class Product = cuda::std::multiplies<>>
  auto operator()(Backend& backend, X first, X last, Y second, const Init& init, Operator function = {},
                  Product product = {}) const {
    const index_t n = length_of(first, last);
    using x = element_t<X>;
    using y = element_t<Y>;
    auto own = own_form_of<conditional_t<is_number_v<y>, accumulated_t<y, x>, y>>(product);
    if constexpr (is_number_v<x> && is_number_v<y> && is_number_v<Init> &&
                  (is_same_v<decltype(own), op::multiplies> || is_same_v<Product, op::conj_multiplies>)) {
      // The products too are formed in the type of the sum, so a wider initial value widens all of it.
      using result = common_t<common_t<x, y>, Init>;
      return fold_plan<result>(backend, n, computed(own, widened<result>(first), widened<result>(second)), init,
                               function);
    } else {
      return mapped_fold_plan(backend, n, transformed<Init>(backend, own, source_of(first), source_of(second)), init,
                              function);
    }
  }

private:
  template <class Result, class Input> static auto widened(Input first) {
    // A conversion that does nothing would still triple the time of a short call on the host.
    if constexpr (is_same_v<part_t<Result>, part_t<element_t<Input>>>) {
      return source_of(first);
    } else {
      return computed(convert_to<decltype(operand<Result>(declval<element_t<Input>>()))>{}, source_of(first));
    }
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
