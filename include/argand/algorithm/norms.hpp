// The norms of BLAS.
#pragma once

#include <argand/accumulator/sum_of_squares.hpp>
#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

/// The real type that a norm of the input is taken in. Integers alone count as doubles.
template <class Input, class Init, class Output, class Base = part_t<inexact_t<common_t<element_t<Input>, Init>>>>
using norm_t = typename types_for<Base, Base, Output, op::plus>::working;

struct nrm2_plan {
  ARGAND_USAGE("nrm2([policy,] first, last [, init]), on numbers")

  template <class Backend, class Output, class Input, class Init = bool, if_of_numbers<Input> = 0, if_numbers<Init> = 0>
  auto operator()(Backend& /*backend*/, into<Output> /*output*/, Input first, Input last, const Init& init = {}) const {
    using real = norm_t<Input, Init, Output>;
    return reduction_of(length_of(first, last),
                        accumulation_of<real>(source_of(first), sum_of_squares_accumulator<real>::from(init)));
  }
};

template <class R> struct sum_of_part_sizes {
  template <class T> ARGAND_INLINE R operator()(const T& z) const {
    const R re = magnitude(static_cast<R>(argand::real(z)));
    return is_complex_v<T> ? re + magnitude(static_cast<R>(argand::imag(z))) : re;
  }
};

struct asum_plan {
  ARGAND_USAGE("asum([policy,] first, last [, init]), on numbers")

  template <class Backend, class Output, class Input, class Init = bool, if_of_numbers<Input> = 0, if_numbers<Init> = 0>
  auto operator()(Backend& backend, into<Output> output, Input first, Input last, const Init& init = {}) const {
    using real = norm_t<Input, Init, Output>;
    return reduction_of(
        length_of(first, last),
        accumulate<real>(backend, output, computed(sum_of_part_sizes<real>{}, source_of(first)), op::plus{}, init));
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
