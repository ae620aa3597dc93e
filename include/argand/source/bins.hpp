// The output of a scatter.
#pragma once

#include <argand/scalar/functors.hpp>
#include <argand/source/sinks.hpp>

namespace argand::detail {

/// Indices as unsigned, so that a negative one is out of range too.
template <class Indices> auto places_of(const Indices& indices) {
  return computed(convert_to<std::uint64_t>{}, indices);
}

struct is_out_of_range {
  std::uint64_t count;
  ARGAND_INLINE index_t operator()(std::uint64_t index) const { return index < count ? 0 : 1; }
};

/// A zero sum leaves its bin alone, which may then lie outside the output.
template <class Sum> ARGAND_INLINE bool changes_bin(const Sum& sum) { return op::not_equal_to{}(sum, false); }

template <class T> struct bins {
  array_sink<T> out;
  index_t count;
  std::uint64_t* rejected; ///< Null if an index out of range is an error.

  [[nodiscard]] ARGAND_INLINE is_out_of_range range_check() const { return {static_cast<std::uint64_t>(count)}; }

  void require_none_rejected(index_t out_of_range, index_t n) const {
    if (out_of_range > 0) {
      refuse(out_of_range, " of the ", n, " scatter indices are outside the output of ", count, " elements");
    }
  }

  template <class Visit> void for_each_buffer(index_t /*n*/, Visit visit) const {
    if (count > 0) {
      out.for_each_buffer(count, visit);
    }
    if (rejected != nullptr) {
      visit(buffer::of<std::uint64_t>(rejected, 1));
    }
  }
};

} // namespace argand::detail
