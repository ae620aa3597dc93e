// Sources, sinks and slots for strided arrays. Operand 0 is the output, and the inputs follow.
#pragma once

#include <argand/source/sinks.hpp>
#include <argand/tensor/dimensions.hpp>

namespace argand::detail {

/// Up to `Count` elements along one dimension. A back end adds `gather` and `scatter`.
template <int Operands, int Count> struct strided_places {
  static constexpr int operands = Operands;
  static constexpr int count = Count;
  offsets<Operands> start;
  offsets<Operands> step;
  int held;
  index_t first_index = 0; ///< Along the dimension.
  int index_step = 1;

  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return k < held; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return first_index + index_t{k} * index_step; }
};

/// `span` is the number of elements from the first to the last, gaps included.
template <class T, int Operand> struct strided_source {
  using value_type = T;
  static constexpr int widest = sizeof(T);
  const char* bytes;
  index_t span;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    return slots.template gather<T, Operand>(bytes);
  }
  template <class Visit> void for_each_buffer(index_t /*n*/, Visit visit) const {
    if (span > 0) {
      visit(buffer::of<T>(bytes, span));
    }
  }
};

template <class T> struct strided_sink {
  using value_type = T;
  static constexpr int widest = sizeof(T);
  char* bytes;
  index_t span;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values> ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    slots.scatter(bytes, evaluate<T>(slots, values));
  }
  template <class Visit> void for_each_buffer(index_t /*n*/, Visit visit) const { visit(buffer::of<T>(bytes, span)); }
};

/// A reduction along `axis`, with one result for each place in `kept`. `leading` is the input whose memory order the
/// dimensions are in.
template <int Operands, int Capacity> struct segments {
  dimensions<Operands, Capacity> kept;
  dimension<Operands> axis;
  int leading;

  /// How many neighbouring results lie closer together in the leading input than two elements of the axis do.
  [[nodiscard]] index_t interleaved() const {
    const auto is_inner = [&](const auto& each) { return each.is_faster(axis, leading); };
    return kept.size(static_cast<int>(std::count_if(kept.begin(), kept.end(), is_inner)));
  }
};

template <int Operands, int Capacity>
segments<Operands, Capacity> segments_of(const dimensions<Operands, Capacity>& kept, const dimension<Operands>& axis,
                                         int leading) {
  return {kept, axis, leading};
}

} // namespace argand::detail
