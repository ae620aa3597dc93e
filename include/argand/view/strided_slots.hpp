// Slots that have a position of their own in each column.
#pragma once

#include <argand/view/layout.hpp>

namespace argand::detail {

/// The first `held` of `Count` elements along one dimension. A back end adds `load` and `store`.
template <int Columns, int Count> struct slots_in_line {
  static constexpr int columns = Columns;
  static constexpr int count = Count;
  offsets<Columns> start;
  offsets<Columns> step;
  int held;

  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return k < held; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return position<Columns - 1>(k); }
  template <int Column> [[nodiscard]] ARGAND_INLINE index_t position(int k) const {
    return start.of[Column] + k * step.of[Column];
  }
  [[nodiscard]] ARGAND_INLINE offsets<Columns> positions_of(int k) const {
    offsets<Columns> result = start;
    result.add(k, step);
    return result;
  }
};

/// Any elements. The `Loader` is a back end's side, or something that loads through shared memory.
template <class Loader, int Columns, int Count> struct loose_slots {
  using side = typename Loader::side;
  static constexpr int columns = Columns;
  static constexpr int count = Count;
  static constexpr bool are_loose = true;
  Loader loader;
  offsets<Columns> at[Count];
  unsigned held; ///< A bit for each slot.

  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return (held >> k & 1U) != 0; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return position<Columns - 1>(k); }
  ARGAND_INLINE void drop_if(bool condition, int k) { held &= ~(static_cast<unsigned>(condition) << k); }
  template <int Column> [[nodiscard]] ARGAND_INLINE index_t position(int k) const { return at[k].of[Column]; }
  [[nodiscard]] ARGAND_INLINE offsets<Columns> positions_of(int k) const { return at[k]; }

  ARGAND_CALLS_EITHER_SIDE
  template <class T, int Column> ARGAND_INLINE batch<T, Count> load(const char* bytes) const {
    return loader.template gather<T, Column>(*this, bytes);
  }
  ARGAND_CALLS_EITHER_SIDE
  template <int Column, class T> ARGAND_INLINE void store(char* bytes, const batch<T, Count>& values) const {
    side::template scatter<Column>(*this, bytes, values);
  }
};

/// The same elements, straight from memory.
template <class Slots> ARGAND_INLINE auto plainly_loose(const Slots& slots) {
  loose_slots<typename Slots::side, Slots::columns, Slots::count> result{};
  ARGAND_UNROLL
  for (int k = 0; k < Slots::count; ++k) {
    result.at[k] = slots.positions_of(k);
    result.held |= static_cast<unsigned>(slots.holds(k)) << k;
  }
  return result;
}

/// The same elements in slots whose positions can be changed.
template <class Slots> ARGAND_INLINE auto loosened(const Slots& slots) { return plainly_loose(slots); }
template <class Loader, int Columns, int Count>
ARGAND_INLINE auto loosened(const loose_slots<Loader, Columns, Count>& slots) {
  return slots;
}

} // namespace argand::detail
