// Adding values to their bins in a fixed order, once they are sorted into groups of 256 neighbouring bins.
//
// A warp takes a chunk of the values, and sums one group at a time in shared memory. A group that reaches into the
// next chunk leaves its table in device memory, for a second launch to merge.
#pragma once

#include <argand/backend/cuda/scatter/group_table.hpp>
#include <argand/scalar/atomic.hpp>

namespace argand::detail::gpu {

inline constexpr int bin_warps = 4;

/// The keys are in the order of their bins' groups. One that is `count` or more adds nothing.
template <class Value> struct grouped_values {
  const std::uint32_t* keys;
  const char* values;
  index_t n;
  std::uint32_t count;
  std::uint32_t bin_mask;

  [[nodiscard]] __device__ __forceinline__ std::uint32_t bin_of(std::uint32_t key) const { return key & bin_mask; }
};

/// Counts the values that no window of the output takes: the first adds them all, and each takes off its own.
struct rejected_count {
  std::uint64_t* counter; ///< May be null.
  bool is_first_window;
};

/// What the chunks leave for the second launch. Their number depends on n alone, and so does the order of merging.
template <class Sum> struct chunk_tables {
  using state = running_sum_t<Sum>;
  static constexpr std::uint32_t no_group = ~0U;
  index_t length;
  int chunks;
  char* memory = nullptr;

  static chunk_tables of(index_t n) {
    const index_t least_length = n <= index_t{1} << 17 ? 128 : 256; // Shorter is sooner done, but makes more tables.
    constexpr index_t most_chunks = 3584; // As many warps as a large GPU runs at once, with a table each.
    const index_t length = divide_up(n, most_chunks * least_length) * least_length;
    return {length, static_cast<int>(divide_up(n, length))};
  }

  [[nodiscard]] index_t bytes() const { return table_bytes * 2 * chunks + index_t{sizeof(std::uint32_t)} * chunks; }

  /// The sums of the group that came from the chunk before, and of one that starts here and goes on into the next.
  [[nodiscard]] __device__ __forceinline__ char* head(int chunk) const { return memory + table_bytes * 2 * chunk; }
  [[nodiscard]] __device__ __forceinline__ char* tail(int chunk) const { return head(chunk) + table_bytes; }

  /// For each chunk, the group in its head table, or `no_group`.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t* continued() const {
    return reinterpret<std::uint32_t*>(head(chunks));
  }

private:
  static constexpr index_t table_bytes = index_t{sizeof(state)} * group_bins;
};

/// Reads a chunk 32 values at a time, one step ahead of their use. Past its end there are zeros for its last key.
template <class Value> class chunk_reader {
public:
  struct item {
    std::uint32_t key;
    room<Value> value;
    bool exists;
  };

  __device__ __forceinline__ chunk_reader(const grouped_values<Value>& input, index_t begin, index_t end)
      : key_(input.keys + begin + lane_index()), value_(input.values + (begin + lane_index()) * index_t{sizeof(Value)}),
        left_(static_cast<int>(end - begin) - lane_index()), last_key_(input.keys[end - 1]), ahead_(load()) {}

  __device__ __forceinline__ item next() {
    constexpr int far_ahead = 4 * warp_size;
    key_ += warp_size;
    value_ += warp_size * sizeof(Value);
    left_ -= warp_size;
    if (left_ > far_ahead) {
      prefetch(key_ + far_ahead);
      prefetch(value_ + far_ahead * sizeof(Value));
    }
    return cuda::std::exchange(ahead_, load());
  }

private:
  [[nodiscard]] __device__ __forceinline__ item load() const {
    item loaded{last_key_, {}, left_ > 0};
    if (loaded.exists) {
      loaded.key = *key_;
      load_as<sizeof(Value), 1>(value_, &loaded.value);
    }
    return loaded;
  }

  const std::uint32_t* key_;
  const char* value_;
  int left_;
  std::uint32_t last_key_;
  item ahead_;
};

