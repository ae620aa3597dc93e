// Where segments begin and end: at changes of key, or at offsets.
#pragma once

#include <argand/view/as_range.hpp>

namespace argand::detail {

template <class Equal> struct differing {
  Equal are_equal;

  ARGAND_CALLS_EITHER_SIDE
  template <class Key> ARGAND_INLINE bool operator()(const Key& a, const Key& b) const { return !are_equal(a, b); }
};

/// A source that says of each key but the last whether the next one differs.
template <class Keys, class Equal> struct key_changes : facts<0, Keys::widest> {
  using value_type = bool;
  Keys keys;
  differing<Equal> differ;

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    const Keys next = keys.from(1);
    const auto own = keys.fetch(slots);
    const auto later = next.fetch(slots);
    return evaluate<bool>(
        slots, applied_values<typename Slots::side, differing<Equal>, std::index_sequence<0, 1>,
                              remove_cv_t<decltype(own)>, remove_cv_t<decltype(later)>>{differ, {own, later}});
  }
  template <class... Unused> static void visit_leaves(const Unused&... /*checked already*/) {}
};

/// Gives 1 for offsets that fall, or that leave the input. As unsigned, a negative one does too.
struct bad_segment {
  std::uint64_t elements;

  template <class Offset> ARGAND_INLINE index_t operator()(Offset begin, Offset end) const {
    return static_cast<std::uint64_t>(begin) > static_cast<std::uint64_t>(end) ||
                   static_cast<std::uint64_t>(end) > elements
               ? 1
               : 0;
  }
};

/// Segment i is the elements from offset i to offset i + 1.
template <class Offsets> struct ragged {
  Offsets offsets;
  index_t count;
  index_t elements;        ///< Of the input.
  std::uint64_t* rejected; ///< Null if a bad segment is an error.

  ARGAND_CALLS_EITHER_SIDE
  template <class Side> [[nodiscard]] ARGAND_INLINE index_t begin(index_t segment) const {
    return static_cast<index_t>(offsets.template get<Side>(segment));
  }

  [[nodiscard]] ARGAND_INLINE bad_segment test() const { return {static_cast<std::uint64_t>(elements)}; }
  [[nodiscard]] auto bad_flags() const { return applied(test(), offsets, offsets.from(1)); }

  void require_none_rejected(index_t bad) const {
    if (bad > 0) {
      refuse("the offsets of ", bad, " of the ", count, " segments fall, or leave the input of ", elements,
             " elements");
    }
  }
};

} // namespace argand::detail
