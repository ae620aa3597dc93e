// The norms of BLAS.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

/// The real type that a norm of the input is taken in.
template <class Input, class Init, class Output>
using norm_t = part_t<mean_t<common_t<element_of<Input>, Init>, Output>>;

struct nrm2_recipe {
  ARGAND_USAGE("nrm2([policy,] first, last [, init]) or nrm2(policy, x [, init]), on numbers")
  static constexpr int inputs = 1;

  template <class Backend, class Output, class Input, class Init = bool, if_shaped_numbers<Input> = 0,
            if_numbers<Init> = 0>
  auto operator()(Backend& backend, into<Output> /*output*/, const Input& in, const Init& init = {}) const {
    auto norm = typed<common_t<element_of<Input>, Init>, Output>(backend, reducer::nrm2{});
    norm.accumulator.start_from(init);
    return reduction_of(in.shape, accumulation_by(in.tree, norm));
  }
};

template <class R> struct sum_of_part_sizes {
  template <class T> ARGAND_INLINE R operator()(const T& z) const {
    const R re = magnitude(static_cast<R>(argand::real(z)));
    return is_complex_v<T> ? re + magnitude(static_cast<R>(argand::imag(z))) : re;
  }
};

struct asum_recipe {
  ARGAND_USAGE("asum([policy,] first, last [, init]) or asum(policy, x [, init]), on numbers")
  static constexpr int inputs = 1;

  template <class Backend, class Output, class Input, class Init = bool, if_shaped_numbers<Input> = 0,
            if_numbers<Init> = 0>
  auto operator()(Backend& backend, into<Output> output, const Input& in, const Init& init = {}) const {
    using real = norm_t<Input, Init, Output>;
    return reduction_of(in.shape,
                        accumulate<real>(backend, output, applied(sum_of_part_sizes<real>{}, terms_in<real>(in.tree)),
                                         op::plus{}, init));
  }
};

} // namespace detail

/// nrm2([policy,] first, last [, init]) is the root of |init|² + Σ|x|², with no overflow or underflow on the way.
inline constexpr detail::reduction_algorithm<detail::nrm2_recipe> nrm2{};
inline constexpr detail::reduction_into_algorithm<detail::nrm2_recipe> nrm2_into{};

/// asum([policy,] first, last [, init]) is init + Σ(|re| + |im|).
inline constexpr detail::reduction_algorithm<detail::asum_recipe> asum{};
inline constexpr detail::reduction_into_algorithm<detail::asum_recipe> asum_into{};

} // namespace argand
