// An input that may overlap an output through an iterator, a roll, a pad or a take is copied before anything is
// written.
//
// Where both are plain arrays, a partial overlap is a mistake and is refused. These hide too much for that: a gather
// may or may not touch its own output, and a transform may read a member that the output leaves alone.
#pragma once

#include <argand/view/broadcast.hpp>
#include <argand/view/overlap.hpp>

#include <memory>

namespace argand::detail {

/// The least and the greatest of some indices.
struct range_accumulator {
  static constexpr bool is_portable = true;
  struct state {
    index_t least;
    index_t most;
  };

  static ARGAND_INLINE state identity() { return {INT64_MAX, INT64_MIN}; }
  static ARGAND_INLINE state initial() { return identity(); }
  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values>
  static ARGAND_INLINE void add(state& range, const Slots& slots, const Values& values) {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k)) {
        const auto index = convert<index_t>(values(k));
        range = merge(range, {index, index});
      }
    }
  }
  static ARGAND_INLINE state merge(const state& a, const state& b) {
    return {smaller(a.least, b.least), larger(a.most, b.most)};
  }
  static ARGAND_INLINE state finish(const state& range) { return range; }
};

template <class Leaf> using copy_t = decltype(declval<Leaf>().copy);
template <class Leaf>
inline constexpr bool has_memory_v = is_array_leaf_v<Leaf> || (has_v<copy_t, Leaf> && Leaf::hides_memory);

template <class Tree, class Site, class RangeOf>
std::vector<footprint> footprints_of(const Tree& tree, const Site& at, RangeOf range_of) {
  std::vector<footprint> found;
  detail::for_each_leaf(tree, at, [&](const auto& each, const auto& own) {
    using leaf_t = std::decay_t<decltype(each)>;
    if constexpr (has_memory_v<leaf_t>) {
      if (own.reach().count == 0) {
        return;
      }
      const footprint all{0, 0, own.reach(), own.is_range, true, own.is_index, own.order()};
      if constexpr (is_array_leaf_v<leaf_t>) {
        detail::trace(reinterpret<const value_t<leaf_t>*>(each.bytes), all, range_of, found);
      } else {
        detail::trace(each.first, all, range_of, found);
      }
    }
  });
  return found;
}

template <class Source> struct source_read_first {
  Source source;
  std::vector<std::shared_ptr<char>> copies; ///< They must outlive the launch.
};

template <class Backend, class Sink, class SinkSite> class overlap_finder {
public:
  overlap_finder(Backend& backend, const Sink& sink, const SinkSite& at, bool in_step)
      : backend_(backend), sink_(sink), at_(at), in_step_(in_step), written_(written(unread_indices{})) {
    for (auto each = written_.begin(); each != written_.end(); ++each) {
      if (each->is_exact && each->at.step == 0 && each->at.count > 1) {
        refuse("the output overlaps itself: it has a stride of 0");
      }
      for (auto other = written_.begin(); other != each; ++other) {
        if (each->is_exact && other->is_exact && share_memory(*each, *other)) {
          refuse("an output overlaps another output");
        }
      }
    }
  }

  /// Indices are read only if nothing cheaper rules an overlap out, and the call may wait.
  template <class Leaf, class Site> bool may_overlap(const Leaf& leaf, const Site& own) const {
    const auto range_of = [&](const auto& indices, positions at) {
      const auto range = backend_.reduce(at.most() - at.least() + 1,
                                         detail::tree_of(detail::advanced(indices, at.least())), range_accumulator{});
      return std::optional<positions>({range.least, 1, range.most - range.least + 1});
    };
    return may_meet(footprints_of(leaf, own, unread_indices{}), written_) &&
           (!backend_.may_wait() || may_meet(footprints_of(leaf, own, range_of), written(range_of)));
  }

private:
  /// An output's indices are only read, so they are left out.
  template <class RangeOf> [[nodiscard]] std::vector<footprint> written(RangeOf range_of) const {
    auto all = footprints_of(sink_, at_, range_of);
    all.erase(std::remove_if(all.begin(), all.end(), [](const footprint& each) { return each.is_index; }), all.end());
    return all;
  }

  [[nodiscard]] bool may_meet(const std::vector<footprint>& read, const std::vector<footprint>& written) const {
    return std::any_of(read.begin(), read.end(), [&](const footprint& in) {
      // Outputs do not overlap each other, so an input that is one of them meets no other.
      const auto is_in_place = [&](const footprint& out) { return in_step_ && in.coincides(out); };
      const auto meets = [&](const footprint& out) {
        return in.is_bounded && out.is_bounded
                   ? share_memory(in, out)
                   : backend_.may_share_allocation(in.address(in.at.first), out.address(out.at.first));
      };
      return std::none_of(written.begin(), written.end(), is_in_place) &&
             std::any_of(written.begin(), written.end(), meets);
    });
  }

  Backend& backend_;
  const Sink& sink_;
  const SinkSite& at_;
  bool in_step_;
  std::vector<footprint> written_;
};

/// Has a leaf read from a copy of the positions that it reaches.
template <class Backend, class Leaf>
std::shared_ptr<char> redirect(Backend& backend, Leaf& leaf, const positions& reach) {
  using value = value_t<Leaf>;
  if constexpr (std::is_trivially_destructible_v<value>) {
    auto copy = backend.allocate_copy(checked_product(reach.span(), sizeof(value)));
    Leaf from = leaf;
    from.advance(reach.least());
    backend.queue_map(reach.span(), from, array_leaf<value>(copy.get()));
    char* const position_zero = moved(copy.get(), -reach.least(), sizeof(value));
    if constexpr (is_array_leaf_v<Leaf>) {
      leaf.bytes = position_zero;
    } else {
      leaf.copy = position_zero;
    }
    return copy;
  } else {
    refuse("an input overlaps the output, and its elements cannot be copied as bytes");
  }
}

/// The source, with each input that the sink may overwrite replaced by a copy.
template <class Backend, class Source, class SourceSite, class Sink, class SinkSite>
auto read_first(Backend& backend, const Source& source, const SourceSite& read, const Sink& sink,
                const SinkSite& written, bool in_step) {
  source_read_first<Source> result{source, {}};
  if constexpr (Source::hides_memory || Sink::hides_memory) {
    const overlap_finder<Backend, Sink, SinkSite> finder(backend, sink, written, in_step);
    detail::for_each_leaf(result.source, read, [&](auto& each, const auto& own) {
      using leaf_t = std::decay_t<decltype(each)>;
      // Plain arrays have been compared with each other.
      if constexpr (has_memory_v<leaf_t> && (leaf_t::hides_memory || Source::reindexes || Sink::hides_memory)) {
        if ((leaf_t::hides_memory || own.is_reindexed() || Sink::hides_memory) && finder.may_overlap(each, own)) {
          result.copies.push_back(detail::redirect(backend, each, own.reach()));
        }
      }
    });
  }
  return result;
}

} // namespace argand::detail
