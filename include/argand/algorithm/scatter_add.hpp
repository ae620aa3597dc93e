// Adding each value to the output element that its index names.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/algorithm/sum_type.hpp>
#include <argand/backend/host/scatter.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/scatter.hpp>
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
      run<kernel_t<sum>>(backend, length_of(first, last), source_of(first), source_of(first_index),
                         bins_of(sink_of(out_first), length_of(out_first, out_last), rejected));
    }
  }

private:
  template <class Sum, class Backend, class Values, class Indices, class T>
  static void run(Backend& backend, index_t n, const Values& given_values, const Indices& given_indices,
                  const bins<T>& target) {
    if (n == 0) {
      return;
    }
    const auto given = mapped(make_tuple{}, given_values, given_indices);
    backend.check_stream();
    backend.check(n, given);
    backend.check(0, target);
    require_no_overlap(n, given, 0, target);
    require_no_partial_overlap(0, without_buffers{}, target);
    const auto inputs = read_first(backend, n, given, target.count, target.out, false);
    const auto& values = cuda::std::get<0>(inputs.source.sources);
    const auto& indices = cuda::std::get<1>(inputs.source.sources);
    if constexpr (!Backend::is_device) {
      host::scatter_add<Repeatable, Sum>(n, values, indices, target);
    } else {
#ifdef __CUDACC__
      gpu::scatter_add<Repeatable, Sum>(backend, n, values, indices, target);
#endif
    }
  }

  template <class T, class Counter>
  static bins<T> bins_of(const array_sink<T>& out, index_t count, const Counter& rejected) {
    if constexpr (std::is_null_pointer_v<Counter>) {
      return {out, count, nullptr};
    } else {
      static_assert(std::is_unsigned_v<element_t<Counter>> && sizeof(element_t<Counter>) == 8,
                    "argand: `rejected` points to a uint64_t");
      return {out, count, reinterpret<std::uint64_t*>(detail::raw_address(rejected))};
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
