// A stretch of memory that a call was given, and how bad input is refused.
#pragma once

#include <argand/core/batch.hpp>
#include <argand/scalar/pointer_cast.hpp>

#include <limits>
#include <sstream>
#include <stdexcept>

namespace argand::detail {

/// Throws std::invalid_argument, with the pieces as its message.
template <class... Pieces> [[noreturn]] __attribute__((noinline, cold)) void refuse(const Pieces&... pieces) {
  std::ostringstream message;
  ((message << "argand: ") << ... << pieces);
  throw std::invalid_argument(message.str());
}

inline index_t checked_product(index_t a, index_t b) {
  index_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) {
    refuse("the size ", a, " x ", b, " overflows 64 bits");
  }
  return product;
}

inline index_t checked_sum(index_t a, index_t b) {
  index_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) {
    refuse("the size ", a, " + ", b, " overflows 64 bits");
  }
  return sum;
}

/// The address that many elements on. A null one stays null, so that it is refused as such.
inline char* moved(char* bytes, index_t elements, index_t element_bytes) {
  return bytes == nullptr ? nullptr : bytes + checked_product(elements, element_bytes);
}

/// The weakest alignment at which an array of T is accepted: that of one part, whatever T declares.
template <class T> constexpr ARGAND_HOST_DEVICE unsigned least_alignment() {
  if constexpr (is_complex_v<T>) {
    return alignof(part_t<T>);
  } else {
    return alignof(T);
  }
}

struct address_range {
  std::uintptr_t start = 0;
  std::size_t size = 0;

  [[nodiscard]] bool holds(std::uintptr_t address) const { return address - start < size; }
};

struct buffer {
  const void* data;
  index_t bytes;
  index_t element_bytes;
  unsigned alignment;

  template <class T> static buffer of(const void* data, index_t elements) {
    return {data, checked_product(elements, sizeof(T)), sizeof(T), least_alignment<T>()};
  }

  [[nodiscard]] bool overlaps(const buffer& other) const {
    const auto mine = address_of(data);
    const auto theirs = address_of(other.data);
    return mine < theirs ? theirs - mine < static_cast<std::uintptr_t>(bytes)
                         : mine - theirs < static_cast<std::uintptr_t>(other.bytes);
  }

  [[nodiscard]] bool lies_within(const address_range& range) const {
    const std::size_t offset = address_of(data) - range.start;
    return offset < range.size && static_cast<std::size_t>(bytes) <= range.size - offset;
  }

  [[nodiscard]] buffer last_byte() const { return of<char>(static_cast<const char*>(data) + bytes - 1, 1); }

  /// Whether each element of one lies exactly on the same element of the other.
  [[nodiscard]] bool coincides(const buffer& other) const {
    return data == other.data && bytes == other.bytes && element_bytes == other.element_bytes;
  }
};

inline void require_usable(const buffer& memory) {
  if (memory.data == nullptr) {
    refuse("a null pointer was given for ", memory.bytes / memory.element_bytes, " elements");
  }
  require_alignment(memory.data, memory.alignment);
}

} // namespace argand::detail
