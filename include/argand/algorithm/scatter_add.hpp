// Adding each value to the output element that its index names.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/backend/host/scatter.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/scatter.hpp>
#endif

namespace argand {
namespace detail {

template <bool Repeatable> struct scatter_add_algorithm {
  template <class Backend, class Input, class Indices, class Output, class Counter = std::uint64_t*>
  void operator()(Backend& backend, Input first, Input last, Indices first_index, Output out_first, Output out_last,
                  Counter rejected = nullptr) const {
    static_assert(std::is_integral_v<element_t<Indices>>, "argand: scatter indices are integers");
    static_assert(is_array<Output>() && is_number_v<element_t<Output>>,
                  "argand: a scatter's output is a contiguous array of numbers");
    static_assert(!std::is_integral_v<element_t<Output>> || std::is_integral_v<element_t<Input>>,
                  "argand: an output of integers needs integer values");
    const index_t n = length_of(first, last);
    const auto bins = bins_of(sink_of(out_first), length_of(out_first, out_last), rejected);
    if (n == 0) {
      return;
    }
    const auto values = source_of(first);
    const auto indices = source_of(first_index);
    const auto inputs = mapped(make_tuple{}, values, indices);
    backend.check_stream();
    backend.check(n, inputs);
    backend.check(0, bins);
    require_no_overlap(n, inputs, 0, bins);
    require_no_partial_overlap(0, without_buffers{}, bins);
    if constexpr (!Backend::is_device) {
      host::scatter_add<Repeatable>(n, values, indices, bins);
    } else {
#ifdef __CUDACC__
      gpu::scatter_add<Repeatable>(backend, n, values, indices, bins);
#endif
    }
  }

private:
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
