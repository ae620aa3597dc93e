// How the host calls the caller's functions, and moves elements: as bytes, so that neither alignment nor aliasing
// matters.
#pragma once

#include <argand/view/leaves.hpp>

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

template <int Columns, int Count, bool Whole = true, bool Adjacent = false> struct strided_slots;

struct host_side {
  using side = host_side;
  template <int Columns, int Count> using line_slots = strided_slots<Columns, Count>;
  static constexpr bool is_device = false;

  /// From host code, so that a device-only function does not compile.
  template <class Function, class... Arguments> static auto call(Function& function, const Arguments&... arguments) {
    ARGAND_REQUIRE((std::is_invocable_v<Function&, const Arguments&...>), ARGAND_NOT_CALLABLE)
    {
      return function(arguments...);
    }
  }

  template <class T, int Column, class Slots>
  static batch<T, Slots::count> gather(const Slots& slots, const char* bytes) {
    return evaluate<T>(
        slots, [&](int k) { return load_element<T>(bytes + slots.template position<Column>(k) * index_t{sizeof(T)}); });
  }

  template <int Column, class Slots, class T>
  __attribute__((always_inline)) static void scatter(const Slots& slots, char* bytes,
                                                     const batch<T, Slots::count>& values) {
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k)) {
        store_element(bytes + slots.template position<Column>(k) * index_t{sizeof(T)}, values(k));
      }
    }
  }

  template <int Column, class Slots, class Iterator> static auto read(const Slots& slots, const Iterator& first) {
    return [slots, first](int k) {
      using element = element_t<Iterator>;
      return convert<kernel_t<element>>(element(*detail::advanced(first, slots.template position<Column>(k))));
    };
  }

  /// From the `copy` of the iterator's values, if there is one.
  template <int Column, class Slots, class Iterator>
  static auto read(const Slots& slots, const Iterator& first, const char* copy) {
    using T = kernel_t<element_t<Iterator>>;
    return [direct = read<Column>(slots, first), copy, slots](int k) -> T {
      return copy != nullptr ? load_element<T>(copy + slots.template position<Column>(k) * index_t{sizeof(T)})
                             : direct(k);
    };
  }

  template <int Column, class Slots, class Iterator, class T>
  static void write(const Slots& slots, const Iterator& first, const batch<T, Slots::count>& values) {
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k)) {
        *detail::advanced(first, slots.template position<Column>(k)) = values(k);
      }
    }
  }

  /// Adds the number of `slots`, a bit each, to the counter.
  // NOLINTNEXTLINE(readability-non-const-parameter): the built-in writes to it.
  static void count(std::uint64_t* counter, unsigned slots) {
    __atomic_fetch_add(counter, static_cast<std::uint64_t>(__builtin_popcount(slots)), __ATOMIC_RELAXED);
  }
};

} // namespace argand::detail::host
