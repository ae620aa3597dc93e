// Where a leaf stands in a call. The host goes through a tree's leaves with it, to check them and to plan.
#pragma once

#include <argand/view/layout.hpp>

#include <string_view>

namespace argand::detail {

template <class T> std::string_view bytes_of(const T& object) {
  return {reinterpret<const char*>(&object), sizeof object};
}

/// `Domain` is a length, or some `dimensions`.
template <class Domain> struct site {
  static constexpr bool is_range = is_same_v<Domain, index_t>;
  const Domain& domain;
  int column = 0;
  bool is_index = false; ///< Whether the leaf holds the indices of a `take`, which are only read.

  // Beneath a roll, a pad or a take, strides no longer say which elements are reached.
  const positions* inner_reach = nullptr;
  std::string_view outermost_rule{}; // NOLINT(readability-redundant-member-init): GCC warns without it.
  const void* its_type = nullptr;
  int first_ruled_column = 0;
  int ruled_columns = 0;

  [[nodiscard]] bool is_reindexed() const { return inner_reach != nullptr; }

  /// No position of the leaf lies outside these.
  [[nodiscard]] positions reach() const {
    if constexpr (is_range) {
      return {0, 1, domain};
    } else {
      return is_reindexed() ? *inner_reach : domain.reach(column);
    }
  }

  /// The site of what follows that many columns.
  [[nodiscard]] site after(int columns) const {
    site next = *this;
    next.column += columns;
    next.inner_reach += is_reindexed() ? columns : 0;
    return next;
  }

  /// Text that two leaves at one address share only if each step of the call comes to the same element in both.
  /// Padding can make equal orders differ, which costs time and no more.
  [[nodiscard]] std::string order() const {
    std::string text;
    if constexpr (!is_range) {
      const int first = is_reindexed() ? first_ruled_column : column;
      for (int each = first; each < first + (is_reindexed() ? ruled_columns : 1); ++each) {
        text += bytes_of(is_reindexed() ? domain.start.of[each] : index_t{0});
        for (const auto& along : domain) {
          text += bytes_of(along.strides.of[each]);
        }
      }
      text.append(outermost_rule).append(bytes_of(address_of(its_type))).append(bytes_of(column - first));
    }
    return text;
  }
};

template <class Domain> site<Domain> site_in(const Domain& domain) { return {domain}; }

/// Calls `visit(leaf, site)` on each leaf of a tree. It may change those of a tree that is not const.
template <class Tree, class Site, class Visit> void for_each_leaf(Tree& tree, const Site& at, Visit&& visit) {
  std::remove_const_t<Tree>::visit_leaves(tree, at, visit);
}

} // namespace argand::detail
