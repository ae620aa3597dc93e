// The repeatable scatter-add: a stable sort into groups of bins, then a sum of each group. Its time hardly depends on
// how the indices are spread.
#pragma once

#include <argand/backend/cuda/backend.hpp>
#include <argand/backend/cuda/scatter/bin_sums.hpp>
#include <argand/view/bins.hpp>

#include <cub/device/device_radix_sort.cuh>

namespace argand::detail::gpu {

/// Keys have 31 bits, so a longer output is done a window at a time.
struct key_in_window {
  static constexpr index_t most_keys = index_t{1} << 31;
  std::uint64_t start;
  std::uint32_t count;
  ARGAND_INLINE std::uint32_t operator()(std::uint64_t index) const {
    return index - start < count ? static_cast<std::uint32_t>(index - start) : ~0U;
  }
};

/// The source's own array if CUB can sort that as it is, in elements of `Bytes`, and else null.
template <int Bytes, class T> const char* as_sortable(const array_leaf<T>& source) {
  return sizeof(T) == Bytes && address_of(source.bytes) % Bytes == 0 ? source.bytes : nullptr;
}
template <int Bytes, class Source> const char* as_sortable(const Source& /*source*/) { return nullptr; }

/// Arrays laid end to end in one allocation, each on a cache line of its own.
class array_layout {
public:
  /// Returns the array's offset.
  index_t add(index_t count, index_t element_bytes) {
    return std::exchange(bytes_, bytes_ + divide_up(checked_product(count, element_bytes), line) * line);
  }
  [[nodiscard]] index_t bytes() const { return bytes_ + line; }

  /// Where offsets count from. An allocator of chars promises no alignment.
  static char* start_in(char* memory) { return memory + (0 - address_of(memory)) % line; }

private:
  static constexpr index_t line = 256;
  index_t bytes_ = 0;
};

inline int key_bits_for(index_t bins) {
  const index_t keys = std::clamp<index_t>(bins, group_bins, key_in_window::most_keys);
  return 32 - __builtin_clz(static_cast<std::uint32_t>(keys - 1));
}

/// With no `scratch`, it only sets `scratch_bytes`. Values are opaque, so one kernel serves all types of a size.
template <int Bytes>
void sort_into_groups(const stream& on, void* scratch, std::size_t& scratch_bytes, index_t n, int bits,
                      const char* keys = nullptr, const char* values = nullptr, char* sorted_keys = nullptr,
                      char* sorted_values = nullptr) {
  cudaGetLastError(); // CUB would report one that the caller left behind as its own.
  check(cub::DeviceRadixSort::SortPairs(scratch, scratch_bytes, reinterpret<const std::uint32_t*>(keys),
                                        reinterpret<std::uint32_t*>(sorted_keys),
                                        reinterpret<const access_t<Bytes>*>(values),
                                        reinterpret<access_t<Bytes>*>(sorted_values), n, group_bits, bits, on.handle),
        "argand: sorting the scatter indices");
}

template <class Sum, class Backend, class Values, class Indices, class T, class BeforeWriting>
void scatter_add_sorted(Backend& backend, index_t n, const Values& values, const Indices& indices,
                        const bins<T>& target, BeforeWriting before_writing) {
  // A struct with padding is sorted without it.
  using given = value_t<Values>;
  using value = conditional_t<sizeof(given) == sizeof(working_t<given>), given, working_t<given>>;
  constexpr int key_bytes = sizeof(std::uint32_t);
  constexpr int value_bytes = sizeof(value);
  const stream queue = backend.on().without_waiting();
  const int bits = key_bits_for(target.count);
  const bool sorts = bits > group_bits;
  const char* const own_keys = target.count <= key_in_window::most_keys ? as_sortable<key_bytes>(indices) : nullptr;
  const char* const own_values = as_sortable<value_bytes>(values);
  auto tables = chunk_tables<Sum>::of(n);
  std::size_t sort_bytes = 0;
  if (sorts) {
    sort_into_groups<value_bytes>(queue, nullptr, sort_bytes, n, bits);
  }

  // The sort is done with its scratch by the time that the tables are written.
  array_layout arrays;
  arrays.add(larger(static_cast<index_t>(sort_bytes), tables.bytes()), 1);
  const index_t made_keys = arrays.add(own_keys == nullptr ? n : 0, key_bytes);
  const index_t made_values = arrays.add(own_values == nullptr ? n : 0, value_bytes);
  const index_t sorted_keys = arrays.add(sorts ? n : 0, key_bytes);
  const index_t sorted_values = arrays.add(sorts ? n : 0, value_bytes);
  const auto owner = backend.allocate(arrays.bytes());
  char* const memory = tables.memory = array_layout::start_in(owner.get());
  const char* const keys = own_keys != nullptr ? own_keys : memory + made_keys;
  const char* const unsorted = own_values != nullptr ? own_values : memory + made_values;

  if (own_values == nullptr) {
    map(queue, n, values, array_leaf<value>{memory + made_values});
  }
  for (index_t start = 0; start == 0 || start < target.count; start += key_in_window::most_keys) {
    const auto count = static_cast<std::uint32_t>(smaller(target.count - start, +key_in_window::most_keys));
    if (own_keys == nullptr) {
      map(queue, n, applied(key_in_window{static_cast<std::uint64_t>(start), count}, places_of(indices)),
          array_leaf<std::uint32_t>{memory + made_keys});
    }
    if (sorts) {
      sort_into_groups<value_bytes>(queue, memory, sort_bytes, n, bits, keys, unsorted, memory + sorted_keys,
                                    memory + sorted_values);
    }
    if (start == 0) {
      before_writing();
    }
    const grouped_values<value> grouped{reinterpret<const std::uint32_t*>(sorts ? memory + sorted_keys : keys),
                                        sorts ? memory + sorted_values : unsorted, n, count, (1U << bits) - 1};
    add_to_bins(queue, grouped, tables, array_leaf<T>{target.out.bytes + start * index_t{sizeof(T)}},
                {target.rejected, start == 0});
  }
  backend.on().wait_unless_nosync();
}

} // namespace argand::detail::gpu