template <class Value, class Sum, class T>
__global__ void ARGAND_RESIDENT_BOUNDS(bin_warps* warp_size, 7)
    sum_chunks_kernel(grouped_values<Value> input, chunk_tables<Sum> tables, array_leaf<T> out,
                      rejected_count rejected) {
  await_earlier_kernels();
  using table = group_table<Sum, T>;
  __shared__ typename table::entry entries[bin_warps][group_bins];
  const int chunk = static_cast<int>(blockIdx.x) * bin_warps + warp_index();
  if (chunk >= tables.chunks) {
    return;
  }
  const index_t begin = chunk * tables.length;
  const index_t end = smaller(input.n, begin + tables.length);
  chunk_reader<Value> reader(input, begin, end);
  const auto group_at = [&](index_t i) {
    return i < 0 || i == input.n ? tables.no_group : input.bin_of(input.keys[i]) / group_bins;
  };
  const std::uint32_t first_group = group_at(begin);
  const std::uint32_t group_after = group_at(end);
  const bool continues = group_at(begin - 1) == first_group;
  if (lane_index() == 0) {
    tables.continued()[chunk] = continues ? first_group : tables.no_group;
  }
  table sums(entries[warp_index()], out, first_group, continues ? tables.head(chunk) : nullptr);
  int taken = 0;
  ARGAND_ROLLED
  for (auto left = static_cast<int>(end - begin); left > 0; left -= warp_size) {
    const auto item = reader.next();
    const bool adds = item.exists && item.key < input.count;
    taken += adds ? 1 : 0;
    sums.add(input.bin_of(item.key), adds ? convert<working_t<Sum>>(item.value.value) : working_t<Sum>{}, adds);
  }
  sums.close(group_after == sums.group() ? tables.tail(chunk) : nullptr);
  if (rejected.counter != nullptr) {
    const index_t change = (rejected.is_first_window ? end - begin : 0) - argand::warp_sum(index_t{taken});
    if (change != 0 && lane_index() == 0) {
      argand::atomic_add(rejected.counter, change);
    }
  }
}

/// A block for each chunk. Of the blocks whose chunks continue one group, the first few share out its bins.
template <class Sum, class T>
__global__ void __launch_bounds__(group_bins) merge_chunks_kernel(chunk_tables<Sum> tables, array_leaf<T> out) {
  await_earlier_kernels();
  using state = typename chunk_tables<Sum>::state;
  const int chunk = static_cast<int>(blockIdx.x);
  const std::uint32_t group = tables.continued()[chunk];
  const auto continues = [&](int other) {
    return other >= 0 && other < tables.chunks && tables.continued()[other] == group ? 1 : 0;
  };
  const int earlier = __popc(__ballot_sync(whole_warp, continues(chunk - 1 - lane_index())));
  if (group == tables.no_group || earlier == warp_size) {
    return;
  }
  const int first = chunk - earlier;
  int end = first;
  for (int found = group_bins; found == group_bins; end += found) {
    found = __syncthreads_count(continues(end + thread_index()));
  }
  const int lanes = power_of_two_covering(divide_up(end - first, 8), warp_size);
  if (earlier >= lanes) {
    return;
  }
  const int bin = (earlier * group_bins + thread_index()) / lanes;
  const auto sum_in = [&](const char* table) { return slots<1, 1, 1, fit::aligned>{bin}.load<state>(table)(0); };
  const bool leads = thread_index() % lanes == 0;
  state sum = leads ? sum_in(tables.tail(first - 1)) : state{};
#pragma unroll 8
  for (int other = first + thread_index() % lanes; other < end; other += lanes) {
    sum = sum.merged(sum_in(tables.head(other)));
  }
  sum = merge_lanes(sum_accumulator<Sum>{}, sum, lanes);
  if (leads) {
    add_to_bin(out, group * group_bins + static_cast<unsigned>(bin), sum);
  }
}

template <class Value, class Sum, class T>
void add_to_bins(const stream& on, const grouped_values<Value>& input, const chunk_tables<Sum>& tables,
                 const array_leaf<T>& out, const rejected_count& rejected) {
  on.launch(sum_chunks_kernel<Value, Sum, T>, divide_up(tables.chunks, +bin_warps), bin_warps * warp_size, input,
            tables, out, rejected);
  if (tables.chunks > 1) {
    on.launch(merge_chunks_kernel<Sum, T>, tables.chunks, group_bins, tables, out);
  }
}

} // namespace argand::detail::gpu
