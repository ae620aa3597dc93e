// Where segments begin and end: at changes of key, or at offsets.
#pragma once

#include <argand/view/as_range.hpp>

namespace argand::detail {

/// A source that says whether each key differs from the one before it. The first does not.
template <class Keys, class Equal> struct key_changes : facts<0, Keys::widest> {
  using value_type = bool;
  Keys keys;
  Equal are_equal;

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE batch<bool, Slots::count> fetch(const Slots& slots) const {
    const auto own = keys.fetch(slots);
    const auto earlier = keys.fetch(one_before<Slots>{slots});
    return evaluate<bool>(slots, differing<decltype(own), decltype(earlier), Slots>{are_equal, own, earlier, slots});
  }
  template <class... Unused> static void visit_leaves(const Unused&... /*checked already*/) {}

private:
  template <class Slots> struct one_before {
    using side = typename Slots::side;
    static constexpr int count = Slots::count;
    const Slots& slots;
    [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return slots.holds(k) && slots.index(k) > 0; }
    [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return slots.index(k) - 1; }
  };

  template <class Own, class Earlier, class Slots> struct differing {
    const Equal& are_equal;
    const Own& own;
    const Earlier& earlier;
    const Slots& slots;
    ARGAND_CALLS_EITHER_SIDE
    ARGAND_INLINE bool operator()(int k) const { return slots.index(k) > 0 && !are_equal(earlier(k), own(k)); }
  };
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
