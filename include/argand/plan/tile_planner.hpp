// Choosing the tiles of a domain. The choice depends on extents, strides and types alone.
#pragma once

#include <argand/plan/columns.hpp>
#include <argand/plan/tiles.hpp>

#include <numeric>

namespace argand::detail {

template <int Columns> class tile_planner {
public:
  tile_planner(const domain<Columns>& whole, const column_uses<Columns>& uses) : whole_(whole), uses_(uses) {
    std::iota(along_.begin(), along_.end(), 0);
    across_ = along_;
    double most_bytes = 0;
    for (int column = 0; column < Columns; ++column) {
      if (uses.data()[column].bytes > 0 && runs_across(column)) {
        is_across_.data()[column] = true;
        if (const double bytes = bytes_read(whole, uses, column); bytes > most_bytes) {
          most_bytes = bytes;
          across_ = order_of(column);
        }
      }
    }
  }

  [[nodiscard]] bool has_input_across() const { return across_ != along_; }

  /// For tiles of up to `capacity` elements, whose arrays pass through shared memory if the kernel `stages`.
  tile_plan<Columns> planned(int capacity, bool stages) {
    cut(capacity);
    tile_plan<Columns> plan{};
    set_sides(plan);
    set_steps(plan);
    constexpr int unit = tile_tuning::swizzled_together;
    for (int column = 0; column < Columns; ++column) {
      const column_use& use = uses_.data()[column];
      plan.is_across[column] = is_across_.data()[column];
      plan.staged_at[column] = plan.buffer_bytes;
      if (stages && use.is_array && use.bytes <= tile_tuning::largest_staged) {
        plan.buffer_bytes += divide_up(plan.volume, unit) * unit * use.bytes;
      }
    }
    return plan;
  }

private:
  using order = std::array<int, most_rank>; ///< Of dimensions, the fastest first.

  [[nodiscard]] index_t extent(int d) const { return whole_.items[d].extent; }
  [[nodiscard]] index_t stride(int d, int column) const { return std::abs(whole_.items[d].strides.of[column]); }

  [[nodiscard]] order order_of(int column) const {
    order sorted = along_;
    const auto key = [&](int d) { return std::make_pair(static_cast<std::uint64_t>(stride(d, column) - 1), d); };
    std::sort(sorted.begin(), sorted.begin() + whole_.rank, [&](int a, int b) { return key(a) < key(b); });
    return sorted;
  }

  /// Whether going in the domain's order would leave the column's own order after only a few bytes.
  [[nodiscard]] bool runs_across(int column) const {
    index_t bytes = uses_.data()[column].bytes;
    for (int d = 0; d < whole_.rank && bytes < tile_tuning::shortest_run; ++d) {
      const auto is_faster = [&](const auto& later) { return later.is_faster(whole_.items[d], column); };
      if (std::any_of(whole_.begin() + d + 1, whole_.end(), is_faster)) {
        return true;
      }
      bytes *= stride(d, column) == 0 ? 1 : smaller(extent(d), index_t{tile_tuning::shortest_run});
    }
    return false;
  }

  /// How far the tile goes on in an order, and the dimension in which it stops, or -1.
  struct run {
    index_t length;
    int open;
  };
  [[nodiscard]] run run_in(const order& dims) const {
    index_t length = 1;
    for (int i = 0; i < whole_.rank; ++i) {
      const int d = dims.data()[i];
      length *= sides_[d];
      if (sides_[d] < extent(d)) {
        return {length, d};
      }
    }
    return {length, -1};
  }

  void resize(int d, index_t side) { volume_ = volume_ / std::exchange(sides_[d], side) * side; }

  /// Offsets within a tile have 32 bits.
  [[nodiscard]] bool has_near_offsets(int d, index_t side) const {
    constexpr index_t farthest = std::numeric_limits<int>::max();
    for (int column = 0; column < Columns; ++column) {
      index_t distance = 0;
      for (int other = 0; other < whole_.rank; ++other) {
        distance += ((other == d ? side : sides_[other]) - 1) * smaller(stride(other, column), farthest + 1);
      }
      if (distance > farthest) {
        return false;
      }
    }
    return true;
  }

  /// About doubles the run in an order, if there is room.
  bool grow(const order& dims, int capacity) {
    const int d = run_in(dims).open;
    if (d < 0) {
      return false;
    }
    index_t room = capacity / (volume_ / sides_[d]);
    if (d == 0 && room < extent(d)) {
      room = power_of_two_within(room); // A warp's stores then stay in one row.
    }
    const index_t side = extent(d) <= smaller(3 * sides_[d], room) ? extent(d) : smaller(2 * sides_[d], room);
    if (side <= sides_[d] || !has_near_offsets(d, side)) {
      return false;
    }
    resize(d, side);
    return true;
  }

  /// Makes the tiles along an order's edge about equal, and a whole number of sectors where they can be.
  void even_out(const order& dims) {
    if (const int d = run_in(dims).open; d >= 0) {
      const index_t even = divide_up(extent(d), divide_up(extent(d), sides_[d]));
      resize(d, smaller(sides_[d], divide_up(even, index_t{4}) * 4));
    }
  }

  void cut(int capacity) {
    std::fill_n(sides_, whole_.rank, 1);
    volume_ = 1;
    for (bool grew = true; grew;) {
      const bool along_first = run_in(along_).length <= tile_tuning::longer_along * run_in(across_).length;
      grew = grow(along_first ? along_ : across_, capacity) || grow(along_first ? across_ : along_, capacity);
    }
    for (const order* dims : {&across_, &along_, &across_}) {
      while (grow(*dims, capacity)) {
      }
      even_out(*dims);
    }
  }

  void set_sides(tile_plan<Columns>& plan) const {
    plan.volume = static_cast<int>(volume_);
    const auto narrow = [](index_t small) { return static_cast<std::uint16_t>(small); };
    std::uint8_t side_of[most_rank]{};
    for (int d = 0; d < whole_.rank; ++d) {
      if (sides_[d] > 1) {
        side_of[d] = static_cast<std::uint8_t>(plan.side_count++);
        auto& side = plan.sides[side_of[d]];
        side = {UINT32_MAX / static_cast<unsigned>(sides_[d]) + 1, narrow(sides_[d]),
                narrow((extent(d) - 1) % sides_[d] + 1),           0,
                narrow(d == run_in(along_).open ? 0 : 1),          {}};
        std::transform(whole_.items[d].strides.of, whole_.items[d].strides.of + Columns, side.strides,
                       [](index_t each) { return static_cast<int>(each); });
      }
    }
    index_t place = 1;
    for (int i = 0, listed = 0; i < whole_.rank; ++i) {
      if (const int d = across_.data()[i]; sides_[d] > 1) {
        plan.across[listed++] = side_of[d];
        plan.sides[side_of[d]].place = narrow(std::exchange(place, place * sides_[d]));
      }
    }
  }

  /// Tiles go on in whichever order then has the shorter run, so that those in flight are neighbours in both.
  void set_steps(tile_plan<Columns>& plan) {
    plan.start = whole_.start;
    plan.edge_steps[0] = plan.edge_steps[1] = -1;
    index_t tiles = 1;
    const int first_edge = run_in(along_).open;
    for (run a = run_in(along_); a.open >= 0; a = run_in(along_)) {
      const run b = run_in(across_);
      const auto length_after = [&](const run& each) { return each.length / sides_[each.open] * extent(each.open); };
      const int d = length_after(a) / tile_tuning::steps_along_first <= length_after(b) ? a.open : b.open;
      const index_t count = divide_up(extent(d), sides_[d]);
      tiles *= count;
      if (tiles > index_t{1} << plan.most_steps) {
        refuse("the work needs more than 2^", +plan.most_steps, " tiles of ", volume_, " elements");
      }
      if (sides_[d] > 1) {
        plan.edge_steps[d == first_edge ? 0 : 1] = plan.step_count;
      }
      plan.steps[plan.step_count++] = {static_cast<unsigned>(count), static_cast<unsigned>(tiles / count),
                                       whole_.items[d].strides.times(sides_[d])};
      sides_[d] = extent(d);
    }
    plan.tiles = static_cast<unsigned>(tiles);
  }

  const domain<Columns>& whole_;
  const column_uses<Columns>& uses_;
  order along_{};
  order across_{};
  std::array<bool, std::size_t{Columns}> is_across_{};
  index_t sides_[most_rank]{};
  index_t volume_ = 1;
};

} // namespace argand::detail
