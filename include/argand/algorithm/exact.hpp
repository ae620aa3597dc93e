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
  return reduction_of(n,
                      accumulation_of<Result>(source, exact_accumulator<Terms, Init, Finish<kernel_t<Result>>>{init}));
}

/// Takes the arguments of `Plan`, and gives `Exact::of` them and that plan. A sum of integers is exact already, so
/// it is left as it is, in integers whatever its output.
template <class Plan, class Exact> struct exact_form : Plan {
  template <class Backend, class Output, class... Arguments,
            class Returning = std::invoke_result_t<Plan, Backend&, into<void>, const Arguments&...>>
  auto operator()(Backend& backend, Output output, const Arguments&... arguments) const {
    if constexpr (is_misuse_v<Returning>) {
      return misuse{};
    } else if constexpr (std::is_integral_v<typename Returning::result_type>) {
      using accumulator = decltype(Returning::accumulator);
      ARGAND_REQUIRE(is_sum_v<accumulator>, "argand::exact needs values that are numbers, and plus as the operator")
      {
        return Plan{}(backend, into<void>{}, arguments...);
      }
    } else {
      return Exact::of(Plan{}(backend, output, arguments...), arguments...);
    }
  }
};

struct exact_sum {
  template <class Inexact, class... Arguments> static auto of(const Inexact& plan, const Arguments&... /*arguments*/) {
    using result = typename Inexact::result_type;
    using value = typename decltype(plan.source)::value_type;
    ARGAND_REQUIRE(is_number_v<value> && is_sum_v<decltype(plan.accumulator)>,
                   "argand::exact needs values that are numbers, and plus as the operator")
    {
      return exact_reduction<result, plain_terms<result, value>>(plan.n, plan.source, plan.accumulator.init);
    }
  }
};

template <bool Conjugate> struct exact_dot {
  template <class Inexact, class X, class Y, class... Init>
  static auto of(const Inexact& plan, X first, X /*last*/, Y second, const Init&... /*init*/) {
    using result = typename Inexact::result_type;
    return exact_reduction<result, product_terms<result, element_t<X>, element_t<Y>, Conjugate>>(
        plan.n, computed(as_factors{}, source_of(first), source_of(second)), as_factors{}(1.0F, plan.accumulator.init));
  }
};

struct exact_nrm2 {
  template <class Inexact, class Input, class Init = bool>
  static auto of(const Inexact& plan, Input first, Input /*last*/, const Init& init = {}) {
    using real = typename Inexact::result_type;
    return exact_reduction<real, square_terms<real, element_t<Input>>, rounded_root>(plan.n, source_of(first),
                                                                                     operand<real>(init));
  }
};

struct exact_asum {
  template <class Inexact, class Input, class Init = bool>
  static auto of(const Inexact& plan, Input first, Input /*last*/, const Init& init = {}) {
    using real = part_t<typename Inexact::result_type>;
    return exact_reduction<real, size_terms<real, element_t<Input>>>(plan.n, source_of(first),
                                                                     signed_term<real>{complex_cast<real>(init)});
  }
};

template <> struct exact_plan<reduce_plan> : exact_form<reduce_plan, exact_sum> {};
template <> struct exact_plan<transform_reduce_plan> : exact_form<transform_reduce_plan, exact_sum> {};
template <class Product>
struct exact_plan<dot_plan<Product>>
    : exact_form<dot_plan<Product>, exact_dot<is_same_v<Product, op::conj_multiplies>>> {};
template <> struct exact_plan<nrm2_plan> : exact_form<nrm2_plan, exact_nrm2> {};
template <> struct exact_plan<asum_plan> : exact_form<asum_plan, exact_asum> {};

} // namespace detail
} // namespace argand
