// Walking strided arrays on the host, and the map over them.
#pragma once

#include <argand/backend/host/slots.hpp>
#include <argand/backend/host/threads.hpp>
#include <argand/plan/domain.hpp>
#include <argand/reducer/pairwise.hpp>

#include <utility>

namespace argand::detail::host {

/// `Adjacent` says that every input's step is 1.
template <int Columns, int Count, bool Whole, bool Adjacent> struct strided_slots : slots_in_line<Columns, Count> {
  using side = host_side;
  static constexpr bool is_whole = Whole;
  static constexpr bool is_adjacent = Adjacent;

  template <class T, int Column> elements<T> load(const char* bytes) const {
    constexpr index_t size = sizeof(T);
    const char* const first = bytes + this->start.of[Column] * size;
    const index_t apart = Adjacent ? 1 : this->step.of[Column];
    if (Whole && apart == 1) {
      prefetch_beyond<Count * sizeof(T)>(first);
    }
    return {first, apart * size};
  }
  template <int Column, class T> void store(char* bytes, const batch<T, 1>& value) const {
    store_element(bytes + this->start.of[Column] * index_t{sizeof(T)}, value(0));
  }
};

template <int Columns> strided_slots<Columns, 1> slot_at(const offsets<Columns>& place) { return {{place, {}, 1}}; }

/// A domain's elements in order, as rows along its first dimension.
template <int Columns> struct rows {
  dimension<Columns> along;
  index_space<Columns> starts;

  /// Calls `visit` with the slots of each batch of the elements [begin, end).
  template <class Visit> void for_each_batch(index_t begin, index_t end, Visit visit) const {
    for (index_t row = begin / larger(along.extent, index_t{1}); row * along.extent < end; ++row) {
      const index_t before = row * along.extent;
      const offsets<Columns> start = starts.at(row);
      const auto strided = [&](const auto& part) __attribute__((always_inline)) {
        using part_t = std::decay_t<decltype(part)>;
        strided_slots<Columns, part_t::count, part_t::is_whole> mine{{start, along.strides, part.held}};
        mine.start.add(part.first, along.strides);
        visit(mine);
      };
      host::for_each_batch<largest_batch>(larger(begin, before) - before, smaller(end - before, along.extent), strided);
    }
  }
};

struct one_row {
  template <class Visit>
  __attribute__((always_inline)) void for_each_batch(index_t begin, index_t end, Visit visit) const {
    host::for_each_batch<largest_batch>(begin, end, visit);
  }
};

inline one_row rows_of(index_t /*length*/) { return {}; }
template <int Columns> rows<Columns> rows_of(domain<Columns> whole) {
  const auto along = whole.remove(0);
  return {along, index_space<Columns>(whole)};
}

/// Rows of places: `along` each, and `across` from one to the next.
template <int Columns> struct tile {
  offsets<Columns> start;
  dimension<Columns> along;
  dimension<Columns> across;
};

/// A shape cut into tiles. Two of its dimensions make a sheet, and the tiles of a sheet lie side by side.
template <int Columns> class tiling {
public:
  /// If it `may_turn`, rows avoid a short first dimension, and neighbouring rows share a transposed input's cache
  /// lines.
  tiling(domain<Columns> shape, index_t longest_row, bool may_turn)
      : tiling(shape, may_turn ? shape.fastest_across() : 0, longest_row, may_turn) {}

  [[nodiscard]] index_t rows() const { return sheets_.size * tiles_in_sheet_ * across_.extent; }
  [[nodiscard]] index_t row_length() const { return row_length_; }

  /// Calls `visit` with the tiles that the rows [begin, end) make.
  template <class Visit> void for_each(index_t begin, index_t end, const Visit& visit) const {
    index_t sheet = 0;
    index_t column = 0;
    index_t row = 0;
    if (begin > 0) {
      row = begin % across_.extent;
      column = begin / across_.extent % tiles_in_sheet_ * row_length_;
      sheet = begin / across_.extent / tiles_in_sheet_;
    }
    for (; begin < end; row = 0) {
      tile<Columns> next{sheets_.at(sheet),
                         {smaller(row_length_, along_.extent - column), along_.strides},
                         {smaller(end - begin, across_.extent - row), across_.strides}};
      next.start.add(column, along_.strides);
      next.start.add(row, across_.strides);
      visit(next);
      begin += next.across.extent;
      column = column + row_length_ < along_.extent ? column + row_length_ : 0;
      sheet += column == 0 ? 1 : 0;
    }
  }

private:
  tiling(domain<Columns>& shape, int transposed, index_t longest_row, bool may_turn)
      : along_(shape.remove(0)), across_(shape.remove(transposed > 0 ? transposed - 1 : 0)), sheets_(shape) {
    constexpr index_t shortest_row = 8;
    constexpr index_t cached_row = 64; // Its cache lines are still there when the next row needs them.
    const bool turns = may_turn && along_.extent < smaller(across_.extent, shortest_row);
    if (turns) {
      std::swap(along_, across_);
    }
    const index_t limit = turns || transposed > 0 ? cached_row : longest_row;
    row_length_ = along_.extent;
    if (row_length_ > limit) {
      row_length_ = divide_up(along_.extent, divide_up(along_.extent, limit)); // Equal tiles share evenly.
      tiles_in_sheet_ = divide_up(along_.extent, row_length_);
    }
  }

  dimension<Columns> along_;
  dimension<Columns> across_;
  index_space<Columns> sheets_;
  index_t row_length_;
  index_t tiles_in_sheet_ = 1;
};

/// Calls `visit` with tiles that cover a shape, about `least_part` places or more to a thread, for work on `elements`
/// in all.
template <class Policy, int Columns, class Visit>
void for_each_tile(Policy& policy, const domain<Columns>& shape, index_t least_part, index_t elements, bool may_turn,
                   const Visit& visit) {
  const tiling<Columns> tiles(shape, part_length<Policy>(shape.size(), least_part), may_turn);
  for_each_part(policy, tiles.rows(), divide_up(least_part, tiles.row_length()), elements,
                [tiles, visit](index_t begin, index_t end) { tiles.for_each(begin, end, visit); });
}

/// The loops work on copies, which stores cannot alias.
template <int Columns, class Source, class Sink>
void map_tile(const tile<Columns>& given_places, const Source& given_source, const Sink& given_sink) {
  auto [start, along, across] = given_places;
  const Source source = given_source;
  const Sink sink = given_sink;
  for (index_t row = 0; row < across.extent; ++row, start.add(1, across.strides)) {
    auto slot = slot_at(start);
    for (index_t k = 0; k < along.extent; ++k, slot.start.add(1, along.strides)) {
      sink.store(slot, source.fetch(slot));
    }
  }
}

template <class Policy, int Columns, class Source, class Sink>
void map(Policy& policy, const domain<Columns>& shape, const Source& source, const Sink& sink) {
  host::for_each_tile(policy, shape, least_map_part, shape.size(), true,
                      [source, sink](const tile<Columns>& places) { host::map_tile(places, source, sink); });
}

} // namespace argand::detail::host
