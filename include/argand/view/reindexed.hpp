// Roll, pad and take: nodes that change an element's positions on their way to the leaves.
//
// A rule adds a column that counts along its axis. Later reshaping treats it like any other, so the rule always knows
// where an element stood when the rule was made. `apply<Inner, Own>(slots)` gets the first column of the tree beneath,
// and the first of its own.
#pragma once

#include <argand/view/leaves.hpp>
#include <argand/view/strided_slots.hpp>

namespace argand::detail {

template <int First, int Columns, int Some>
ARGAND_INLINE void jump(offsets<Columns>& at, index_t times, const offsets<Some>& step) {
  ARGAND_UNROLL
  for (int column = 0; column < Some; ++column) {
    at.of[First + column] += times * step.of[column];
  }
}

/// Rolls several axes with one counter, which has a field of bits for each. A field is biased so that its top bit is
/// set from the element on at which the axis wraps around.
template <int Columns, int MostAxes> struct roll_rule : facts<1, 1> {
  static constexpr bool leaves_gaps = false;
  struct wrap {
    index_t bit;
    offsets<Columns> back;
  };
  index_t axes = 0;
  wrap wraps[MostAxes]{};

  template <int Inner, int Own, class Slots> ARGAND_INLINE void apply(Slots& slots) const {
    ARGAND_ROLLED
    for (int axis = 0; axis < (MostAxes == 1 ? 1 : static_cast<int>(axes)); ++axis) {
      const wrap each = wraps[axis];
      ARGAND_UNROLL
      for (int k = 0; k < Slots::count; ++k) {
        if ((slots.at[k].of[Own] & each.bit) != 0) {
          jump<Inner>(slots.at[k], 1, each.back);
        }
      }
    }
  }
  template <class... Unused> static void visit_leaves(const Unused&... /*none*/) {}
};

/// The counter is the index in the array before it was padded.
struct pad_rule : facts<1, 1> {
  static constexpr bool leaves_gaps = true;
  std::uint64_t extent;

  template <int Inner, int Own, class Slots> ARGAND_INLINE void apply(Slots& slots) const {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      slots.drop_if(static_cast<std::uint64_t>(slots.at[k].of[Own]) >= extent, k);
    }
  }
  template <class... Unused> static void visit_leaves(const Unused&... /*none*/) {}
};

/// The positions arrive as if index i were i, so planners see the strides of the array that is taken from. The
/// indices' columns follow the counter.
template <int Columns, class Indices> struct take_rule : facts_of<Indices> {
  static constexpr int columns = 1 + Indices::columns;
  static constexpr bool leaves_gaps = true;
  Indices indices;
  dimension<Columns> axis;
  std::uint64_t* rejected; ///< Null if an index out of range is an error.
  // For the host, which tests the indices by themselves.
  offsets<Indices::columns> first_index;
  dimension<Indices::columns> along_indices;

  ARGAND_CALLS_EITHER_SIDE
  template <int Inner, int Own, class Slots> ARGAND_INLINE void apply(Slots& slots) const {
    const auto plain = plainly_loose(slots);
    const auto chosen = evaluate<std::uint64_t>(plain, indices.template fetch<Own + 1>(plain));
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (plain.holds(k)) {
        const bool is_outside = chosen(k) >= static_cast<std::uint64_t>(axis.extent);
        slots.drop_if(is_outside, k);
        if (!is_outside) {
          jump<Inner>(slots.at[k], static_cast<index_t>(chosen(k)) - slots.at[k].of[Own], axis.strides);
        }
      }
    }
    if (rejected != nullptr && slots.held != plain.held) {
      slots.loader.count(rejected, slots.held ^ plain.held);
    }
  }

  /// It also visits the rule itself, for the checks of its indices.
  template <class Rule, class Site, class Visit> static void visit_leaves(Rule& self, const Site& at, Visit& visit) {
    Site of_indices = at.after(1);
    of_indices.is_index = true;
    detail::for_each_leaf(self.indices, of_indices, visit);
    visit(self, at);
  }
};

template <class Leaf> inline constexpr bool is_take_v = false;
template <int Columns, class Indices> inline constexpr bool is_take_v<take_rule<Columns, Indices>> = true;

template <class Values> struct zero_in_gaps {
  Values values;
  unsigned held;

  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE value_in_t<Values> operator()(int k) const {
    return (held >> k & 1U) != 0 ? values(k) : value_in_t<Values>{};
  }
};

template <int Columns> struct reaches {
  positions of[Columns];
};

template <class Rule, class Inner> struct reindexed_node : facts_of<Inner, Rule> {
  static constexpr int widest = Inner::widest;
  static constexpr int arrays = Inner::arrays;
  static constexpr bool reindexes = true;
  static constexpr bool hides_memory = true;
  Inner inner;
  Rule rule;
  reaches<Inner::columns> before; ///< What each column reached before the rule, for the host's checks.

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    const auto moved = moved_slots<Column>(slots);
    if constexpr (Rule::leaves_gaps) {
      return zero_in_gaps<decltype(inner.template fetch<Column>(moved))>{inner.template fetch<Column>(moved),
                                                                         moved.held};
    } else {
      return inner.template fetch<Column>(moved);
    }
  }

  template <int Column = 0, class Slots, class Values>
  ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    inner.template store<Column>(moved_slots<Column>(slots), values);
  }

  template <class Node, class Site, class Visit> static void visit_leaves(Node& self, const Site& at, Visit& visit) {
    Site beneath = at;
    if (!at.is_reindexed()) {
      beneath.outermost_rule = bytes_of(self);
      beneath.its_type = &type_tag;
      beneath.first_ruled_column = at.column;
      beneath.ruled_columns = Node::columns;
    }
    beneath.inner_reach = self.before.of;
    detail::for_each_leaf(self.inner, beneath, visit);
    detail::for_each_leaf(self.rule, at.after(Inner::columns), visit);
  }

private:
  static constexpr char type_tag = 0;

  template <int Column, class Slots> ARGAND_INLINE auto moved_slots(const Slots& slots) const {
    auto moved = loosened(slots);
    rule.template apply<Column, Column + Inner::columns>(moved);
    return moved;
  }
};

template <class Rule, class Inner> struct value_of<reindexed_node<Rule, Inner>> : value_of<Inner> {};

} // namespace argand::detail
