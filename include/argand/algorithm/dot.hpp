// The dot products of BLAS.
#pragma once

#include <argand/algorithm/reduce.hpp>

namespace argand {
namespace detail {

template <class Product> struct dot_recipe {
  ARGAND_USAGE(
      "dot([policy,] x_first, x_last, y_first [, init]) or dot(policy, x, y [, init]), on numbers, and likewise dotc")
  static constexpr int inputs = 2;

  template <class Backend, class Output, class X, class Y, class Init = bool, if_shaped_numbers<X> = 0,
            if_shaped_numbers<Y> = 0, if_numbers<Init> = 0>
  auto operator()(Backend& backend, Output output, const X& x, const Y& y, const Init& init = {}) const {
    return inner_product_recipe{}(backend, output, x, y, init, op::plus{}, Product{});
  }
};

} // namespace detail

/// dot([policy,] x_first, x_last, y_first [, init]) is the sum of x[i] * y[i]. dot(policy, x, y [, init]) takes views,
/// which broadcast together.
inline constexpr detail::reduction_algorithm<detail::dot_recipe<op::multiplies>> dot{};
inline constexpr detail::reduction_into_algorithm<detail::dot_recipe<op::multiplies>> dot_into{};

/// dotc([policy,] x_first, x_last, y_first [, init]) is the sum of conj(x[i]) * y[i].
inline constexpr detail::reduction_algorithm<detail::dot_recipe<op::conj_multiplies>> dotc{};
inline constexpr detail::reduction_into_algorithm<detail::dot_recipe<op::conj_multiplies>> dotc_into{};

} // namespace argand
