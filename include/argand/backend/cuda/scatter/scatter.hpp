// Scatter-add on the device: what happens to indices out of range.
#pragma once

#include <argand/backend/cuda/scatter/atomic.hpp>
#include <argand/backend/cuda/scatter/sorted.hpp>

#include <optional>

namespace argand::detail::gpu {

template <bool Repeatable, class Sum> struct scatter {
  template <class Backend, class Values, class Indices, class T>
  static void add(Backend& backend, index_t n, const Values& values, const Indices& indices, const bins<T>& target) {
    const stream& on = backend.on();
    if (target.rejected == nullptr && !on.waits) {
      refuse("a scatter under par_nosync cannot throw for an index out of range, so it needs the `rejected` counter");
    }
    auto flags = applied(target.range_check(), places_of(indices));
    std::optional<started_reduction<index_t, decltype(flags), sum_accumulator<index_t>>> counting;
    if (target.rejected == nullptr) {
      counting.emplace(on, n, flags, sum_accumulator<index_t>{});
    }
    const auto before_writing = [&] {
      if (counting) {
        target.require_none_rejected(counting->result(), n);
      }
    };
    if constexpr (Repeatable) {
      scatter_add_sorted<Sum>(backend, n, values, indices, target, before_writing);
    } else {
      before_writing();
      scatter_add_atomic(on, n, values, places_of(indices), target);
    }
  }
};

} // namespace argand::detail::gpu
