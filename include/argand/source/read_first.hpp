// An input that overlaps an output through an iterator is copied before anything is written.
//
// Where both are plain arrays, a partial overlap is a mistake and is refused. Iterators hide too much for that: a
// gather may or may not touch its own output, and a transform may read a member that the output leaves alone.
#pragma once

#include <argand/source/boundary.hpp>
#include <argand/source/overlap.hpp>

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

// Each calls `visit(leaf, n)` on the arrays and iterators in a source or a sink.
template <class Other, class Visit> void for_each_leaf(Other& /*other*/, index_t /*n*/, Visit /*visit*/) {}
template <class T, class Visit> void for_each_leaf(array_source<T>& leaf, index_t n, Visit visit) { visit(leaf, n); }
template <class T, class Visit> void for_each_leaf(array_sink<T>& leaf, index_t n, Visit visit) { visit(leaf, n); }
template <class T, class Iterator, class Visit>
void for_each_leaf(iterator_source<T, Iterator, true>& leaf, index_t n, Visit visit) {
  visit(leaf, n);
}
template <class T, class Iterator, class Visit>
void for_each_leaf(iterator_sink<T, Iterator>& leaf, index_t n, Visit visit) {
  visit(leaf, n);
}
template <class T, class Function, class... Sources, class Visit>
void for_each_leaf(mapped_source<T, Function, Sources...>& source, index_t n, Visit visit) {
  cuda::std::apply([&](auto&... each) { (for_each_leaf(each, n, visit), ...); }, source.sources);
}
template <class Source, class Visit>
void for_each_leaf(first_value_source<Source>& source, index_t /*n*/, Visit visit) {
  for_each_leaf(source.source, 1, visit);
}
template <class... Sinks, class Visit> void for_each_leaf(zip_sink<Sinks...>& sink, index_t n, Visit visit) {
  cuda::std::apply([&](auto&... each) { (for_each_leaf(each, n, visit), ...); }, sink.sinks);
}

/// Whether a source or a sink reaches memory through an iterator that is no array.
template <class T> inline constexpr bool hides_memory_v = false;
template <class T, class Iterator> inline constexpr bool hides_memory_v<iterator_source<T, Iterator, true>> = true;
template <class T, class Iterator>
inline constexpr bool hides_memory_v<iterator_sink<T, Iterator>> = has_footprints_v<Iterator>;
template <class T, class Function, class... Sources>
inline constexpr bool hides_memory_v<mapped_source<T, Function, Sources...>> = (hides_memory_v<Sources> || ...);
template <class Source> inline constexpr bool hides_memory_v<first_value_source<Source>> = hides_memory_v<Source>;
template <class... Sinks> inline constexpr bool hides_memory_v<zip_sink<Sinks...>> = (hides_memory_v<Sinks> || ...);

template <class Leaf> using bytes_t = decltype(declval<Leaf>().bytes);

template <class Memory, class RangeOf>
std::vector<footprint> footprints_of(Memory memory, index_t n, RangeOf range_of) {
  std::vector<footprint> found;
  for_each_leaf(memory, n, [&](const auto& leaf, index_t count) {
    using leaf_t = std::decay_t<decltype(leaf)>;
    footprint all;
    all.at = {0, 1, count};
    if constexpr (has_v<bytes_t, leaf_t>) {
      detail::trace(reinterpret<const typename leaf_t::value_type*>(leaf.bytes), all, range_of, found);
    } else {
      detail::trace(leaf.first, all, range_of, found);
    }
  });
  return found;
}

template <class Source> struct source_read_first {
  Source source;
  std::vector<std::shared_ptr<char>> copies; ///< They must outlive the launch.
};

template <class Backend, class Sink> class overlap_finder {
public:
  overlap_finder(Backend& backend, index_t n, const Sink& sink, bool in_step)
      : backend_(backend), n_(n), sink_(sink), in_step_(in_step), written_(written(unread_indices{})) {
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
  template <class Leaf> bool may_overlap(const Leaf& leaf, index_t count) const {
    const auto range_of = [&](const auto& indices, positions at) {
      const auto range = backend_.reduce(at.most() - at.least() + 1,
                                         detail::source_of(detail::advanced(indices, at.least())), range_accumulator{});
      return std::optional<positions>({range.least, 1, range.most - range.least + 1});
    };
    return may_meet(footprints_of(leaf, count, unread_indices{}), written_) &&
           (!backend_.may_wait() || may_meet(footprints_of(leaf, count, range_of), written(range_of)));
  }

private:
  /// An output's indices are only read, so they are left out.
  template <class RangeOf> [[nodiscard]] std::vector<footprint> written(RangeOf range_of) const {
    auto all = footprints_of(sink_, n_, range_of);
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
  index_t n_;
  const Sink& sink_;
  bool in_step_;
  std::vector<footprint> written_;
};

/// The source, with each input that the sink may overwrite replaced by a copy. If they go `in_step`, element i is
/// read before element i is written, so an input may be an output itself.
template <class Backend, class Source, class Sink>
auto read_first(Backend& backend, index_t n, const Source& source, index_t written, const Sink& sink,
                bool in_step = true) {
  source_read_first<Source> result{source, {}};
  if constexpr (hides_memory_v<Source> || hides_memory_v<Sink>) {
    if (n == 0 || written == 0) {
      return result;
    }
    const overlap_finder<Backend, Sink> finder(backend, written, sink, in_step);
    for_each_leaf(result.source, n, [&](auto& leaf, index_t count) {
      using leaf_t = std::decay_t<decltype(leaf)>;
      using value = typename leaf_t::value_type;
      if constexpr (!hides_memory_v<leaf_t> && !hides_memory_v<Sink>) {
        return; // Arrays have been compared with arrays.
      } else if (finder.may_overlap(leaf, count)) {
        if constexpr (std::is_trivially_destructible_v<value>) {
          char* const copy =
              result.copies.emplace_back(backend.allocate_copy(checked_product(count, sizeof(value)))).get();
          backend.queue_map(count, leaf, array_sink<value>{copy});
          if constexpr (has_v<bytes_t, leaf_t>) {
            leaf.bytes = copy;
          } else {
            leaf.copy = copy;
          }
        } else {
          refuse("an input overlaps the output, and its elements cannot be copied as bytes");
        }
      }
    });
  }
  return result;
}

} // namespace argand::detail
