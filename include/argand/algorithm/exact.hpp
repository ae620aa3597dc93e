// argand::exact, and the plans that it selects.
#pragma once

#include <argand/accumulator/exact.hpp>
#include <argand/algorithm/dot.hpp>
#include <argand/algorithm/norms.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/exact_reduce.hpp>
#endif

namespace argand {

/// As the last argument of reduce, transform_reduce, dot, dotc, asum or nrm2, or of an _into form: each part of the
/// result is the true sum, rounded once to nearest, and nrm2 is within 1 ulp of its root. So the bits depend on
/// neither the order nor the back end.
inline constexpr exact_t exact{};

namespace detail {

template <class Result, class Terms, template <class> class Finish = rounded_sum, class Source, class Init>
auto exact_reduction(index_t n, const Source& source, const Init& init) {
  return reduction_of<Result>(n, source, exact_accumulator<Terms, Init, Finish<kernel_t<Result>>>{init});
}

/// The exact form of a plan that sums its source's values. A sum of integers is exact already.
template <class Plan> struct exact_sum_plan {
  template <class Backend, class... Arguments> auto operator()(Backend& backend, const Arguments&... arguments) const {
    const auto plan = Plan{}(backend, arguments...);
    using result = typename decltype(plan)::result_type;
    using value = typename decltype(plan.source)::value_type;
    static_assert(is_number_v<value> && is_same_v<decltype(plan.accumulator), sum_accumulator<kernel_t<result>>>,
                  "argand: argand::exact needs values that are numbers, and plus as the operator");
    if constexpr (std::is_integral_v<result>) {
      return plan;
    } else {
      return exact_reduction<result, plain_terms<result, value>>(plan.n, plan.source, plan.accumulator.init);
    }
  }
};

template <> struct exact_plan<reduce_plan> : exact_sum_plan<reduce_plan> {};
template <> struct exact_plan<transform_reduce_plan> : exact_sum_plan<transform_reduce_plan> {};

template <class Product> struct exact_plan<dot_plan<Product>> {
  template <class Backend, class X, class Y, class Init = bool>
  auto operator()(Backend& backend, X first, X last, Y second, const Init& init = {}) const {
    const auto plan = dot_plan<Product>{}(backend, first, last, second, init);
    using result = typename decltype(plan)::result_type;
    if constexpr (std::is_integral_v<result>) {
      return plan;
    } else {
      using terms = product_terms<result, element_t<X>, element_t<Y>, is_same_v<Product, op::conj_multiplies>>;
      return exact_reduction<result, terms>(plan.n, computed(as_factors{}, source_of(first), source_of(second)),
                                            as_factors{}(1.0F, plan.accumulator.init));
    }
  }
};

template <> struct exact_plan<nrm2_plan> {
  template <class Backend, class Input, class Init = bool>
  auto operator()(Backend& /*backend*/, Input first, Input last, const Init& init = {}) const {
    using real = norm_t<Input, Init>;
    return exact_reduction<real, square_terms<real, element_t<Input>>, rounded_root>(
        length_of(first, last), source_of(first), operand<real>(init));
  }
};

template <> struct exact_plan<asum_plan> {
  template <class Backend, class Input, class Init = bool>
  auto operator()(Backend& /*backend*/, Input first, Input last, const Init& init = {}) const {
    using real = norm_t<Input, Init>;
    return exact_reduction<real, size_terms<real, element_t<Input>>>(length_of(first, last), source_of(first),
                                                                     signed_term<real>{complex_cast<real>(init)});
  }
};

} // namespace detail
} // namespace argand
