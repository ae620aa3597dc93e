// Adding each value to the output element that its index names.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/core/sum_type.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/scatter/scatter.hpp>
#endif

namespace argand {
namespace detail {

template <bool Repeatable> struct scatter_add_algorithm {
  ARGAND_USAGE("scatter_add([policy,] first, last, indices, out_first, out_last [, rejected])")

  template <class Backend, class Input, class Indices, class Output, class Counter = std::uint64_t*,
            if_iterators<Input, Indices, Output> = 0,
            enable_if_t<is_iterator_v<Counter> || std::is_null_pointer_v<Counter>, int> = 0>
  auto operator()(Backend& backend, Input first, Input last, Indices first_index, Output out_first, Output out_last,
                  Counter rejected = nullptr) const {
    using value = element_t<Input>;
    using output = element_t<Output>;
    ARGAND_REQUIRE(std::is_integral_v<element_t<Indices>>, "scatter indices are integers")
    ARGAND_REQUIRE(is_array<Output>() && is_number_v<output>, "a scatter's output is a contiguous array of numbers")
    ARGAND_REQUIRE(is_number_v<value>, "a scatter's values are numbers")
    ARGAND_REQUIRE(!std::is_integral_v<output> || std::is_integral_v<value>,
                   "an output of integers needs integer values")
    ARGAND_REQUIRE(is_complex_v<output> || !is_complex_v<value>, "complex values need a complex output")
    {
      using sum = typename decltype(sum_types_of<value, output, output, true>())::working;
      const bins<kernel_t<output>> target{{}, sink_of(out_first), length_of(out_first, out_last), counter_at(rejected)};
      if (const index_t n = length_of(first, last); n > 0) {
        const auto given = applied(make_tuple{}, tree_of(first), tree_of(first_index));
        const auto ready = prepared(backend, given, site_in(n), target, site_in(target.count), false);
        backend.template scatter_add<Repeatable, kernel_t<sum>>(n, cuda::std::get<0>(ready.source.children),
                                                                cuda::std::get<1>(ready.source.children), target);
      }
    }
  }
};

} // namespace detail

/// scatter_add([policy,] first, last, indices, out_first, out_last [, rejected]) adds value i to out[indices[i]], with
/// the same bits on every run. The number of indices out of range is added to `*rejected`. Without that counter the
/// call waits, and throws before it writes anything if there is one; under par_nosync the counter is required.
inline constexpr detail::algorithm<detail::scatter_add_algorithm<true>> scatter_add{};

/// The same with atomic additions: faster and with no temporary memory, but the last bits change from run to run, and
/// the error grows with the number of values for one element.
inline constexpr detail::algorithm<detail::scatter_add_algorithm<false>> scatter_add_atomic{};

} // namespace argand
