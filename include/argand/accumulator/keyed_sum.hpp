// The sum of each run of equal keys, as a scan: the sum starts again wherever the key changes.
#pragma once

#include <argand/accumulator/sum.hpp>

namespace argand::detail {

template <class T> struct keyed {
  static constexpr std::uint32_t ends_run = 1U << 31U; ///< Set in `mark` on the last element with its key.
  T value;
  std::uint32_t mark;

  [[nodiscard]] ARGAND_INLINE std::uint32_t key() const { return mark & ~ends_run; }
};

/// Equal keys must be neighbours.
template <class T> struct keyed_sum_accumulator {
  using plain = sum_accumulator<T>;
  using value_type = keyed<working_t<T>>;
  struct state {
    typename plain::state sum;
    std::uint32_t key;
  };
  static constexpr std::uint32_t no_key = ~0U;

  [[nodiscard]] ARGAND_INLINE state identity() const { return {{}, no_key}; }
  [[nodiscard]] ARGAND_INLINE state initial() const { return identity(); }

  template <class Slots, class Values>
  ARGAND_INLINE void add(state& run, const Slots& slots, const Values& values) const {
    // Only the last run can carry on, and nothing follows a batch that the end cuts short.
    if (slots.holds(Slots::count - 1)) {
      const std::uint32_t key = values(Slots::count - 1).key();
      run = {key == run.key ? run.sum : typename plain::state{}, key};
      run.sum.add(
          pairwise_sum<Slots::count>([&](int k) { return values(k).key() == key ? values(k).value : working_t<T>{}; }));
    }
  }

  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    if (a.key == b.key) {
      return {a.sum.merged(b.sum), b.key};
    }
    return b.key == no_key ? a : b;
  }
  [[nodiscard]] ARGAND_INLINE value_type finish(const state& run) const { return {run.sum.value(), run.key}; }

  [[nodiscard]] ARGAND_INLINE value_type combine(const value_type& a, const value_type& b) const {
    return {a.key() == b.key() ? plain{}.combine(a.value, b.value) : b.value, b.mark};
  }
  [[nodiscard]] ARGAND_INLINE value_type extend(const state& run, const value_type& x) const {
    return {run.key == x.key() ? plain{}.combine(run.sum.value(), x.value) : x.value, x.mark};
  }
};

} // namespace argand::detail
