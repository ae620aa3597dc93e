// Slots on the host: consecutive elements, moved as bytes so that neither alignment nor aliasing matters.
#pragma once

#include <argand/source/boundary.hpp>

#include <cstring>

namespace argand::detail::host {

// A complex value moves part by part, which compilers vectorise better than one wide integer.
template <class T> inline constexpr bool moves_by_parts = is_complex_v<T> && is_run_of_parts<T>();

template <class T> inline T load_element(const char* bytes) {
  if constexpr (moves_by_parts<T>) {
    return complex_traits<T>::make(load_element<part_t<T>>(bytes), load_element<part_t<T>>(bytes + sizeof(part_t<T>)));
  } else {
    room<T> element;
    std::memcpy(static_cast<void*>(&element.value), bytes, sizeof(T));
    return element.value;
  }
}

template <class T> inline void store_element(char* bytes, const T& value) {
  if constexpr (moves_by_parts<T>) {
    store_element(bytes, complex_traits<T>::real(value));
    store_element(bytes + sizeof(part_t<T>), complex_traits<T>::imag(value));
  } else {
    std::memcpy(bytes, static_cast<const void*>(&value), sizeof(T));
  }
}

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
  using single = slots<1, true>;
  static constexpr int count = Count;
  static constexpr bool is_whole = Whole;
  static constexpr bool is_adjacent = true;
  index_t first;
  int held = Count;

  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return Whole || k < held; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return first + k; }

  template <class T> elements<T> load(const char* bytes) const {
    prefetch_beyond<Whole ? Count * sizeof(T) : 0>(bytes + first * index_t{sizeof(T)});
    return {bytes + first * index_t{sizeof(T)}, sizeof(T)};
  }

  template <class T> __attribute__((always_inline)) void store(char* bytes, const batch<T, Count>& values) const {
    prefetch_beyond<Whole ? Count * sizeof(T) : 0>(bytes + first * index_t{sizeof(T)});
    for (int k = 0; k < Count && holds(k); ++k) {
      store_element(bytes + index(k) * index_t{sizeof(T)}, values(k));
    }
  }

  template <class Iterator> auto read(const Iterator& iterator) const {
    return [start = detail::advanced(iterator, first)](int k) {
      return convert<kernel_t<element_t<Iterator>>>(element_t<Iterator>(*detail::advanced(start, k)));
    };
  }

  /// From the `copy` of the iterator's values, if there is one.
  template <class Iterator> auto read(const Iterator& iterator, const char* copy) const {
    using T = kernel_t<element_t<Iterator>>;
    return [direct = read(iterator), copy, start = first](int k) -> T {
      return copy != nullptr ? load_element<T>(copy + (start + k) * index_t{sizeof(T)}) : direct(k);
    };
  }

  template <class Iterator, class T> void write(const Iterator& iterator, const batch<T, Count>& values) const {
    for (int k = 0; k < Count && holds(k); ++k) {
      *detail::advanced(iterator, index(k)) = values(k);
    }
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
