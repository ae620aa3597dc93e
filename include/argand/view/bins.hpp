// The output of a scatter, and indices that may be out of range.
#pragma once

#include <argand/scalar/functors.hpp>
#include <argand/view/applied.hpp>

namespace argand::detail {

/// Indices as unsigned, so that a negative one is out of range too.
template <class Indices> auto places_of(const Indices& indices) {
  return applied(convert_to<std::uint64_t>{}, indices);
}

struct is_out_of_range {
  std::uint64_t count;
  ARGAND_INLINE index_t operator()(std::uint64_t index) const { return index < count ? 0 : 1; }
};

/// A zero sum leaves its bin alone, which may then lie outside the output.
template <class Sum> ARGAND_INLINE bool changes_bin(const Sum& sum) { return op::not_equal_to{}(sum, false); }

template <class T> struct bins : facts_of<array_leaf<T>> {
  array_leaf<T> out;
  index_t count;
  std::uint64_t* rejected; ///< Null if an index out of range is an error.

  [[nodiscard]] ARGAND_INLINE is_out_of_range range_check() const { return {static_cast<std::uint64_t>(count)}; }

  void require_none_rejected(index_t out_of_range, index_t n) const {
    if (out_of_range > 0) {
      refuse(out_of_range, " of the ", n, " scatter indices are outside the output of ", count, " elements");
    }
  }

  template <class Site, class Visit> static void visit_leaves(const bins& self, const Site& /*at*/, Visit& visit) {
    const array_leaf<std::uint64_t> counter(self.rejected);
    visit(self.out, site_in(self.count));
    visit(counter, site_in(index_t{self.rejected != nullptr ? 1 : 0}));
  }
};

} // namespace argand::detail
