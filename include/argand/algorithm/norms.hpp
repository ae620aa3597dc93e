// The norms of BLAS.
#pragma once

#include <argand/accumulator/sum_of_squares.hpp>
#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

/// The real type that a norm of the input is taken in.
template <class Input, class Init> using norm_t = part_t<inexact_t<common_t<element_t<Input>, Init>>>;

struct nrm2_plan {
  template <class Backend, class Input, class Init = bool>
  auto operator()(Backend& /*backend*/, Input first, Input last, const Init& init = {}) const {
    using real = norm_t<Input, Init>;
    return reduction_of<real>(length_of(first, last), source_of(first), sum_of_squares_accumulator<real>::from(init));
  }
};

template <class R> struct sum_of_part_sizes {
  template <class T> ARGAND_INLINE R operator()(const T& z) const {
    const R re = magnitude(static_cast<R>(argand::real(z)));
    return is_complex_v<T> ? re + magnitude(static_cast<R>(argand::imag(z))) : re;
  }
};

struct asum_plan {
  template <class Backend, class Input, class Init = bool>
  auto operator()(Backend& backend, Input first, Input last, const Init& init = {}) const {
    using real = norm_t<Input, Init>;
    return fold_plan<real>(backend, length_of(first, last), computed(sum_of_part_sizes<real>{}, source_of(first)), init,
                           op::plus{});
  }
};

} // namespace detail

/// nrm2([policy,] first, last [, init]) is the root of |init|² + Σ|x|², with no overflow or underflow on the way.
inline constexpr detail::reduction_algorithm<detail::nrm2_plan> nrm2{};
inline constexpr detail::reduction_into_algorithm<detail::nrm2_plan, 2> nrm2_into{};

/// asum([policy,] first, last [, init]) is init + Σ(|re| + |im|).
inline constexpr detail::reduction_algorithm<detail::asum_plan> asum{};
inline constexpr detail::reduction_into_algorithm<detail::asum_plan, 2> asum_into{};

} // namespace argand
