// Joining operands into one tree and one shape.
#pragma once

#include <argand/view/boundary.hpp>
#include <argand/view/reindexed.hpp>

namespace argand::detail {

template <class Rule, class Inner> struct stored_in<reindexed_node<Rule, Inner>> : stored_in<Inner> {};

template <class Tree, class Shape, unsigned Origin>
const shaped<Tree, Shape, Origin>& as_shaped(const shaped<Tree, Shape, Origin>& given) {
  return given; // NOLINT(bugprone-return-const-ref-from-parameter): the operands outlive the call.
}
template <class Mdspan, enable_if_t<is_mdspan_v<Mdspan>, int> = 0> auto as_shaped(const Mdspan& array) {
  return detail::shaped_mdspan(array);
}
template <class Number, if_numbers<Number> = 0> auto as_shaped(const Number& value) {
  return detail::everywhere(constant(value));
}
template <class T> using shaped_t = std::decay_t<decltype(detail::as_shaped(declval<const T&>()))>;

/// A view, an mdspan or a range: any operand but a number.
template <class T> inline constexpr bool has_shape_v = has_v<shaped_t, T> && !is_number_v<T>;
template <class... T> using if_shaped = enable_if_t<(has_shape_v<T> && ...), int>;
template <class T> using if_shaped_numbers = enable_if_t<has_shape_v<T> && is_number_v<element_of<shaped_t<T>>>, int>;

template <class Shaped> inline constexpr int columns_v = Shaped::tree_type::columns;

/// The columns of all the operands side by side, in the shape of the first `Leading` of them broadcast together.
/// Ranges have the first one's length.
template <std::size_t Leading, class... Shaped> auto joint_shape(const Shaped&... operands) {
  if constexpr ((Shaped::is_range || ...)) {
    index_t n = -1;
    const auto take = [&](const auto& each) {
      if constexpr (std::decay_t<decltype(each)>::is_range) {
        n = n < 0 ? each.shape : n;
      }
    };
    (take(operands), ...);
    return n;
  } else {
    layout<(0 + ... + columns_v<Shaped>)> all;
    std::size_t seen = 0;
    int column = 0;
    const auto for_each_layout = [&](auto visit) {
      const auto with = [&](const auto& each) {
        if constexpr (columns_v<std::decay_t<decltype(each)>> != 0) {
          visit(each.shape, each.tree.columns);
        }
      };
      (with(operands), ...);
    };
    for_each_layout([&](const auto& shape, int /*columns*/) { seen++ < Leading ? all.cover(shape) : void(); });
    for_each_layout([&](const auto& shape, int columns) { all.place(std::exchange(column, column + columns), shape); });
    all.require_valid();
    return all;
  }
}

/// `function` of the operands, broadcast together. Only a zip can be written.
template <class Function, class... Shaped> auto applied_to(Function function, const Shaped&... operands) {
  constexpr unsigned origin = (Shaped::origin | ...) | (is_same_v<Function, make_tuple> ? 0U : read_only);
  using tree = applied_node<Function, typename Shaped::tree_type...>;
  if constexpr (tree::columns == 0) {
    return detail::everywhere(applied(function, operands.tree...));
  } else {
    using shape = decltype(joint_shape<sizeof...(Shaped)>(operands...));
    shaped<tree, shape, origin> result{applied(function, operands.tree...),
                                       joint_shape<sizeof...(Shaped)>(operands...)};
    if constexpr (tree::reindexes && (origin & read_only) == 0) {
      result.reindexed_may_repeat =
          ((operands.reindexed_may_repeat || operands.shape.size() != result.shape.size()) || ...);
    }
    return result;
  }
}

/// Whether two elements of a view may be one place in memory.
template <class Shaped> bool may_repeat(const Shaped& view) {
  bool repeats = view.reindexed_may_repeat;
  detail::for_each_leaf(view.tree, site_in(view.shape), [&](const auto& each, const auto& at) {
    if constexpr (!std::decay_t<decltype(at)>::is_range && !is_take_v<std::decay_t<decltype(each)>>) {
      repeats = repeats || (!at.is_index && !at.is_reindexed() && view.shape.may_repeat(at.column));
    }
  });
  return repeats;
}

template <class Shaped> void require_writable(const Shaped& out) {
  static_assert((Shaped::origin & read_only) == 0,
                "argand: the output is const, or is a view whose elements are not places in memory");
  if constexpr (!Shaped::is_range) {
    if (detail::may_repeat(out)) {
      refuse("the output of shape ", out.shape.shape(), " overlaps itself");
    }
  }
}

} // namespace argand::detail
