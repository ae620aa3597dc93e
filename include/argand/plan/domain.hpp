// A *domain* is what a back end goes through: a length, or dimensions that the host has sorted and joined.
#pragma once

#include <argand/view/layout.hpp>

#include <utility>

namespace argand::detail {

/// The fastest dimension comes first, and none has extent 1 unless it is empty.
template <int Columns> struct domain : dimensions<Columns> {
  /// Whether a range's kernel can take it, once each leaf has moved to its column's start.
  [[nodiscard]] bool is_contiguous() const {
    const index_t* const strides = this->items[0].strides.of;
    return this->rank == 0 || (this->rank == 1 && std::count(strides, strides + Columns, 1) == Columns);
  }

  /// The dimension that some column runs along, if that is not the first. Otherwise 0.
  [[nodiscard]] int fastest_across() const {
    int fastest = 0;
    for (int column = 0; column < Columns && fastest == 0; ++column) {
      for (int i = 1; i < this->rank; ++i) {
        fastest = this->items[i].is_faster(this->items[fastest], column) ? i : fastest;
      }
    }
    return fastest;
  }
};

/// The same elements in the order of the `leading` column's memory, with neighbours joined where every column allows.
template <int Columns> domain<Columns> domain_of(const dimensions<Columns>& given, int leading) {
  // Where that column is broadcast it has no order, and the dimension goes last.
  const auto key = [&](const dimension<Columns>& each) {
    return static_cast<std::uint64_t>(each.strides.of[leading] - 1);
  };
  domain<Columns> sorted;
  if (given.is_empty()) {
    sorted.append({0, {}});
    return sorted;
  }
  sorted.start = given.start;
  for (auto* next = given.end(); next != given.begin();) {
    if (auto each = *--next; each.extent > 1) {
      if (each.strides.of[leading] < 0) {
        sorted.reverse(each);
      }
      const auto* later =
          std::find_if(sorted.begin(), sorted.end(), [&](const auto& other) { return key(other) > key(each); });
      sorted.insert(static_cast<int>(later - sorted.begin()), each);
    }
  }
  for (int i = sorted.rank - 1; i > 0; --i) {
    if (auto& inner = sorted.items[i - 1]; inner.strides.times(inner.extent).equals(sorted.items[i].strides)) {
      inner.extent *= sorted.remove(i).extent;
    }
  }
  return sorted;
}

inline index_t size_of(index_t length) { return length; }
template <int Columns> index_t size_of(const dimensions<Columns>& all) { return all.size(); }

/// For a reduction over some dimensions, with one result for each place in `kept`, which has the start of both.
template <int Columns> struct axis_domain {
  domain<Columns> kept;
  domain<Columns> reduced;
  int leading; ///< The input whose memory order both are in.

  /// The fastest of the reduced dimensions.
  [[nodiscard]] const dimension<Columns>& axis() const { return reduced.items[0]; }

  /// How many neighbouring results lie closer together in the leading input than two elements of a dimension do.
  [[nodiscard]] index_t faster_than(const dimension<Columns>& along) const {
    const auto is_inner = [&](const auto& each) { return each.is_faster(along, leading); };
    return kept.size(static_cast<int>(std::count_if(kept.begin(), kept.end(), is_inner)));
  }
  [[nodiscard]] index_t interleaved() const { return faster_than(axis()); }

  [[nodiscard]] dimensions<Columns> whole() const {
    dimensions<Columns> all = kept;
    std::for_each(reduced.begin(), reduced.end(), [&](const auto& each) { all.append(each); });
    return all;
  }
};

/// The dimensions that are `reduced` have a bit each.
template <int Columns>
axis_domain<Columns> axis_domain_of(const dimensions<Columns>& all, std::uint64_t reduced, int leading) {
  dimensions<Columns> parts[2];
  for (int i = 0; i < all.rank; ++i) {
    parts[reduced >> i & 1U].append(all.items[i]);
  }
  parts[0].start = all.start;
  axis_domain<Columns> result{domain_of(parts[0], leading), domain_of(parts[1], leading), leading};
  result.kept.start.add(1, std::exchange(result.reduced.start, {}));
  return result;
}

/// Turns an element's place in the order of some dimensions into its positions. It divides by multiplying where 32
/// bits allow it. A kernel takes it as an argument, and each kilobyte of those adds 0.3 us to a launch. Hence the
/// `Capacity`.
template <int Columns, int Capacity = most_rank> class index_space {
public:
  index_t size;

  explicit index_space(const dimensions<Columns>& all) : size(all.size()), start_(all.start) {
    for (const auto& each : all) {
      if (each.extent > 1 && rank_ < Capacity) {
        items_[rank_++] = {each, ~std::uint64_t{0} / static_cast<std::uint64_t>(each.extent) + 1};
      }
    }
  }

  [[nodiscard]] ARGAND_INLINE offsets<Columns> at(index_t place) const { return after(start_, 0, place); }

  /// `result`, moved to a place among the dimensions from `i` on. Below the full capacity, `i` must be 0.
  [[nodiscard]] ARGAND_INLINE offsets<Columns> after(offsets<Columns> result, int i, index_t place) const {
    auto rest = static_cast<std::uint32_t>(place);
    const auto take = [&](const item& each) {
      // The upper 64 bits of rest * ceil(2^64 / extent) are the quotient (Lemire, Kaser and Kurz).
      const std::uint64_t lower = (each.reciprocal & UINT32_MAX) * rest;
      const auto quotient = static_cast<std::uint32_t>(((each.reciprocal >> 32U) * rest + (lower >> 32U)) >> 32U);
      result.add(rest - quotient * static_cast<std::uint32_t>(each.extent), each.strides);
      rest = quotient;
    };
    if (place <= index_t{UINT32_MAX}) {
      // Unrolled, a kernel has the strides as operands and need not load them.
      constexpr int usual_rank = Capacity < most_rank ? Capacity : 0;
      ARGAND_UNROLL
      for (; i < usual_rank; ++i) {
        if (i == rank_) {
          return result;
        }
        take(items_[i]);
      }
    } else {
      ARGAND_ROLLED
      for (; i != Capacity && place > index_t{UINT32_MAX}; ++i) {
        result.add(place % items_[i].extent, items_[i].strides);
        place /= items_[i].extent;
      }
      rest = static_cast<std::uint32_t>(place);
    }
    ARGAND_ROLLED
    for (; i != Capacity && i < rank_ && rest != 0; ++i) {
      take(items_[i]);
    }
    return result;
  }

private:
  struct item : dimension<Columns> {
    std::uint64_t reciprocal;
  };

  int rank_ = 0;
  offsets<Columns> start_;
  item items_[Capacity]{};
};

} // namespace argand::detail
