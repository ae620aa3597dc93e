// The shape that several strided arrays are walked in together.
#pragma once

#include <argand/source/buffer.hpp>

#include <algorithm>

namespace argand::detail {

/// A distance in elements within each operand.
template <int Operands> struct offsets {
  index_t of[Operands];

  ARGAND_INLINE void add(index_t times, const offsets& step) {
    ARGAND_UNROLL
    for (int i = 0; i < Operands; ++i) {
      of[i] += times * step.of[i];
    }
  }
  [[nodiscard]] offsets times(index_t factor) const {
    offsets result{};
    result.add(factor, *this);
    return result;
  }
};

template <int Operands> struct dimension {
  index_t extent;
  offsets<Operands> strides;

  /// With further operands, which do not move.
  template <int More> [[nodiscard]] dimension<More> widened() const {
    dimension<More> result{extent, {}};
    std::copy_n(strides.of, Operands, result.strides.of);
    return result;
  }

  /// Whether an operand's elements lie closer together along this dimension than along the other.
  [[nodiscard]] bool is_faster(const dimension& other, int operand) const {
    return strides.of[operand] > 0 && strides.of[operand] < other.strides.of[operand];
  }
};

/// Dimensions, the fastest first. Those of extent 1 are left out.
template <int Operands, int Capacity> struct dimensions {
  int rank = 0;
  dimension<Operands> items[Capacity > 0 ? Capacity : 1]{};

  dimension<Operands>* begin() { return items; }
  dimension<Operands>* end() { return items + rank; }
  const dimension<Operands>* begin() const { return items; }
  const dimension<Operands>* end() const { return items + rank; }

  void insert(int position, const dimension<Operands>& added) {
    if (added.extent == 1) {
      return;
    }
    if (rank >= Capacity) {
      refuse("the shape has too many dimensions that are longer than 1");
    }
    ++rank;
    for (int i = Capacity - 1; i >= 0; --i) {
      if (i < rank && i >= position) {
        items[i] = i > position && i > 0 ? items[i - 1] : added;
      }
    }
  }
  void append(const dimension<Operands>& added) { insert(rank, added); }

  /// Takes a dimension out. Past the last there are dimensions of extent 1.
  dimension<Operands> remove(int position) {
    if (position >= smaller(rank, Capacity)) {
      return {1, {}};
    }
    const auto removed = items[position];
    --rank;
    for (int i = position; i < rank && i + 1 < Capacity; ++i) {
      items[i] = items[i + 1];
    }
    return removed;
  }

  /// The product of the extents of the first `count` dimensions.
  [[nodiscard]] index_t size(int count = Capacity) const {
    index_t product = 1;
    for (int i = 0; i < rank && i < count; ++i) {
      product = checked_product(product, items[i].extent);
    }
    return product;
  }

  /// The dimension that some input runs along, if that comes after `position`. Otherwise `position`.
  [[nodiscard]] int faster_in_an_input(int position) const {
    int fastest = position;
    for (int input = 1; input < Operands && fastest == position; ++input) {
      for (int i = position + 1; i < smaller(rank, Capacity); ++i) {
        fastest = items[i].is_faster(items[fastest], input) ? i : fastest;
      }
    }
    return fastest;
  }

  /// The same elements in the order of one operand's memory, with neighbours joined where every operand allows it.
  [[nodiscard]] dimensions ordered_by(int operand) const {
    // Where the operand is broadcast it has no order, and the dimension goes last.
    const auto key = [&](const dimension<Operands>& each) {
      return static_cast<std::uint64_t>(each.strides.of[operand] - 1);
    };
    dimensions sorted;
    for (const auto& each : *this) {
      const auto* later =
          std::find_if(sorted.begin(), sorted.end(), [&](const auto& other) { return key(other) > key(each); });
      sorted.insert(static_cast<int>(later - sorted.begin()), each);
    }
    for (int i = smaller(sorted.rank, Capacity) - 1; i > 0; --i) {
      auto& inner = sorted.items[i - 1];
      const auto joined = inner.strides.times(inner.extent);
      if (std::equal(joined.of, joined.of + Operands, sorted.items[i].strides.of)) {
        inner.extent *= sorted.remove(i).extent;
      }
    }
    return sorted;
  }
};

/// Turns the place of an element in the walk into its offsets, dividing by multiplication where 32 bits allow it.
template <int Operands, int Capacity> struct index_space {
  dimensions<Operands, Capacity> shape;
  std::uint64_t reciprocals[Capacity > 0 ? Capacity : 1]{};
  index_t size;

  explicit index_space(const dimensions<Operands, Capacity>& walked) : shape(walked), size(walked.size()) {
    for (int i = 0; i < shape.rank; ++i) {
      reciprocals[i] = ~std::uint64_t{0} / static_cast<std::uint64_t>(shape.items[i].extent) + 1;
    }
  }

  [[nodiscard]] ARGAND_INLINE offsets<Operands> at(index_t place) const {
    offsets<Operands> result{};
    auto rest = static_cast<std::uint32_t>(place);
    const auto take = [&](int i) {
      // The upper 64 bits of rest * ceil(2^64 / extent) are the quotient (Lemire, Kaser and Kurz).
      const std::uint64_t lower = (reciprocals[i] & UINT32_MAX) * rest;
      const auto quotient = static_cast<std::uint32_t>(((reciprocals[i] >> 32U) * rest + (lower >> 32U)) >> 32U);
      result.add(rest - quotient * static_cast<std::uint32_t>(shape.items[i].extent), shape.items[i].strides);
      rest = quotient;
    };
    int i = 0;
    if (place <= index_t{UINT32_MAX}) {
      // Unrolled, a kernel has the strides as operands and need not load them.
      constexpr int usual_rank = smaller(Capacity, 6);
      ARGAND_UNROLL
      for (; i != usual_rank; ++i) {
        if (i == shape.rank) {
          return result;
        }
        take(i);
      }
    } else {
      ARGAND_ROLLED
      for (; i != Capacity && place > index_t{UINT32_MAX}; ++i) {
        result.add(place % shape.items[i].extent, shape.items[i].strides);
        place /= shape.items[i].extent;
      }
      rest = static_cast<std::uint32_t>(place);
    }
    ARGAND_ROLLED
    for (; i != Capacity && i < shape.rank; ++i) {
      take(i);
    }
    return result;
  }
};

} // namespace argand::detail
