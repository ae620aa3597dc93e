// One line of a tree's elements, to be read or written as a range. The checks come before it is made.
#pragma once

#include <argand/view/applied.hpp>

namespace argand::detail {

/// The first `held` of `Count` elements of a range, which lie `step` apart.
template <class Side, int Count> struct spaced_slots {
  using side = Side;
  static constexpr int count = Count;
  index_t first;
  int step = 1;
  int held = 1;

  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return k < held; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return first + index_t{k} * step; }
};

template <class Tree, int Columns = Tree::columns> struct as_range : facts<0, Tree::widest> {
  Tree tree;
  offsets<Columns> start;
  dimension<Columns> along;

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    return tree.fetch(placed(slots));
  }
  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots, class Values>
  ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    tree.store(placed(slots), values);
  }
  template <class... Unused> static void visit_leaves(const Unused&... /*checked already*/) {}

  ARGAND_CALLS_EITHER_SIDE
  template <class Side> [[nodiscard]] ARGAND_INLINE auto get(index_t i) const {
    return fetch(spaced_slots<Side, 1>{i})(0);
  }
  ARGAND_CALLS_EITHER_SIDE
  template <class Side, class T> ARGAND_INLINE void put(index_t i, const T& value) const {
    store(spaced_slots<Side, 1>{i}, repeated<T>{value});
  }

  /// The line that starts elsewhere.
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE as_range at(const offsets<Columns>& other) const { return {{}, tree, other, along}; }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE as_range from(index_t first) const {
    offsets<Columns> later = start;
    later.add(first, along.strides);
    return at(later);
  }

private:
  template <class Side, int Count>
  [[nodiscard]] ARGAND_INLINE auto placed(const spaced_slots<Side, Count>& slots) const {
    typename Side::template line_slots<Columns, Count> line{{start, {}, slots.held}};
    line.start.add(slots.first, along.strides);
    line.step.add(slots.step, along.strides);
    return line;
  }

  template <class Slots> [[nodiscard]] ARGAND_INLINE auto placed(const Slots& slots) const {
    loose_slots<typename Slots::side, Columns, Slots::count> strided{};
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      strided.at[k] = start;
      strided.at[k].add(slots.index(k), along.strides);
      strided.held |= static_cast<unsigned>(slots.holds(k)) << k;
    }
    return strided;
  }
};

template <class Tree, int Columns> struct value_of<as_range<Tree, Columns>> : value_of<Tree> {};

/// Of a shape with one dimension.
template <class Tree, int Columns> as_range<Tree, Columns> line_of(const Tree& tree, const dimensions<Columns>& shape) {
  return {{}, tree, shape.start, shape.items[0]};
}
template <class Tree> as_range<Tree> line_of(const Tree& tree, index_t length) {
  as_range<Tree> line{{}, tree, {}, {length, {}}};
  std::fill_n(line.along.strides.of, Tree::columns, 1);
  return line;
}

} // namespace argand::detail
