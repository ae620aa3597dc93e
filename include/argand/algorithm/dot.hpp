// The dot products of BLAS.
#pragma once

#include <argand/algorithm/reduce.hpp>

namespace argand {
namespace detail {

template <class Product> struct dot_plan {
  ARGAND_USAGE("dot([policy,] x_first, x_last, y_first [, init]), on numbers, and likewise dotc")

  template <class Backend, class Output, class X, class Y, class Init = bool, if_of_numbers<X> = 0,
            if_of_numbers<Y> = 0, if_numbers<Init> = 0>
  auto operator()(Backend& backend, Output output, X first, X last, Y second, const Init& init = {}) const {
    return inner_product_plan{}(backend, output, first, last, second, init, op::plus{}, Product{});
  }
};

} // namespace detail

/// dot([policy,] x_first, x_last, y_first [, init]) is the sum of x[i] * y[i].
inline constexpr detail::reduction_algorithm<detail::dot_plan<op::multiplies>> dot{};
inline constexpr detail::reduction_into_algorithm<detail::dot_plan<op::multiplies>, 3> dot_into{};

/// dotc([policy,] x_first, x_last, y_first [, init]) is the sum of conj(x[i]) * y[i].
inline constexpr detail::reduction_algorithm<detail::dot_plan<op::conj_multiplies>> dotc{};
inline constexpr detail::reduction_into_algorithm<detail::dot_plan<op::conj_multiplies>, 3> dotc_into{};

} // namespace argand
