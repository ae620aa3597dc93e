// Scatter-add on the device: the handling of indices out of range, and the atomic form.
#pragma once

#include <argand/backend/cuda/scatter_sorted.hpp>
#include <argand/scalar/atomic.hpp>

namespace argand::detail::gpu {

/// Adds a count to the caller's counter, if there is one.
struct counter_sink {
  std::uint64_t* counter;
  template <class Slots, class Values>
  __device__ __forceinline__ void store(const Slots& /*slots*/, const Values& count) const {
    if (counter != nullptr && count(0) != 0) {
      argand::atomic_add(counter, count(0));
    }
  }
};

/// Atomics on one address take turns. So where two neighbouring lanes have the same index, it is likely a frequent one,
/// and all the warp's values for it go to one lane. Returns whether this lane still `adds`.
template <class T> __device__ __forceinline__ bool join_repeats(bool adds, std::uint64_t index, T& value) {
  const auto low = static_cast<std::uint32_t>(index);
  const bool repeats = argand::shfl(whole_warp, low, lane_index() + 1) == low;
  for (unsigned hints = __ballot_sync(whole_warp, adds && repeats); hints != 0;) {
    const int leader = __ffs(static_cast<int>(hints)) - 1;
    const bool joins = argand::shfl(whole_warp, index, leader) == index && adds;
    const T sum = argand::warp_sum(joins ? value : T{});
    value = joins ? sum : value;
    adds = adds && (!joins || lane_index() == leader);
    hints &= ~__ballot_sync(whole_warp, joins);
  }
  return adds;
}

/// Takes tuples of a value and its index.
template <class T> struct atomic_sink : without_buffers {
  static constexpr int widest = 1;
  bins<T> target;

  template <class Slots, class Values>
  __device__ __forceinline__ void store(const Slots& mine, const Values& pairs) const {
    int rejected = 0;
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      working_t<T> value{};
      std::uint64_t index = 0;
      bool adds = mine.holds(k);
      if (adds) {
        const auto pair = pairs(k);
        value = convert<working_t<T>>(thrust::get<0>(pair));
        index = thrust::get<1>(pair);
        adds = target.range_check()(index) == 0;
        rejected += adds ? 0 : 1;
      }
      if (join_repeats(adds, index, value)) {
        argand::atomic_add(reinterpret<T*>(target.out.bytes) + index, value);
      }
    }
    counter_sink{target.rejected}.store(mine, repeated<int>{rejected});
  }
};

template <bool Repeatable, class Backend, class Values, class Indices, class T>
void scatter_add(Backend& backend, index_t n, const Values& values, const Indices& indices, const bins<T>& target) {
  const stream& on = backend.on();
  if (target.rejected == nullptr && !on.waits) {
    refuse("a scatter under par_nosync cannot throw for an index out of range, so it needs the `rejected` counter");
  }
  const auto count_rejected = [&](bool report, const auto& flags) {
    if (report && target.rejected == nullptr) {
      target.require_none_rejected(reduce(on, n, flags, sum_accumulator<index_t>{}), n);
    } else {
      reduce_into(stream{on.handle, false}, n, flags, sum_accumulator<index_t>{},
                  counter_sink{report ? target.rejected : nullptr});
    }
  };
  if constexpr (Repeatable) {
    scatter_add_sorted(backend, n, values, indices, target, count_rejected);
  } else {
    if (target.rejected == nullptr) {
      target.require_none_rejected(reduce(on, n, mapped(target.range_check(), indices), sum_accumulator<index_t>{}), n);
    }
    map(on, n, mapped(make_tuple{}, values, indices), atomic_sink<T>{{}, target});
    on.wait_unless_nosync();
  }
}

} // namespace argand::detail::gpu
