// The updates of BLAS. A coefficient is a real or complex host value, or a pointer to one in the policy's memory, and
// converts to the precision of the array that is written.
#pragma once

#include <argand/algorithm/dispatch.hpp>

namespace argand {
namespace detail {

template <class... T> using if_coefficients = enable_if_t<(is_coefficient<T>() && ...), int>;

struct scale_algorithm {
  ARGAND_USAGE("scale([policy,] first, last, alpha), on numbers")

  template <class Backend, class X, class Alpha, if_of_numbers<X> = 0, if_coefficients<Alpha> = 0>
  void operator()(Backend& backend, X first, X last, const Alpha& alpha) const {
    const auto scaled = mapped(op::multiplies{}, source_of(first), coefficient_for<element_t<X>>(alpha));
    backend.map(length_of(first, last), scaled, sink_of(first));
  }
};

/// A coefficient in an update of Y by X. In an integer it could wrap, which is harmless only if X's are integers too.
template <class X, class Y, class Given> auto update_coefficient(const Given& given) {
  using y = element_t<Y>;
  return coefficient_for<y, conditional_t<std::is_integral_v<y>, common_t<y, element_t<X>>, y>>(given);
}

/// a * x + y: fused, or in integers if all three are. As in BLAS, an `a` of zero ignores x.
struct multiply_add {
  template <class A, class X, class Y> ARGAND_INLINE auto operator()(const A& a, const X& x, const Y& y) const {
    if constexpr (std::is_integral_v<common_t<X, Y>>) {
      return op::plus{}(op::multiplies{}(a, x), y);
    } else {
      const auto sum = argand::fma(a, x, y);
      return op::equal_to{}(a, false) ? complex_cast<decltype(sum)>(y) : sum;
    }
  }
};

struct axpy_algorithm {
  ARGAND_USAGE("axpy([policy,] x_first, x_last, y_first, alpha), on numbers")

  template <class Backend, class X, class Y, class Alpha, if_of_numbers<X> = 0, if_of_numbers<Y> = 0,
            if_coefficients<Alpha> = 0>
  void operator()(Backend& backend, X first, X last, Y y, const Alpha& alpha) const {
    const auto updated = mapped(multiply_add{}, update_coefficient<X, Y>(alpha), source_of(first), source_of(y));
    backend.map(length_of(first, last), updated, sink_of(y));
  }
};

struct scale_or_clear {
  template <class Beta, class Y> ARGAND_INLINE auto operator()(const Beta& beta, const Y& y) const {
    return op::multiplies{}(beta, op::equal_to{}(beta, false) ? complex_cast<Y>(0) : y);
  }
};

struct axpby_algorithm {
  ARGAND_USAGE("axpby([policy,] x_first, x_last, y_first, alpha, beta), on numbers")

  template <class Backend, class X, class Y, class Alpha, class Beta, if_of_numbers<X> = 0, if_of_numbers<Y> = 0,
            if_coefficients<Alpha, Beta> = 0>
  void operator()(Backend& backend, X first, X last, Y y, const Alpha& alpha, const Beta& beta) const {
    const auto scaled = mapped(scale_or_clear{}, update_coefficient<X, Y>(beta), source_of(y));
    const auto updated = mapped(multiply_add{}, update_coefficient<X, Y>(alpha), source_of(first), scaled);
    backend.map(length_of(first, last), updated, sink_of(y));
  }
};

} // namespace detail

/// scale([policy,] first, last, alpha) multiplies each element by alpha.
inline constexpr detail::algorithm<detail::scale_algorithm> scale{};

/// axpy([policy,] x_first, x_last, y_first, alpha) sets y to alpha * x + y. As in BLAS, an alpha of zero ignores x.
inline constexpr detail::algorithm<detail::axpy_algorithm> axpy{};

/// axpby([policy,] x_first, x_last, y_first, alpha, beta) sets y to alpha * x + beta * y. As in BLAS, a beta of zero
/// ignores what y held, NaNs included.
inline constexpr detail::algorithm<detail::axpby_algorithm> axpby{};

} // namespace argand
