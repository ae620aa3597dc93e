// Slots on the host for a range.
#pragma once

#include <argand/backend/host/side.hpp>

namespace argand::detail::host {

/// A batch's accesses come out of order, which a processor's own prefetching follows badly. A prefetch cannot fault.
template <int Bytes> __attribute__((always_inline)) inline void prefetch_beyond(const char* start) {
  constexpr int line = 64;
  constexpr int ahead = 2048;
  for (int offset = 0; offset + line <= Bytes; offset += line) {
    // As an integer, since it may lie past the array.
    const std::uintptr_t address = address_of(start) + static_cast<unsigned>(ahead + offset);
    __builtin_prefetch(load_element<const void*>(reinterpret<const char*>(&address)));
  }
}

/// The elements of an array, `stride` bytes apart, each loaded when it is called for.
template <class T> struct elements {
  const char* bytes;
  index_t stride;
  T operator()(int k) const { return load_element<T>(bytes + k * stride); }
};

/// `Count` elements from `first` on, or just `held` of them unless `Whole`.
template <int Count, bool Whole> struct slots {
  using side = host_side;
  static constexpr int count = Count;
  static constexpr bool is_whole = Whole;
  static constexpr bool is_adjacent = true;
  index_t first;
  int held = Count;

  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return Whole || k < held; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return first + k; }
  template <int Column> [[nodiscard]] ARGAND_INLINE index_t position(int k) const { return index(k); }

  template <class T, int Column = 0> elements<T> load(const char* bytes) const {
    prefetch_beyond<Whole ? Count * sizeof(T) : 0>(bytes + first * index_t{sizeof(T)});
    return {bytes + first * index_t{sizeof(T)}, sizeof(T)};
  }

  template <int Column = 0, class T>
  __attribute__((always_inline)) void store(char* bytes, const batch<T, Count>& values) const {
    prefetch_beyond<Whole ? Count * sizeof(T) : 0>(bytes + first * index_t{sizeof(T)});
    side::scatter<Column>(*this, bytes, values);
  }
};

/// Calls `visit` with the slots of each batch of [begin, end), in order.
template <int Count, class Visit>
__attribute__((always_inline)) inline void for_each_batch(index_t begin, index_t end, Visit visit) {
  for (; end - begin >= Count; begin += Count) {
    visit(slots<Count, true>{begin});
  }
  if constexpr (Count > 1) {
    if (begin < end) {
      visit(slots<Count, false>{begin, static_cast<int>(end - begin)});
    }
  }
}

} // namespace argand::detail::host
