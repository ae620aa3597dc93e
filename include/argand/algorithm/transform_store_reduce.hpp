// An update and a sum over its result, in one pass.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

struct transform_store_reduce_plan {
  ARGAND_USAGE("transform_store_reduce([policy,] first, last, [first2,] out, f, g)")

  template <class Backend, class Into, class Input, class Output, class Update, class Measure,
            if_iterators<Input, Output> = 0, enable_if_t<!is_iterator_v<Update>, int> = 0>
  auto operator()(Backend& backend, Into result, Input first, Input last, Output out, Update update,
                  Measure measure) const {
    return plan(backend, result, length_of(first, last), out, update, measure, source_of(first));
  }

  template <class Backend, class Into, class Input, class Second, class Output, class Update, class Measure,
            if_iterators<Input, Second, Output> = 0>
  auto operator()(Backend& backend, Into result, Input first, Input last, Second second, Output out, Update update,
                  Measure measure) const {
    return plan(backend, result, length_of(first, last), out, update, measure, source_of(first), source_of(second));
  }

private:
  template <class Backend, class Into, class Output, class Update, class Measure, class... Sources>
  static auto plan(Backend& backend, Into result, index_t n, Output out, Update update, Measure measure,
                   const Sources&... sources) {
    auto updated = transformed<kernel_t<stored_t<Output>>>(backend, update, sources...);
    ARGAND_REQUIRE(!hides_its_result<Measure>(),
                   "host code cannot see what this __device__ lambda returns; give it a trailing return type")
    if constexpr (is_misuse_v<typename decltype(updated)::value_type>) {
      return misuse{};
    } else {
      const auto sink = sink_of(out);
      if (n > 0) {
        backend.check(n, updated, sink);
      }
      auto first = read_first(backend, n, updated, n, sink);
      const storing_source<decltype(updated), decltype(sink)> stored{first.source, sink};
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
inline constexpr detail::reduction_algorithm<detail::transform_store_reduce_plan> transform_store_reduce{};
inline constexpr detail::reduction_into_algorithm<detail::transform_store_reduce_plan, -3>
    transform_store_reduce_into{};

} // namespace argand
