// An update and a sum over its result, in one pass.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

struct transform_store_reduce_plan {
  template <class Backend, class Input, class Output, class Update, class Measure>
  auto operator()(Backend& backend, Input first, Input last, Output out, Update update, Measure measure) const {
    return plan(backend, length_of(first, last), out, update, measure, source_of(first));
  }

  template <class Backend, class Input, class Second, class Output, class Update, class Measure>
  auto operator()(Backend& backend, Input first, Input last, Second second, Output out, Update update,
                  Measure measure) const {
    return plan(backend, length_of(first, last), out, update, measure, source_of(first), source_of(second));
  }

private:
  template <class Backend, class Output, class Update, class Measure, class... Sources>
  static auto plan(Backend& backend, index_t n, Output out, Update update, Measure measure, const Sources&... sources) {
    static_assert(!hides_its_result<Measure>(),
                  "argand: host code cannot see what this __device__ lambda returns; give it a trailing return type");
    const auto updated = transformed<kernel_t<stored_t<Output>>>(backend, update, sources...);
    const auto sink = sink_of(out);
    if (n > 0) {
      require_no_partial_overlap(n, updated, sink);
    }
    const auto terms =
        transformed<void>(backend, measure, storing_source<decltype(updated), decltype(sink)>{updated, sink});
    using term = typename decltype(terms)::value_type;
    // Flags are counted, where a sum in bool would only say whether there is one.
    using result = conditional_t<is_same_v<term, bool>, index_t, term>;
    return fold_plan<result>(backend, n, terms, zero<result>(), op::plus{});
  }
};

} // namespace detail

/// transform_store_reduce([policy,] first, last, [first2,] out, f, g) writes f(x) and returns the sum of g(f(x)). The
/// _into form takes the result's address after `out`.
inline constexpr detail::reduction_algorithm<detail::transform_store_reduce_plan> transform_store_reduce{};
inline constexpr detail::reduction_into_algorithm<detail::transform_store_reduce_plan, -3>
    transform_store_reduce_into{};

} // namespace argand
