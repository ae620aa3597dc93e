// Putting a roll, a pad or a take on top of a view.
#pragma once

#include <argand/view/axes.hpp>
#include <argand/view/broadcast.hpp>

#include <numeric>

namespace argand::detail {

/// The view under a rule, whose own columns are still 0.
template <unsigned MoreOrigin = 0, class Shaped, class Rule> auto under(const Shaped& view, const Rule& rule) {
  using node = reindexed_node<Rule, typename Shaped::tree_type>;
  constexpr unsigned origin = Shaped::origin | MoreOrigin;
  shaped<node, layout<node::columns>, origin> result{{{}, view.tree, rule, {}},
                                                     view.shape.template widened<node::columns>(),
                                                     (origin & read_only) == 0 && detail::may_repeat(view)};
  for (int column = 0; column < columns_v<Shaped>; ++column) {
    // A common step tells interleaved arrays apart.
    index_t step = 0;
    for (const auto& each : view.shape) {
      step = std::gcd(step, each.extent > 1 ? each.strides.of[column] : 0);
    }
    const positions all = view.shape.reach(column);
    result.tree.before.of[column] = step > 1 ? positions{all.first, step, divide_up(all.count, step)} : all;
  }
  return result;
}

/// Element i of each axis moves to i + `shift_for(extent)`, and wraps around.
template <int MostAxes, class Shaped, class ShiftFor>
auto rolled(const Shaped& view, const axes& which, ShiftFor shift_for) {
  constexpr int counter = columns_v<Shaped>;
  auto result = under(view, roll_rule<counter, MostAxes>{});
  auto& rule = result.tree.rule;
  index_t lowest_bit = 1;
  for (const index_t axis : which) {
    const auto [extent, strides] = view.shape.items[view.shape.checked_axis(axis)];
    index_t shift = view.shape.is_empty() ? 0 : shift_for(extent) % extent;
    shift += shift < 0 ? extent : 0;
    if (shift > 0) {
      index_t half = 1;
      while (half < larger(shift, extent - shift)) {
        half = checked_product(half, 2);
      }
      const index_t top_bit = checked_product(half, lowest_bit);
      rule.wraps[rule.axes++] = {top_bit, strides.times(-extent)};
      jump<0>(result.shape.start, extent - shift, strides);
      result.shape.start.of[counter] += (half - shift) * lowest_bit;
      result.shape.items[axis].strides.of[counter] = std::exchange(lowest_bit, checked_product(top_bit, 2));
    }
  }
  return result;
}

template <class Shaped> auto padded(const Shaped& view, index_t axis, index_t before, index_t after) {
  const index_t extent = view.shape.items[view.shape.checked_axis(axis)].extent;
  if (before < 0 || after < 0) {
    refuse("a pad of ", before, " before and ", after, " after is negative");
  }
  auto result = under<read_only>(view, pad_rule{{}, static_cast<std::uint64_t>(extent)});
  auto& along = result.shape.items[axis];
  along.extent = checked_sum(checked_sum(before, extent), after);
  along.strides.of[columns_v<Shaped>] = 1;
  result.shape.require_valid();
  result.shape.start.add(-before, along.strides);
  return result;
}

template <class Shaped, class Indices>
auto taken(const Shaped& view, index_t axis, const Indices& indices, std::uint64_t* rejected) {
  constexpr int counter = columns_v<Shaped>;
  const auto& from = view.shape.items[view.shape.checked_axis(axis)];
  if (indices.shape.rank != 1) {
    refuse("the indices of a take have the shape ", indices.shape.shape(), ", and must have one axis");
  }
  const auto& chosen = indices.shape.items[0];
  const take_rule<counter, typename Indices::tree_type> rule{{},       indices.tree,        from,
                                                             rejected, indices.shape.start, chosen};
  auto result = under<Indices::origin & device_only>(view, rule);
  auto& along = result.shape.items[axis];
  along = from.template widened<decltype(result.tree)::columns>();
  along.extent = chosen.extent;
  along.strides.of[counter] = 1;
  std::copy_n(chosen.strides.of, columns_v<Indices>, along.strides.of + counter + 1);
  std::copy_n(indices.shape.start.of, columns_v<Indices>, result.shape.start.of + counter + 1);
  result.shape.require_valid();
  return result;
}

} // namespace argand::detail
