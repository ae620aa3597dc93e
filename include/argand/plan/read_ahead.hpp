// Which bytes each block asks the L2 cache for on behalf of a later block. That keeps memory busy while blocks compute,
// merge or wait. It is for a grid whose blocks go through their arrays in order, in equal shares.
#pragma once

#include <argand/plan/columns.hpp>

namespace argand::detail {

/// An input of up to this size may be in the L2 cache already.
inline constexpr index_t cached_bytes = index_t{40} << 20;

struct read_ahead {
  static constexpr unsigned fraction_bits = 16;
  static constexpr int most_arrays = 3;
  static constexpr index_t most_out_of_order = 256 << 10; ///< Bytes, within which blocks may take any order.

  struct array {
    const char* first;
    unsigned element_bytes; ///< 0 past the last array.
  };
  array arrays[most_arrays]{};
  std::uint64_t share = 0; ///< Elements for each block, with a fraction.
  unsigned distance = 0;   ///< In blocks.
  unsigned end = 0;        ///< The blocks before this one ask.

  /// In bytes. Beyond either, lines would be evicted before their use.
  struct limits {
    index_t ahead;
    index_t share;
  };

  void add(const char* first, index_t element_bytes) {
    if (auto* unused = std::find_if(arrays, arrays + most_arrays, [](array each) { return each.element_bytes == 0; });
        unused != arrays + most_arrays) {
      *unused = {first, static_cast<unsigned>(element_bytes)};
    }
  }

  /// Shares out the first `elements` of each array that was added.
  [[nodiscard]] read_ahead among(index_t blocks, index_t elements, limits most) const {
    index_t bytes = 0;
    std::for_each(arrays, arrays + most_arrays, [&](array each) { bytes += elements * each.element_bytes; });
    if (bytes < cached_bytes || bytes > blocks * most.share) {
      return {};
    }
    read_ahead result = *this;
    result.share = static_cast<std::uint64_t>((elements << fraction_bits) / blocks);
    result.distance = static_cast<unsigned>(most.ahead / divide_up(bytes, blocks));
    result.end = static_cast<unsigned>(blocks - 2) - result.distance;
    return result;
  }

  /// For the `leading` column if it goes forward with few gaps, and for the others with its strides.
  template <int Columns>
  static read_ahead along(const dimensions<Columns>& all, const column_uses<Columns>& uses, int leading, index_t blocks,
                          limits most) {
    const positions reach = all.reach(leading);
    const index_t elements = all.size();
    if (reach.first != all.start.of[leading] || reach.count < elements || reach.count > elements + elements / 8) {
      return {};
    }
    read_ahead result;
    for (int column = 0; column < Columns; ++column) {
      const column_use& use = uses.data()[column];
      const auto is_alike = [&](const auto& each) { return each.strides.of[column] == each.strides.of[leading]; };
      if (use.plain != nullptr && std::all_of(all.begin(), all.end(), is_alike)) {
        result.add(use.plain + all.start.of[column] * use.bytes, use.bytes);
      }
    }
    return result.among(blocks, reach.count, most);
  }
};

} // namespace argand::detail
