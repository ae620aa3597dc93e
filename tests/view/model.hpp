// The reference for views: arrays that hold every element, reshaped by plain loops over indices.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

namespace test {

using index_list = std::vector<std::int64_t>;

inline std::int64_t product_of(const index_list& extents) {
  return std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies<>{});
}

/// To the next index in row-major order.
inline void step(index_list& index, const index_list& shape) {
  for (std::size_t axis = index.size(); axis-- > 0; index[axis] = 0) {
    if (++index[axis] < shape[axis]) {
      return;
    }
  }
}

/// Each element is its place in the array that the chain began with, or `gap`.
struct model {
  static constexpr std::int64_t gap = -1;
  index_list shape;
  index_list elements;

  static model counting(const index_list& shape) {
    model made{shape, index_list(static_cast<std::size_t>(product_of(shape)))};
    std::iota(made.elements.begin(), made.elements.end(), 0);
    return made;
  }

  [[nodiscard]] std::size_t rank() const { return shape.size(); }

  /// `origin` turns an index of the result into one of this array. An index outside it gives a gap.
  template <class Origin> [[nodiscard]] model gathered(const index_list& new_shape, Origin origin) const {
    model made = counting(new_shape);
    index_list next(new_shape.size());
    index_list index;
    for (std::int64_t& element : made.elements) {
      index = next;
      origin(index);
      std::int64_t place = 0;
      bool is_inside = true;
      for (std::size_t axis = 0; axis < rank(); ++axis) {
        is_inside = is_inside && index[axis] >= 0 && index[axis] < shape[axis];
        place = place * shape[axis] + index[axis];
      }
      element = is_inside ? elements[static_cast<std::size_t>(place)] : gap;
      step(next, new_shape);
    }
    return made;
  }

  /// Index i of the axis comes from `origin(i)`.
  template <class Origin> [[nodiscard]] model along(std::size_t axis, std::int64_t extent, Origin origin) const {
    index_list new_shape = shape;
    new_shape[axis] = extent;
    return gathered(new_shape, [&](index_list& index) { index[axis] = origin(index[axis]); });
  }

  [[nodiscard]] model rolled(std::size_t axis, std::int64_t shift) const {
    const std::int64_t n = shape[axis];
    return along(axis, n, [&](std::int64_t i) { return ((i - shift) % n + n) % n; });
  }

  [[nodiscard]] model permuted(const std::vector<std::size_t>& order) const {
    index_list new_shape;
    new_shape.reserve(rank());
    for (const std::size_t axis : order) {
      new_shape.push_back(shape[axis]);
    }
    index_list old(rank());
    return gathered(new_shape, [&](index_list& index) {
      for (std::size_t axis = 0; axis < rank(); ++axis) {
        old[order[axis]] = index[axis];
      }
      index = old;
    });
  }
};

} // namespace test
