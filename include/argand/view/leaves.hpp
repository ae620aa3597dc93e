// The leaves of a tree. A tree that a call reads is its *source*, and one that it writes is its *sink*.
//
// Every node has the `facts` below, and:
//   fetch<Column>(slots)            starts every load, and returns the values. The node's columns begin at `Column`
//   store<Column>(slots, values)    if it can be written
//   visit_leaves(node, site, visit) for `for_each_leaf`
#pragma once

#include <argand/core/iterators.hpp>
#include <argand/view/site.hpp>
#include <argand/view/strided_slots.hpp>

#include <thrust/device_reference.h>

namespace argand::detail {

template <int Columns, int Widest> struct facts {
  static constexpr int columns = Columns;
  static constexpr int widest = Widest;       ///< The bytes of the largest element that it moves.
  static constexpr int arrays = 0;            ///< How many leaves are arrays of values.
  static constexpr int array_bytes = 0;       ///< What those hold for each element.
  static constexpr bool reindexes = false;    ///< Whether it has a roll, a pad or a take.
  static constexpr bool hides_memory = false; ///< Whether it has one of those, or an iterator over memory.
  static constexpr bool stores = false;       ///< Whether fetching from it also writes.
};

template <class... Nodes> struct facts_of {
  static constexpr int columns = (0 + ... + Nodes::columns);
  static constexpr int widest = std::max({1, Nodes::widest...});
  static constexpr int arrays = (0 + ... + Nodes::arrays);
  static constexpr int array_bytes = (0 + ... + Nodes::array_bytes);
  static constexpr bool reindexes = (Nodes::reindexes || ...);
  static constexpr bool hides_memory = (Nodes::hides_memory || ...);
  static constexpr bool stores = (Nodes::stores || ...);
};

/// The type of a tree's values. It is asked for only where needed, since nvcc hides that of some device functions.
template <class Tree> struct value_of : identity<typename Tree::value_type> {};
template <class Tree> using value_t = typename value_of<std::remove_const_t<Tree>>::type;

template <int Columns, int Widest> struct leaf : facts<Columns, Widest> {
  template <class Leaf, class Site, class Visit> static void visit_leaves(Leaf& self, const Site& at, Visit& visit) {
    visit(self, at);
  }
  /// Makes the position `start` the leaf's first.
  static void advance(index_t /*start*/) {}
};

template <class T> struct array_leaf : leaf<1, sizeof(T)> {
  using value_type = T;
  static constexpr int arrays = 1;
  static constexpr int array_bytes = sizeof(T);
  char* bytes;

  explicit ARGAND_INLINE array_leaf(const void* first) : bytes(static_cast<char*>(const_cast<void*>(first))) {}

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    return slots.template load<T, Column>(bytes);
  }
  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots, class Values>
  ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    slots.template store<Column>(bytes, evaluate<T>(slots, values));
  }

  void advance(index_t start) { bytes = moved(bytes, start, sizeof(T)); }
  [[nodiscard]] buffer memory_at(const positions& reach) const {
    return buffer::of<T>(moved(bytes, reach.least(), sizeof(T)), reach.span());
  }
};

template <class Leaf> inline constexpr bool is_array_leaf_v = false;
template <class T> inline constexpr bool is_array_leaf_v<array_leaf<T>> = true;

/// Calls `visit(buffer, site)` on the memory that each array of a tree may be reached in, unless that is none.
template <class Tree, class Site, class Visit> void for_each_buffer(const Tree& tree, const Site& at, Visit visit) {
  detail::for_each_leaf(tree, at, [&](const auto& each, const auto& own) {
    if constexpr (is_array_leaf_v<std::decay_t<decltype(each)>>) {
      if (const positions reach = own.reach(); reach.count > 0) {
        visit(each.memory_at(reach), own);
      }
    }
  });
}

/// The type that values convert to on their way out. It is void for a proxy that takes them as they are, such as
/// that of a transform_output_iterator.
template <class Iterator, class Reference = decltype(*declval<Iterator&>()), class T = element_t<Iterator>>
using stored_t = conditional_t<is_array<Iterator>() || std::is_reference_v<Reference> ||
                                   is_same_v<Reference, thrust::device_reference<T>>,
                               T, void>;

template <class T> inline constexpr int size_or_one_v = sizeof(conditional_t<std::is_void_v<T>, char, T>);

/// One that `HasFootprints` may overlap an output. Its values are then read from a `copy`.
template <class Iterator, bool HasFootprints> struct iterator_leaf : leaf<1, size_or_one_v<element_t<Iterator>>> {
  using value_type = kernel_t<element_t<Iterator>>;
  static constexpr bool hides_memory = HasFootprints;
  static constexpr bool may_be_copied = HasFootprints && std::is_trivially_destructible_v<value_type>;
  Iterator first;
  const char* copy = nullptr;

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    if constexpr (may_be_copied) {
      return Slots::side::template read<Column>(slots, first, copy);
    } else {
      return Slots::side::template read<Column>(slots, first);
    }
  }

  /// A number is converted to the type that is stored if that is one too. Anything else is left to the assignment.
  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots, class Values>
  ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    using given = value_in_t<Values>;
    using written = conditional_t<is_number_v<stored_t<Iterator>> && is_number_v<given>, stored_t<Iterator>, given>;
    Slots::side::template write<Column>(slots, first, evaluate<written>(slots, values));
  }

  // An iterator that holds a lambda cannot be assigned.
  void advance(index_t start) {
    const Iterator later = detail::advanced(first, start);
    first.~Iterator();
    ::new (static_cast<void*>(&first)) Iterator(later);
  }
};

/// Each element's position, counted from `first`.
struct index_leaf : leaf<1, 1> {
  using value_type = index_t;
  index_t first = 0;

  template <int Column, class Slots> struct indices {
    Slots slots;
    index_t first;
    ARGAND_INLINE index_t operator()(int k) const { return first + slots.template position<Column>(k); }
  };
  template <int Column = 0, class Slots> ARGAND_INLINE indices<Column, Slots> fetch(const Slots& slots) const {
    return {slots, first};
  }

  void advance(index_t start) { first += start; } // NOLINT(bugprone-derived-method-shadowing-base-method)
};

/// One value for every element.
template <class T> struct constant_leaf : facts<0, 1> {
  using value_type = T;
  T value;

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE repeated<T> fetch(const Slots& /*slots*/) const {
    return {value};
  }
  template <class... Unused> static void visit_leaves(const Unused&... /*no column*/) {}
};

template <class T> constant_leaf<kernel_t<T>> constant(const T& value) { return {{}, convert<kernel_t<T>>(value)}; }

/// The first value of another tree for every element: a coefficient in the policy's memory.
template <class Source> struct first_value : facts<0, 1> {
  using value_type = value_t<Source>;
  static constexpr bool hides_memory = Source::hides_memory;
  Source source;

  ARGAND_CALLS_EITHER_SIDE
  template <int Column = 0, class Slots> ARGAND_INLINE repeated<value_type> fetch(const Slots& /*slots*/) const {
    return {source.fetch(loose_slots<typename Slots::side, Source::columns, 1>{{}, {}, 1})(0)};
  }
  template <class Node, class Site, class Visit>
  static void visit_leaves(Node& self, const Site& /*at*/, Visit& visit) {
    detail::for_each_leaf(self.source, site_in(index_t{1}), visit);
  }
};

} // namespace argand::detail
