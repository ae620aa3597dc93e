// What planners need to know of the leaves behind a domain's columns.
#pragma once

#include <argand/plan/domain.hpp>
#include <argand/view/read_first.hpp>

#include <array>

namespace argand::detail {

struct column_use {
  int bytes = 0; ///< Of an element that is read. It is 0 for an output, a counter or an index.
  bool is_array = false;
  const char* plain = nullptr; ///< The array, if strides alone say where its elements are.
};

template <int Columns> using column_uses = std::array<column_use, std::size_t{Columns}>;

template <int Columns, class Source>
column_uses<Columns> uses_in(const dimensions<Columns>& all, const Source& source) {
  column_uses<Columns> uses{};
  detail::for_each_leaf(source, site_in(all), [&](const auto& each, const auto& at) {
    using leaf_t = std::decay_t<decltype(each)>;
    if constexpr (has_memory_v<leaf_t> && !std::decay_t<decltype(at)>::is_range) {
      column_use& use = uses.data()[at.column];
      use.bytes = at.is_index ? 0 : leaf_t::widest;
      if constexpr (is_array_leaf_v<leaf_t>) {
        use.is_array = !at.is_index;
        use.plain = at.is_index || at.is_reindexed() ? nullptr : each.bytes;
      }
    }
  });
  return uses;
}

/// The bytes that a column reads, without its repeats.
template <int Columns> double bytes_read(const dimensions<Columns>& all, const column_uses<Columns>& uses, int column) {
  double bytes = uses.data()[column].bytes;
  for (const auto& each : all) {
    bytes *= each.strides.of[column] == 0 ? 1 : static_cast<double>(each.extent);
  }
  return bytes;
}

/// Of the columns from `first` on, the one that reads the most.
template <int Columns> int heaviest(const dimensions<Columns>& all, const column_uses<Columns>& uses, int first = 0) {
  int found = first;
  for (int column = first + 1; column < Columns; ++column) {
    found = bytes_read(all, uses, column) > bytes_read(all, uses, found) ? column : found;
  }
  return found;
}

} // namespace argand::detail
