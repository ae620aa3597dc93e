// Extents and strides. A view's tree has a *column* for each leaf, and some for counting; an element's position in a
// column is that column's start plus its stride along each axis times the element's index there.
#pragma once

#include <argand/core/buffer.hpp>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace argand::detail {

inline constexpr int most_rank = 40;

/// A distance in each column.
template <int Columns> struct offsets {
  index_t of[Columns];

  ARGAND_INLINE void add(index_t times, const offsets& step) {
    ARGAND_UNROLL
    for (int column = 0; column < Columns; ++column) {
      of[column] += times * step.of[column];
    }
  }
  [[nodiscard]] offsets times(index_t factor) const {
    offsets result{};
    result.add(factor, *this);
    return result;
  }
  [[nodiscard]] bool equals(const offsets& other) const { return std::equal(of, of + Columns, other.of); }

  /// With further columns, which are 0.
  template <int More> [[nodiscard]] offsets<More> widened() const {
    offsets<More> result{};
    std::copy_n(of, Columns, result.of);
    return result;
  }
};

template <int Columns> struct dimension {
  index_t extent;
  offsets<Columns> strides;

  template <int More> [[nodiscard]] dimension<More> widened() const {
    return {extent, strides.template widened<More>()};
  }

  /// Whether a column's elements lie closer together along this dimension than along the other.
  [[nodiscard]] bool is_faster(const dimension& other, int column) const {
    return strides.of[column] != 0 && std::abs(strides.of[column]) < std::abs(other.strides.of[column]);
  }
};

/// `count` positions, `step` apart.
struct positions {
  index_t first;
  index_t step;
  index_t count;

  [[nodiscard]] index_t least() const { return smaller(first, first + (count - 1) * step); }
  [[nodiscard]] index_t most() const { return larger(first, first + (count - 1) * step); }
  /// From the least to the greatest, gaps included.
  [[nodiscard]] index_t span() const { return count == 0 ? 0 : most() - least() + 1; }
};

/// In a view, they are its axes. In a `domain`, they are sorted and joined.
template <int Columns> struct dimensions {
  int rank = 0;
  offsets<Columns> start{};
  dimension<Columns> items[most_rank]; ///< Those past the rank are neither set nor copied, to keep short calls short.

  dimensions() { items[0] = {1, {}}; }
  dimensions(const dimensions& other) { *this = other; }
  dimensions& operator=(const dimensions& other) { // NOLINT(bugprone-unhandled-self-assignment): it does no harm.
    rank = other.rank;
    start = other.start;
    for (int i = 0; i == 0 || i < rank; ++i) {
      items[i] = other.items[i];
    }
    return *this;
  }
  ~dimensions() = default;

  dimension<Columns>* begin() { return items; }
  dimension<Columns>* end() { return items + rank; }
  [[nodiscard]] const dimension<Columns>* begin() const { return items; }
  [[nodiscard]] const dimension<Columns>* end() const { return items + rank; }

  void insert(int position, const dimension<Columns>& added) {
    if (rank >= most_rank) {
      refuse("a view may have up to ", most_rank, " axes");
    }
    for (int i = rank++; i > position; --i) {
      items[i] = items[i - 1];
    }
    items[position] = added;
  }
  void append(const dimension<Columns>& added) { insert(rank, added); }

  /// Takes a dimension out. Past the last there are dimensions of extent 1.
  dimension<Columns> remove(int position) {
    if (position >= rank) {
      return {1, {}};
    }
    const auto removed = items[position];
    for (--rank; position < rank; ++position) {
      items[position] = items[position + 1];
    }
    return removed;
  }

  void reverse(dimension<Columns>& along) {
    start.add(along.extent - 1, along.strides);
    along.strides = along.strides.times(-1);
  }

  [[nodiscard]] bool is_empty() const {
    return std::any_of(begin(), end(), [](const auto& each) { return each.extent == 0; });
  }

  /// Whether the columns [first, last) have the same start and the same strides.
  [[nodiscard]] bool are_alike(int first, int last) const {
    const auto agree = [&](const offsets<Columns>& each) {
      return std::equal(each.of + first + 1, each.of + last, each.of + first);
    };
    return agree(start) && std::all_of(begin(), end(), [&](const auto& each) { return agree(each.strides); });
  }

  /// The product of the extents of the first `count` dimensions.
  [[nodiscard]] index_t size(int count = most_rank) const {
    index_t product = is_empty() ? 0 : 1;
    for (int i = 0; i < rank && i < count; ++i) {
      product = checked_product(product, items[i].extent);
    }
    return product;
  }

  /// Every position from the least to the greatest that a column takes.
  [[nodiscard]] positions reach(int column) const {
    positions all{start.of[column], 1, is_empty() ? 0 : 1};
    for (int i = 0; i < rank && all.count > 0; ++i) {
      const index_t distance = checked_product(items[i].extent - 1, items[i].strides.of[column]);
      all.first += smaller(distance, index_t{0});
      all.count = checked_sum(all.count, larger(distance, -distance));
    }
    return all;
  }
};

