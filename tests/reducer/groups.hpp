// The reference for reductions over several axes: which elements each result takes, by a plain loop over indices.
#pragma once

#include <view/random_chain.hpp>

namespace reducer = argand::reducer;

namespace test {

struct groups {
  index_list kept;                 ///< The shape, with extents of 1 at the reduced axes.
  std::vector<index_list> members; ///< For each result, its elements in row-major order.

  groups(const model& all, const std::vector<size_t>& axes) : kept(all.shape) {
    for (const size_t axis : axes) {
      kept[axis] = 1;
    }
    members.resize(static_cast<size_t>(product_of(kept)));
    index_list index(all.rank());
    for (const int64_t element : all.elements) {
      int64_t result = 0;
      for (size_t axis = 0; axis < all.rank(); ++axis) {
        result = result * kept[axis] + (kept[axis] == 1 ? 0 : index[axis]);
      }
      members[static_cast<size_t>(result)].push_back(element);
      step(index, all.shape);
    }
  }

  [[nodiscard]] int64_t size() const { return product_of(kept); }
};

/// Any of the axes, even none or all, in any order.
inline std::vector<size_t> some_axes(size_t rank, unsigned seed) {
  std::mt19937 engine(seed);
  std::vector<size_t> axes(rank);
  std::iota(axes.begin(), axes.end(), 0);
  std::shuffle(axes.begin(), axes.end(), engine);
  axes.resize(engine() % (rank + 1));
  return axes;
}

} // namespace test
