// The repeatable scatter-add: a stable sort on just the bits that the indices use, then a scan of the runs. Its time
// hardly depends on how the indices are spread.
#pragma once

#include <argand/accumulator/keyed_sum.hpp>
#include <argand/backend/cuda/backend.hpp>
#include <argand/source/bins.hpp>

#include <cub/device/device_radix_sort.cuh>

namespace argand::detail::gpu {

/// Keys have 31 bits, so a longer output is done a window at a time.
struct key_in_window {
  static constexpr index_t most_keys = (index_t{1} << 31) - 1;
  /// It sorts with key 0 and adds nothing there, which saves sorting on one more bit.
  static constexpr std::uint32_t outside = 1U << 31U;
  std::uint64_t start;
  std::uint64_t count;
  ARGAND_INLINE std::uint32_t operator()(std::uint64_t index) const {
    return index - start < count ? static_cast<std::uint32_t>(index - start) : outside;
  }
};

template <class Sum> struct to_keyed {
  template <class T>
  __device__ __forceinline__ keyed<Sum> operator()(const T& value, std::uint32_t key, std::uint32_t next) const {
    // Whatever follows the last element has every bit set.
    const bool ends = ((key ^ next) & ~key_in_window::outside) != 0 || next == ~0U;
    return {key == key_in_window::outside ? Sum{} : convert<Sum>(value),
            (key & ~key_in_window::outside) | (ends ? keyed<Sum>::ends_run : 0U)};
  }
};

/// Adds the sum of each run to its element of the output.
template <class T> struct run_sink : without_buffers {
  static constexpr int widest = 1;
  array_sink<T> out;

  template <class Slots, class Values>
  __device__ __forceinline__ void store(const Slots& mine, const Values& sums) const {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      // A run of rejected values sums to zero, and must leave its element alone.
      if (mine.holds(k) && sums(k).mark != sums(k).key() && op::not_equal_to{}(sums(k).value, false)) {
        const typename Slots::single bin{sums(k).key()};
        const auto total = op::plus{}(sums(k).value, bin.template load<T>(out.bytes)(0));
        out.store(bin, [&](int) { return total; });
      }
    }
  }
};

template <class T> const char* as_sortable(const array_source<T>& values) {
  return address_of(values.bytes) % sizeof(T) == 0 ? values.bytes : nullptr;
}
template <class Source> const char* as_sortable(const Source& /*values*/) { return nullptr; }

/// `count_rejected(source)` runs a source that gives 1 for each index out of range, before anything is written.
template <class Backend, class Values, class Indices, class T, class CountRejected>
void scatter_add_sorted(Backend& backend, index_t n, const Values& values, const Indices& indices,
                        const bins<T>& target, CountRejected count_rejected) {
  // A struct with padding is sorted without it.
  using given = typename Values::value_type;
  using value = conditional_t<sizeof(given) == sizeof(working_t<given>), given, working_t<given>>;
  using opaque = access_t<sizeof(value)>;
  using sum = common_t<T, value>;
  const stream queue{backend.on().handle, false};
  const auto sort = [&](void* scratch, std::size_t& bytes, const std::uint32_t* keys, std::uint32_t* sorted_keys,
                        const char* from, char* to) {
    const int bits = 64 - __builtin_clzll(static_cast<std::uint64_t>(
                              larger(smaller(target.count, key_in_window::most_keys) - 1, index_t{1})));
    check(cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted_keys, reinterpret<const opaque*>(from),
                                          reinterpret<opaque*>(to), n, 0, bits, queue.handle),
          "argand: sorting the scatter indices");
  };
  std::size_t sort_bytes = 0;
  sort(nullptr, sort_bytes, nullptr, nullptr, nullptr, nullptr);

  const char* unsorted = is_same_v<value, given> ? as_sortable(values) : nullptr;
  constexpr index_t line = 256;
  const index_t key_bytes = divide_up(checked_product(n + 1, sizeof(std::uint32_t)), line) * line;
  const index_t value_bytes = divide_up(checked_product(n, sizeof(value)), line) * line;
  const auto memory =
      backend.allocate(2 * key_bytes + (unsorted == nullptr ? 2 : 1) * value_bytes + static_cast<index_t>(sort_bytes));
  char* const keys = memory.get();
  char* const sorted_keys = keys + key_bytes;
  char* const sorted = sorted_keys + key_bytes;
  char* sort_scratch = sorted + value_bytes;
  if (unsorted == nullptr) {
    map(queue, n, values, array_sink<value>{sort_scratch});
    unsorted = std::exchange(sort_scratch, sort_scratch + value_bytes);
  }
  check(cudaMemsetAsync(sorted_keys + n * index_t{sizeof(std::uint32_t)}, -1, sizeof(std::uint32_t), queue.handle),
        "argand: marking the last index");

  for (index_t start = 0; start == 0 || start < target.count; start += key_in_window::most_keys) {
    const key_in_window key_of{static_cast<std::uint64_t>(start),
                               static_cast<std::uint64_t>(smaller(target.count - start, key_in_window::most_keys))};
    count_rejected(
        start == 0,
        mapped(target.range_check(), storing_source<Indices, converting_sink<key_in_window, array_sink<std::uint32_t>>>{
                                         indices, {key_of, {keys}}}));
    if (target.count > 0) {
      sort(sort_scratch, sort_bytes, reinterpret<const std::uint32_t*>(keys), reinterpret<std::uint32_t*>(sorted_keys),
           unsorted, sorted);
      const auto runs =
          mapped(to_keyed<working_t<sum>>{}, array_source<value>{sorted}, array_source<std::uint32_t>{sorted_keys},
                 array_source<std::uint32_t>{sorted_keys + sizeof(std::uint32_t)});
      scan<scan_kind::inclusive>(queue, n, runs, keyed_sum_accumulator<sum>{},
                                 run_sink<T>{{}, {target.out.bytes + start * index_t{sizeof(T)}}});
    }
  }
  backend.on().wait_unless_nosync();
}

} // namespace argand::detail::gpu