/// A view's axes, in the caller's order.
template <int Columns> struct layout : dimensions<Columns> {
  /// Such as "(3, 4)".
  [[nodiscard]] std::string shape() const {
    std::string text;
    for (const auto& each : *this) {
      text += (text.empty() ? "" : ", ") + std::to_string(each.extent);
    }
    return "(" + text + ")";
  }

  [[nodiscard]] int checked_axis(index_t axis) const {
    if (axis < 0 || axis >= this->rank) {
      refuse("axis ", axis, " is not an axis of the shape ", shape());
    }
    return static_cast<int>(axis);
  }

  /// Refuses extents that no array can have.
  void require_valid() const {
    index_t product = 1;
    for (const auto& each : *this) {
      if (each.extent < 0 || (!this->is_empty() && __builtin_mul_overflow(product, each.extent, &product))) {
        refuse("the shape ", shape(), each.extent < 0 ? " has a negative extent" : " overflows 64 bits");
      }
    }
  }

  template <int Other> [[nodiscard]] bool has_shape_of(const layout<Other>& other) const {
    return std::equal(this->begin(), this->end(), other.begin(), other.end(),
                      [](const auto& a, const auto& b) { return a.extent == b.extent; });
  }

  /// Grows to the shape that this one and the other broadcast to together, if there is one.
  template <int Other> void cover(const layout<Other>& other) {
    while (this->rank < other.rank) {
      this->insert(0, {1, {}});
    }
    for (int axis = 0; axis < other.rank; ++axis) {
      index_t& extent = this->items[axis + this->rank - other.rank].extent;
      extent = extent == 1 ? other.items[axis].extent : extent;
    }
  }

  /// Copies another layout's columns to those from `first` on, by NumPy's rule: the last axes line up, and an axis
  /// that is missing or has extent 1 repeats.
  template <int Other> void place(int first, const layout<Other>& other) {
    std::copy_n(other.start.of, Other, this->start.of + first);
    for (int axis = 0; axis < other.rank; ++axis) {
      const int own = axis + this->rank - other.rank;
      const auto& [extent, strides] = other.items[axis];
      if (own < 0 || (extent != 1 && extent != this->items[own].extent)) {
        refuse("the shape ", other.shape(), " does not broadcast to ", shape());
      }
      if (extent != 1) {
        std::copy_n(strides.of, Other, this->items[own].strides.of + first);
      }
    }
  }

  /// With further columns, which are 0.
  template <int More> [[nodiscard]] layout<More> widened() const {
    layout<More> result;
    result.cover(*this);
    result.place(0, *this);
    return result;
  }

  /// Whether two indices may lead to one position in a column. Like mdspan's layouts, it asks that axes nest.
  [[nodiscard]] bool may_repeat(int column) const {
    const auto is_within_faster = [&](const dimension<Columns>& axis) {
      const index_t stride = std::abs(axis.strides.of[column]);
      index_t covered = 0;
      for (const auto& other : *this) {
        const index_t step = std::abs(other.strides.of[column]);
        covered += &other != &axis && step <= stride ? (other.extent - 1) * step : 0;
      }
      return axis.extent > 1 && stride <= covered;
    };
    return !this->is_empty() && std::any_of(this->begin(), this->end(), is_within_faster);
  }
};

/// With a last column that counts in row-major order over some `axes`, which have a bit each.
template <int Columns> layout<Columns + 1> with_index_column(const layout<Columns>& given, std::uint64_t axes) {
  auto result = given.template widened<Columns + 1>();
  index_t stride = given.is_empty() ? 0 : 1;
  for (int axis = result.rank - 1; axis >= 0; --axis) {
    if ((axes >> axis & 1U) != 0) {
      result.items[axis].strides.of[Columns] = stride;
      stride *= result.items[axis].extent;
    }
  }
  return result;
}

/// Every column is contiguous.
template <int Columns, class Extents> layout<Columns> row_major(const Extents& extents) {
  layout<Columns> result;
  for (const auto extent : extents) {
    result.append({static_cast<index_t>(extent), {}});
  }
  result.require_valid();
  index_t stride = result.is_empty() ? 0 : 1;
  for (int axis = result.rank - 1; axis >= 0; --axis) {
    std::fill_n(result.items[axis].strides.of, Columns, stride);
    stride *= result.items[axis].extent;
  }
  return result;
}

} // namespace argand::detail
