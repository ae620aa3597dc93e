// A warp's running sums for one group of neighbouring bins, in shared memory.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/backend/cuda/device/prefetch.hpp>
#include <argand/backend/cuda/device/slots.hpp>
#include <argand/reducer/sum.hpp>
#include <argand/view/bins.hpp>

namespace argand::detail::gpu {

inline constexpr int group_bits = 8;
inline constexpr int group_bins = 1 << group_bits;

template <class T, class State>
__device__ __forceinline__ void add_to_bin(const array_leaf<T>& out, std::uint32_t bin, const State& sum) {
  using working = decltype(sum.value());
  if (changes_bin(sum.value())) {
    const slots<1, 1, 1, fit::whole> place{bin};
    const auto before = State::of(convert<working>(place.load<T>(out.bytes)(0)));
    out.store(place, repeated<working>{sum.merged(before).value()});
  }
}

/// The lanes whose `key` differs from this lane's in one bit. Unlike __match_any_sync, it runs before sm_70.
__device__ __forceinline__ unsigned lanes_differing(std::uint32_t key, int bit) {
  const int all_or_none = static_cast<int>(key << (31 - bit)) >> 31;
  return __ballot_sync(whole_warp, all_or_none) ^ static_cast<unsigned>(all_or_none);
}

/// In the first of the `peers`, the sum of their values, added in pairs.
template <class T> __device__ __forceinline__ T sum_of_peers(T value, unsigned peers) {
  const auto first_of = [](unsigned lanes) { return __ffs(static_cast<int>(lanes)) - 1; };
  for (int next = first_of(peers & ~1U << lane_index()); __any_sync(whole_warp, next >= 0 ? 1 : 0) != 0;) {
    const T rest = from_lane(value, next);
    const int after = from_lane(next, next);
    if (next >= 0) {
      value = plain_sum(value, rest);
      next = after;
    }
  }
  return value;
}

/// The whole warp makes each call. A value takes five roundings among its peers, one to go in and one to come out.
template <class Sum, class T> class group_table {
public:
  using state = running_sum_t<Sum>;
  struct alignas(access_for(sizeof(state))) entry {
    state sum;
  };

  /// The first group's sums go to `kept` if that is not null. All others go to the output.
  __device__ __forceinline__ group_table(entry* entries, array_leaf<T> out, std::uint32_t group, char* kept)
      : entries_(entries), out_(out), kept_(kept), group_(group) {
    ARGAND_UNROLL
    for (int bin = 0; bin < group_bins; bin += warp_size) {
      entries_[bin + lane_index()] = {};
    }
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t group() const { return group_; }

  /// The bins come sorted by group: across the lanes, and from call to call. The value is zero unless the bin `exists`.
  __device__ __forceinline__ void add(std::uint32_t bin, working_t<Sum> value, bool exists) {
    const std::uint32_t own = bin / group_bins;
    const std::uint32_t last = from_lane(own, warp_size - 1);
    unsigned others = 0;
    ARGAND_UNROLL
    for (int bit = 0; bit < group_bits; ++bit) {
      others |= lanes_differing(bin, bit);
    }
    if (last != group_) {
      others |= lanes_in_other_groups(own);
      if (exists) {
        prefetch(out_.bytes + bin * sizeof(T));
      }
    }
    value = sum_of_peers(value, ~others);
    const bool leads = (~others & ~(whole_warp << lane_index())) == 0;
    entry& mine = entries_[bin % group_bins];
    __syncwarp();
    if (leads && own == group_) {
      entry updated = mine;
      updated.sum.add(value);
      mine = updated;
    }
    if (last != group_) {
      if (leads && own != group_ && own != last) { // Its whole group is among these 32 values.
        add_to_bin(out_, bin, state::of(value));
      }
      close(nullptr);
      if (leads && own == last) {
        mine = {state::of(value)};
      }
      group_ = last;
    }
  }

  /// Empties the table. Sums that were bound for the output go to `instead` if that is not null.
  __device__ __forceinline__ void close(char* instead) {
    char* const kept = kept_ != nullptr ? cuda::std::exchange(kept_, nullptr) : instead;
    const auto take = [&](int bin) { return cuda::std::exchange(entries_[bin], {}).sum; };
    __syncwarp();
    if (kept != nullptr) {
      ARGAND_ROLLED
      for (int bin = lane_index(); bin < group_bins; bin += warp_size) {
        slots<1, 1, 1, fit::aligned>{bin}.store(kept, batch<state, 1>{{{take(bin)}}});
      }
    } else {
      // Each lane finds its bins first, so that a table with few values takes few trips to memory.
      unsigned changed = 0;
      ARGAND_UNROLL
      for (int row = 0; row < group_bins / warp_size; ++row) {
        const int bin = row * warp_size + lane_index();
        if (changes_bin(entries_[bin].sum.value())) {
          changed |= 1U << row;
          prefetch(out_.bytes + (group_ * group_bins + bin) * sizeof(T));
        } else {
          entries_[bin] = {};
        }
      }
      for (; changed != 0; changed &= changed - 1) {
        const int bin = (__ffs(static_cast<int>(changed)) - 1) * warp_size + lane_index();
        add_to_bin(out_, group_ * group_bins + bin, take(bin));
      }
    }
    __syncwarp();
  }

private:
  static __device__ __forceinline__ unsigned lanes_in_other_groups(std::uint32_t own) {
    const unsigned starts = __ballot_sync(whole_warp, from_lane(own, lane_index() - 1) != own ? 1 : 0);
    const unsigned later = starts & ~1U << lane_index();
    const int first = 31 - __clz(static_cast<int>((starts & ~later) | 1U));
    return (later | (0 - later)) | ((1U << first) - 1);
  }

  entry* entries_;
  array_leaf<T> out_;
  char* kept_;
  std::uint32_t group_;
};

} // namespace argand::detail::gpu
