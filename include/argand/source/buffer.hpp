// The memory behind a source or a sink, and the checks that every back end makes on it.
#pragma once

#include <argand/scalar/pointer_cast.hpp>
#include <argand/source/batch.hpp>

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

template <class Source, class Sink>
void require_no_overlap(index_t read, const Source& source, index_t written, const Sink& sink) {
  sink.for_each_buffer(written, [&](const buffer& out) {
    source.for_each_buffer(read, [&](const buffer& in) {
      if (in.bytes > 0 && out.overlaps(in)) {
        refuse("the output at ", out.data, " overlaps the array at ", in.data);
      }
    });
  });
}

/// An output may be an input itself. With any other overlap, one thread would overwrite what another has yet to read.
template <class Source, class Sink> void require_no_partial_overlap(index_t n, const Source& source, const Sink& sink) {
  sink.for_each_buffer(n, [&](const auto& out) {
    source.for_each_buffer(n, [&](const auto& in) {
      if (out.overlaps(in) && !out.coincides(in)) {
        refuse("the output at ", out.data, " partly overlaps the input at ", in.data);
      }
    });
    int overlapping = 0;
    sink.for_each_buffer(n, [&](const auto& other) { overlapping += out.overlaps(other) ? 1 : 0; });
    if (overlapping > 1) {
      refuse("the output at ", out.data, " overlaps another output");
    }
  });
}

} // namespace argand::detail
