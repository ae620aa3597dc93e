// The reshaping that only changes a layout. Each follows NumPy.
#pragma once

#include <argand/view/axes.hpp>

namespace argand::detail {

/// One extent may be -1, which stands for what the others leave.
template <int Columns, class Extents>
layout<Columns> with_extents(const layout<Columns>& given, const Extents& extents) {
  layout<Columns> result;
  index_t* open = nullptr;
  for (const auto extent : extents) {
    result.append({static_cast<index_t>(extent), {}});
    if (index_t& last = result.items[result.rank - 1].extent; last == -1 && open == nullptr) {
      open = &last;
      last = 1;
    }
  }
  result.require_valid();
  const index_t known = result.size();
  if (open != nullptr) {
    *open = known > 0 && given.size() % known == 0 ? given.size() / known : -1;
  }
  if ((open != nullptr && *open < 0) || result.size() != given.size()) {
    refuse("the shape ", given.shape(), " cannot be reshaped to ", result.shape());
  }
  return result;
}

template <int Columns, class Extents> layout<Columns> reshaped(const layout<Columns>& given, const Extents& extents) {
  layout<Columns> result = with_extents(given, extents);
  result.start = given.start;
  // From the last axis on, each new one is cut from what is left of a run of old axes that follow each other in memory.
  dimension<Columns> run{1, {}};
  int next = given.rank - 1;
  for (int axis = result.rank - 1; axis >= 0 && !given.is_empty(); --axis) {
    auto& [extent, strides] = result.items[axis];
    for (; run.extent % extent != 0; --next) {
      const auto& older = given.items[next];
      if (run.extent == 1) {
        run = older;
      } else if (older.extent == 1 || run.strides.times(run.extent).equals(older.strides)) {
        run.extent *= older.extent;
      } else {
        refuse("strides cannot express the reshape of this view from ", given.shape(), " to ", result.shape(),
               "; copy it first");
      }
    }
    strides = run.strides;
    run = {run.extent / extent, strides.times(extent)};
  }
  return result;
}

template <int Columns> layout<Columns> permuted(const layout<Columns>& given, const axes& order) {
  if (order.size() != given.rank) {
    refuse("a permutation of the shape ", given.shape(), " needs ", given.rank, " axes, and got ", order.size());
  }
  layout<Columns> result;
  result.start = given.start;
  for (const index_t axis : order) {
    result.append(given.items[given.checked_axis(axis)]);
  }
  return result;
}

template <int Columns> layout<Columns> flipped(layout<Columns> result, const axes& which) {
  for (const index_t axis : which) {
    result.reverse(result.items[result.checked_axis(axis)]);
  }
  return result;
}

/// `count` elements of a dimension, `step` apart.
template <int Columns> dimension<Columns> every(const dimension<Columns>& along, index_t step, index_t count) {
  return {count, along.strides.times(count > 1 ? step : 1)};
}

template <int Columns>
layout<Columns> sliced(layout<Columns> result, index_t axis, index_t start, index_t stop, index_t step) {
  auto& along = result.items[result.checked_axis(axis)];
  if (step == 0) {
    refuse("the step of a slice is 0");
  }
  const auto bound = [&, least = index_t{step < 0 ? -1 : 0}](index_t index) {
    return std::clamp(index < 0 ? index + along.extent : index, least, along.extent + least);
  };
  const index_t distance = bound(stop) - bound(start);
  const index_t count = distance != 0 && (distance < 0) == (step < 0) ? divide_up(distance, step) : 0;
  result.start.add(count > 0 ? bound(start) : 0, along.strides);
  along = every(along, step, count);
  return result;
}

template <int Columns> layout<Columns> picked(layout<Columns> result, index_t axis, index_t index) {
  const index_t extent = result.items[result.checked_axis(axis)].extent;
  if (index < -extent || index >= extent) {
    refuse("index ", index, " is outside axis ", axis, " of the shape ", result.shape());
  }
  result.start.add(index < 0 ? index + extent : index, result.remove(static_cast<int>(axis)).strides);
  return result;
}

template <int Columns> layout<Columns> diagonal_of(layout<Columns> result, index_t first, index_t second) {
  if (result.checked_axis(first) == result.checked_axis(second)) {
    refuse("a diagonal needs two axes, and got axis ", first, " twice");
  }
  auto both = result.remove(static_cast<int>(larger(first, second)));
  const auto other = result.remove(static_cast<int>(smaller(first, second)));
  both.extent = smaller(both.extent, other.extent);
  both.strides.add(1, other.strides);
  result.append(both);
  return result;
}

template <int Columns> layout<Columns> windowed(layout<Columns> result, index_t axis, index_t length, index_t step) {
  auto& along = result.items[result.checked_axis(axis)];
  if (length < 0 || length > along.extent || step < 1) {
    refuse("axis ", axis, " of the shape ", result.shape(), " has no windows of length ", length, " and step ", step);
  }
  result.append({length, along.strides});
  along = every(along, step, (along.extent - length) / step + 1);
  result.require_valid();
  return result;
}

} // namespace argand::detail
