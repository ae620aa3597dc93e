// The updates of BLAS. A coefficient is a real or complex host value, or a pointer to one in the policy's memory, and
// converts to the precision of the array that is written.
#pragma once

#include <argand/algorithm/dispatch.hpp>

namespace argand {
namespace detail {

struct scale_algorithm {
  template <class Backend, class X, class Alpha>
  void operator()(Backend& backend, X first, X last, const Alpha& alpha) const {
    const auto scaled = mapped(op::multiplies{}, source_of(first), coefficient_for<element_t<X>>(alpha));
    backend.map(length_of(first, last), scaled, sink_of(first));
  }
};

/// a * x + y: fused, or in integers if all three are.
struct multiply_add {
  template <class A, class X, class Y> ARGAND_INLINE auto operator()(const A& a, const X& x, const Y& y) const {
    if constexpr (std::is_integral_v<common_t<X, Y>>) {
      return op::plus{}(op::multiplies{}(a, x), y);
    } else {
      return argand::fma(a, x, y);
    }
  }
};

struct axpy_algorithm {
  template <class Backend, class X, class Y, class Alpha>
  void operator()(Backend& backend, X first, X last, Y y, const Alpha& alpha) const {
    const auto updated = mapped(multiply_add{}, coefficient_for<element_t<Y>>(alpha), source_of(first), source_of(y));
    backend.map(length_of(first, last), updated, sink_of(y));
  }
};

struct scale_or_clear {
  template <class Beta, class Y> ARGAND_INLINE auto operator()(const Beta& beta, const Y& y) const {
    return op::multiplies{}(beta, op::equal_to{}(beta, false) ? complex_cast<Y>(0) : y);
  }
};

struct axpby_algorithm {
  template <class Backend, class X, class Y, class Alpha, class Beta>
  void operator()(Backend& backend, X first, X last, Y y, const Alpha& alpha, const Beta& beta) const {
    const auto scaled = mapped(scale_or_clear{}, coefficient_for<element_t<Y>>(beta), source_of(y));
    const auto updated = mapped(multiply_add{}, coefficient_for<element_t<Y>>(alpha), source_of(first), scaled);
    backend.map(length_of(first, last), updated, sink_of(y));
  }
};

} // namespace detail

/// scale([policy,] first, last, alpha) multiplies each element by alpha.
inline constexpr detail::algorithm<detail::scale_algorithm> scale{};

/// axpy([policy,] x_first, x_last, y_first, alpha) sets y to alpha * x + y.
inline constexpr detail::algorithm<detail::axpy_algorithm> axpy{};

/// axpby([policy,] x_first, x_last, y_first, alpha, beta) sets y to alpha * x + beta * y. As in BLAS, a beta of zero
/// ignores what y held, NaNs included.
inline constexpr detail::algorithm<detail::axpby_algorithm> axpby{};

} // namespace argand
