// The updates of BLAS. A coefficient is a real or complex host value, or a pointer to one in the policy's memory, and
// converts to the precision of the array that is written.
#pragma once

#include <argand/algorithm/assign.hpp>

namespace argand {
namespace detail {

template <class... T> inline constexpr bool are_coefficients_v = (is_coefficient<T>() && ...);
template <class... T> using if_coefficients = enable_if_t<are_coefficients_v<T...>, int>;

struct scale_algorithm {
  ARGAND_USAGE("scale([policy,] first, last, alpha) or scale(policy, x, alpha), on numbers")

  template <class Backend, class X, class Alpha, if_shaped_numbers<X> = 0, if_coefficients<Alpha> = 0>
  void operator()(Backend& backend, const X& given, const Alpha& alpha) const {
    const auto& x = as_shaped(given);
    assign(backend, applied_to(op::multiplies{}, x, everywhere(coefficient_for<element_of<shaped_t<X>>>(alpha))), x);
  }
  template <class Backend, class X, class Alpha, if_of_numbers<X> = 0, if_coefficients<Alpha> = 0>
  void operator()(Backend& backend, X first, X last, const Alpha& alpha) const {
    (*this)(backend, range_of(first, length_of(first, last)), alpha);
  }
};

/// A coefficient in an update of Y by X. In an integer it could wrap, which is harmless only if X's are integers too.
template <class X, class Y, class Given> auto update_coefficient(const Given& given) {
  using y = element_of<shaped_t<Y>>;
  return everywhere(
      coefficient_for<y, conditional_t<std::is_integral_v<y>, common_t<y, element_of<shaped_t<X>>>, y>>(given));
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

struct scale_or_clear {
  template <class Beta, class Y> ARGAND_INLINE auto operator()(const Beta& beta, const Y& y) const {
    return op::multiplies{}(beta, op::equal_to{}(beta, false) ? complex_cast<Y>(0) : y);
  }
};

/// axpy, or with a beta axpby.
template <std::size_t Betas> struct update_algorithm {
  ARGAND_USAGE(
      "axpy([policy,] x_first, x_last, y_first, alpha) or axpy(policy, x, y, alpha), on numbers; axpby also takes beta")

  template <class Backend, class X, class Y, class Alpha, class... Beta, if_shaped_numbers<X> = 0,
            if_shaped_numbers<Y> = 0, if_coefficients<Alpha, Beta...> = 0,
            enable_if_t<sizeof...(Beta) == Betas, int> = 0>
  void operator()(Backend& backend, const X& x, const Y& given, const Alpha& alpha, const Beta&... beta) const {
    const auto& y = as_shaped(given);
    const auto add_to = [&](const auto& start) {
      assign(backend, applied_to(multiply_add{}, update_coefficient<X, Y>(alpha), as_shaped(x), start), y);
    };
    if constexpr (Betas == 0) {
      add_to(y);
    } else {
      add_to(applied_to(scale_or_clear{}, update_coefficient<X, Y>(beta)..., y));
    }
  }
  template <class Backend, class X, class Y, class... Coefficients, if_of_numbers<X> = 0, if_of_numbers<Y> = 0,
            if_coefficients<Coefficients...> = 0, enable_if_t<sizeof...(Coefficients) == 1 + Betas, int> = 0>
  void operator()(Backend& backend, X first, X last, Y y, const Coefficients&... coefficients) const {
    const index_t n = length_of(first, last);
    (*this)(backend, range_of(first, n), range_of(y, n), coefficients...);
  }
};

} // namespace detail

// Each also takes a view in the place of each range, and x then broadcasts to y's shape.

/// scale([policy,] first, last, alpha) multiplies each element by alpha.
inline constexpr detail::algorithm<detail::scale_algorithm> scale{};

/// axpy([policy,] x_first, x_last, y_first, alpha) sets y to alpha * x + y. As in BLAS, an alpha of zero ignores x.
inline constexpr detail::algorithm<detail::update_algorithm<0>> axpy{};

/// axpby([policy,] x_first, x_last, y_first, alpha, beta) sets y to alpha * x + beta * y. As in BLAS, a beta of zero
/// ignores what y held, NaNs included.
inline constexpr detail::algorithm<detail::update_algorithm<1>> axpby{};

} // namespace argand
