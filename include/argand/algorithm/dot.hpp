// The dot products of BLAS.
#pragma once

#include <argand/algorithm/reduce.hpp>

namespace argand {
namespace detail {

template <class Product> struct dot_plan {
  template <class Backend, class X, class Y, class Init = bool>
  auto operator()(Backend& backend, X first, X last, Y second, const Init& init = {}) const {
    return inner_product_plan{}(backend, first, last, second, init, op::plus{}, Product{});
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
