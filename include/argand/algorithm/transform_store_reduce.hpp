// An update and a sum over its result, in one pass.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

struct transform_store_reduce_recipe {
  ARGAND_USAGE("transform_store_reduce([policy,] first, last, [first2,] out, f, g)")
  static constexpr int inputs = 0; // It takes its iterators as they are.

  template <class Backend, class Into, class Input, class Output, class Update, class Measure,
            if_iterators<Input, Output> = 0, enable_if_t<!is_iterator_v<Update>, int> = 0>
  auto operator()(Backend& backend, Into result, Input first, Input last, Output out, Update update,
                  Measure measure) const {
    return reduction_over(backend, result, length_of(first, last), out, update, measure, tree_of(first));
  }

  template <class Backend, class Into, class Input, class Second, class Output, class Update, class Measure,
            if_iterators<Input, Second, Output> = 0>
  auto operator()(Backend& backend, Into result, Input first, Input last, Second second, Output out, Update update,
                  Measure measure) const {
    return reduction_over(backend, result, length_of(first, last), out, update, measure, tree_of(first),
                          tree_of(second));
  }

private:
  template <class Backend, class Into, class Output, class Update, class Measure, class... Sources>
  static auto reduction_over(Backend& backend, Into result, index_t n, Output out, Update update, Measure measure,
                             const Sources&... sources) {
    auto updated = applied(callers<kernel_t<stored_t<Output>>>(update), sources...);
    ARGAND_REQUIRE(!hides_its_result<Measure>(),
                   "host code cannot see what this __device__ lambda returns; give it a trailing return type")
    if constexpr (is_misuse_v<value_t<decltype(updated)>>) {
      return misuse{};
    } else {
      const auto sink = sink_of(out);
      auto first = n > 0 ? prepared(backend, n, updated, sink) : source_read_first<decltype(updated)>{updated, {}};
      const storing_node<decltype(updated), decltype(sink_of(out))> stored{{}, first.source, sink};
      auto made =
          reduction_of(n, accumulate_terms<void>(backend, result, measure, std::make_tuple(stored), op::plus{}));
      if constexpr (!is_misuse_v<decltype(made)>) {
        made.copies = std::move(first.copies);
      }
      return made;
    }
  }
};

} // namespace detail

/// transform_store_reduce([policy,] first, last, [first2,] out, f, g) writes f(x) and returns the sum of g(f(x)). The
/// _into form takes the result's address after `out`.
inline constexpr detail::reduction_algorithm<detail::transform_store_reduce_recipe> transform_store_reduce{};
inline constexpr detail::reduction_into_algorithm<detail::transform_store_reduce_recipe, 3>
    transform_store_reduce_into{};

} // namespace argand
