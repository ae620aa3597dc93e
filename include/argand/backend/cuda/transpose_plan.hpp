// The choice of tiles for a transpose, and of their order. No result depends on either.
#pragma once

#include <argand/backend/cuda/transpose_tiles.hpp>
#include <argand/scalar/floating.hpp>

#include <algorithm>
#include <utility>

namespace argand::detail::gpu {

/// A shape as the two lines that tiles are cut from, and the other dimensions.
template <int Operands, int Capacity> struct crossing {
  dimensions<Operands, Capacity> others;
  line<Operands> across;
  line<Operands> written;

  /// Makes a short side the inner dimension of a longer line, if it goes on along another.
  bool try_lengthen(line<Operands>& side) {
    constexpr index_t longest_inner = 32;
    const auto* const next =
        std::find_if(others.begin(), others.end(), [&](const auto& each) { return side.goes_on_along(each); });
    if (side.extent() > longest_inner || next == others.end()) {
      return false;
    }
    side = {others.remove(static_cast<int>(next - others.begin())), side.outer};
    return true;
  }
};

/// Takes the cheapest of a few tiles.
template <int Operands, int Capacity, int PerThread, class Sink> class transpose_planner {
  using sides = crossing<Operands, Capacity>;

public:
  /// `shape` is in the order of the output's memory, and an input runs along its dimension `read`.
  transpose_planner(const dimensions<Operands, Capacity>& shape, int read, const Sink& sink)
      : output_(address_of(sink.bytes)), is_small_(shape.size() <= 1 << 20) {
    sides plain{shape, {}, {}};
    plain.across.outer = plain.others.remove(read);
    plain.written.outer = plain.others.remove(0);
    for (int input = 1; input < Operands; ++input) {
      transposed_ |= plain.across.outer.is_faster(plain.written.outer, input) ? 1U << input : 0;
    }
    consider(plain);
    for (const auto side : {&sides::written, &sides::across}) {
      if (sides longer = plain; best_.cost > 0 && longer.try_lengthen(longer.*side)) {
        walks_badly_ = plain.written.extent() * plain.across.extent() > 8;
        consider(longer);
      }
    }
  }

  /// Half-empty tiles lose to a walk. Emptier ones still win where a short side would leave it with scraps of memory.
  [[nodiscard]] bool is_worthwhile() const { return (walks_badly_ ? 5 : 2) * best_.written * best_.read >= capacity; }

  [[nodiscard]] tiled_walk<Operands, Capacity> planned() const {
    return {{{chosen_.written, best_.written, chosen_.across}, {chosen_.across, best_.read, chosen_.written}},
            transposed_,
            index_space<Operands + 2, Capacity>(order_of_tiles())};
  }

private:
  static constexpr index_t capacity = index_t{transposing_threads} * PerThread;
  static constexpr int sector = 32;

  struct tile {
    index_t written;
    index_t read;
    float cost;
  };

  void consider(const sides& cut) {
    const auto& [others, across, written] = cut;
    auto starts =
        output_ | static_cast<std::uintptr_t>((across.outer.strides.of[0] | across.inner.strides.of[0]) * Sink::widest);
    for (const auto& each : others) {
      starts |= static_cast<std::uintptr_t>(each.strides.of[0] * Sink::widest);
    }
    const index_t beside_all = most_beside(across, written, smaller(written.extent(), index_t{32}));
    index_t tried = 0;
    for (const index_t most : std::initializer_list<index_t>{32, beside_all, transposing_threads, 16, 12, 8}) {
      const index_t limit = smaller(most, transposing_threads / written.inner.extent);
      const index_t read = limit < across.inner.extent ? tried : across.even_part(limit);
      if (std::exchange(tried, read) == read) {
        continue;
      }
      const index_t length = written.even_part(most_beside(written, across, read));
      if (is_small_ && 3 * length * read >= 2 * capacity) {
        return choose(cut, {length, read, 0});
      }
      const bool shares_sectors =
          starts % sector != 0 || (length < written.extent() && length * Sink::widest % sector != 0);
      choose(cut, {length, read, cost_of(cut, length, read, shares_sectors && !is_small_)});
    }
  }

  void choose(const sides& cut, const tile& candidate) {
    if (candidate.cost < best_.cost) {
      best_ = candidate;
      chosen_ = cut;
    }
  }

  /// Fitted to an H100, on random shapes that were each timed with a range of tiles. Short pieces of memory cost a
  /// little, stores that share sectors far more, and idle threads only once there are many.
  static float cost_of(const sides& cut, index_t written, index_t read, bool shares_sectors) {
    const auto mean_length = [](const line<Operands>& side, index_t length) {
      return static_cast<float>(side.extent()) / static_cast<float>(divide_up(side.extent(), length));
    };
    const float elements = mean_length(cut.written, written) * mean_length(cut.across, read);
    const auto pieces_per_sector = [&](const line<Operands>& side, index_t length, const line<Operands>& other) {
      const bool is_one_piece = length == side.extent() && side.goes_on_along(other.first());
      return sector / ((is_one_piece ? elements : mean_length(side, length)) * Sink::widest);
    };
    return (shares_sectors ? 14.0F : 1.0F) * pieces_per_sector(cut.written, written, cut.across) +
           pieces_per_sector(cut.across, read, cut.written) + larger(capacity / elements, 1.5F);
  }

  /// The longest part of `side` that the threads can cover both ways, beside `length` of the `other`.
  static index_t most_beside(const line<Operands>& side, const line<Operands>& other, index_t length) {
    const index_t rows = divide_up(length, PerThread * other.inner.extent) * other.inner.extent;
    return smaller(side.rows_beside(length) * PerThread, transposing_threads / rows);
  }

  [[nodiscard]] auto order_of_tiles() const {
    const auto& [others, across, written] = chosen_;
    dimensions<Operands + 2, Capacity> tiles;
    const auto add_side = [&](int position, const line<Operands>& side, index_t length, int which) {
      auto counted = side.outer.template widened<Operands + 2>();
      counted.strides.of[Operands + which] = side.inner.extent;
      tiles.insert(position, {divide_up(side.extent(), length), counted.strides.times(length / side.inner.extent)});
    };
    add_side(0, written, best_.written, 0);
    // Tiles that share sectors of the input must follow each other soon, or those are read twice.
    add_side(written.extent() > 8 * across.extent() ? 0 : tiles.rank, across, best_.read, 1);
    for (const auto& each : others) {
      // Tiles also share sectors along a dimension in which a line goes on. It comes early, unless it is long.
      const auto* const later = written.goes_on_along(each) || across.goes_on_along(each)
                                    ? std::find_if(tiles.begin(), tiles.end(),
                                                   [&](const auto& other) { return 8 * other.extent > each.extent; })
                                    : tiles.end();
      tiles.insert(static_cast<int>(later - tiles.begin()), each.template widened<Operands + 2>());
    }
    return tiles;
  }

  std::uintptr_t output_;
  bool is_small_; ///< The cache then hides shared sectors, and any well-filled tile saves the time to plan.
  unsigned transposed_ = 0;
  bool walks_badly_ = false;
  sides chosen_{};
  tile best_{0, 0, infinity<float>()};
};

} // namespace argand::detail::gpu
