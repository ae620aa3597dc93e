// argand::exact, and the recipes that it selects.
#pragma once

#include <argand/algorithm/dot.hpp>
#include <argand/algorithm/norms.hpp>
#include <argand/reducer/exact.hpp>

namespace argand {

/// As the last argument of reduce, transform_reduce, dot, dotc, asum or nrm2, or of an _into form: each part of the
/// result is the true sum, rounded once to nearest, and nrm2 is within 1 ulp of its root. So the bits depend on
/// neither the order nor the back end.
inline constexpr exact_t exact{};

namespace detail {

template <class Result, class Terms, template <class> class Finish = rounded_sum, class Shape, class Source, class Init>
auto exact_reduction(const Shape& shape, const Source& source, const Init& init) {
  return reduction_of(shape,
                      accumulation_of<Result>(source, exact_accumulator<Terms, Init, Finish<kernel_t<Result>>>{init}));
}

/// Takes the arguments of `Recipe`, and gives `Exact::of` them and its reduction. A sum of integers is exact already,
/// so it is left as it is, in integers whatever its output.
template <class Recipe, class Exact> struct exact_form : Recipe {
  template <class Backend, class Output, class... Arguments,
            class Returning = std::invoke_result_t<Recipe, Backend&, into<void>, const Arguments&...>>
  auto operator()(Backend& backend, Output output, const Arguments&... arguments) const {
    if constexpr (is_misuse_v<Returning>) {
      return misuse{};
    } else if constexpr (std::is_integral_v<typename Returning::result_type>) {
      using accumulator = decltype(Returning::accumulator);
      ARGAND_REQUIRE(is_sum_v<accumulator>, "argand::exact needs values that are numbers, and plus as the operator")
      {
        return Recipe{}(backend, into<void>{}, arguments...);
      }
    } else {
      return Exact::of(Recipe{}(backend, output, arguments...), arguments...);
    }
  }
};

template <class T, class Input> using term_t = value_t<decltype(terms_in<T>(declval<Input>().tree))>;

struct exact_reduce {
  template <class Inexact, class... Arguments> static auto of(const Inexact& work, const Arguments&... /*arguments*/) {
    using result = typename Inexact::result_type;
    using value = value_t<decltype(work.source)>;
    ARGAND_REQUIRE(is_number_v<value> && is_sum_v<decltype(work.accumulator)>,
                   "argand::exact needs values that are numbers, and plus as the operator")
    {
      return exact_reduction<result, plain_terms<result, value>>(work.shape, work.source, work.accumulator.init);
    }
  }
};

template <bool Conjugate> struct exact_dot {
  template <class Inexact, class X, class Y, class... Init>
  static auto of(const Inexact& work, const X& x, const Y& y, const Init&... /*init*/) {
    using result = typename Inexact::result_type;
    return exact_reduction<result, product_terms<result, term_t<result, X>, term_t<result, Y>, Conjugate>>(
        work.shape, applied(as_factors{}, terms_in<result>(x.tree), terms_in<result>(y.tree)),
        as_factors{}(1.0F, work.accumulator.init));
  }
};

struct exact_nrm2 {
  template <class Inexact, class Input, class Init = bool>
  static auto of(const Inexact& work, const Input& in, const Init& init = {}) {
    using real = typename Inexact::result_type;
    return exact_reduction<real, square_terms<real, term_t<real, Input>>, rounded_root>(
        work.shape, terms_in<real>(in.tree), operand<real>(init));
  }
};

struct exact_asum {
  template <class Inexact, class Input, class Init = bool>
  static auto of(const Inexact& work, const Input& in, const Init& init = {}) {
    using real = part_t<typename Inexact::result_type>;
    return exact_reduction<real, size_terms<real, term_t<real, Input>>>(work.shape, terms_in<real>(in.tree),
                                                                        signed_term<real>{complex_cast<real>(init)});
  }
};

template <> struct exact_recipe<reduce_recipe> : exact_form<reduce_recipe, exact_reduce> {};
template <> struct exact_recipe<transform_reduce_recipe> : exact_form<transform_reduce_recipe, exact_reduce> {};
template <class Product>
struct exact_recipe<dot_recipe<Product>>
    : exact_form<dot_recipe<Product>, exact_dot<is_same_v<Product, op::conj_multiplies>>> {};
template <> struct exact_recipe<nrm2_recipe> : exact_form<nrm2_recipe, exact_nrm2> {};
template <> struct exact_recipe<asum_recipe> : exact_form<asum_recipe, exact_asum> {};

} // namespace detail
} // namespace argand
