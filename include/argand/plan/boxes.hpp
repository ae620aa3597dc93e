// Several reduced dimensions as *boxes*: a thread's batch lies along up to three of them, at the same distances from
// every corner. So a thread divides once for each batch, whatever the rank, and extents of 2 fill a batch too.
#pragma once

#include <argand/plan/axis.hpp>

namespace argand::detail {

struct box_tuning {
  static constexpr index_t sector = 32;
  static constexpr index_t own_row = 64;     ///< Bytes, within which a thread may have sectors to itself.
  static constexpr index_t heavy_share = 16; ///< Elements for each thread, which count for more than whole sectors do.
  static constexpr int least_resident = 2;   ///< Blocks on a multiprocessor.

  static constexpr int batch(int array_bytes) { return array_bytes > 32 ? 4 : 8; }
};

/// The first `held` elements of a box. The columns [`First`, `Last`) are alike, so only the first of them is followed.
template <int Columns, int Count, int First = 0, int Last = 0> struct slots_in_box {
  static constexpr int columns = Columns;
  static constexpr int count = Count;
  offsets<Columns + 1> corner;
  const offsets<Columns>* within;
  int held;

  static constexpr ARGAND_INLINE int followed(int column) { return column < Last ? smaller(column, +First) : column; }

  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return k < held; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return position<Columns - 1>(k); }
  template <int Column> [[nodiscard]] ARGAND_INLINE index_t position(int k) const {
    return corner.of[followed(Column)] + within[k].of[followed(Column)];
  }
  [[nodiscard]] ARGAND_INLINE offsets<Columns> positions_of(int k) const {
    offsets<Columns> result = within[k];
    ARGAND_UNROLL
    for (int column = 0; column < Columns; ++column) {
      result.of[column] += corner.of[column];
    }
    return result;
  }
};

/// A kernel's argument. A box has some dimensions whole, and evenly spaced layers along one more, its *edge*.
template <int Columns, int Count> struct box_walk {
  /// The last column counts along the edge.
  using corner = offsets<Columns + 1>;

  index_space<Columns + 1> places; ///< The kept dimensions, and then those that lead from box to box.
  int kept_rank;
  index_t results;
  index_t boxes;       ///< For each result.
  index_t first_short; ///< Along the edge. From here on, boxes lack their last layer.
  int held;
  int held_if_short;
  offsets<Columns> within[Count];

  template <int First = 0, int Last = 0>
  [[nodiscard]] ARGAND_INLINE slots_in_box<Columns, Count, First, Last> slots_of(const corner& of_result,
                                                                                 index_t box) const {
    const corner at = places.after(of_result, kept_rank, box);
    return {at, within, at.of[Columns] < first_short ? held : held_if_short};
  }
};

template <int Columns, int Count> class box_planner {
public:
  /// It takes the box that needs the fewest corners. Outer dimensions go first, which leaves the inner ones to
  /// neighbouring threads.
  box_planner(const axis_domain<Columns>& shape, index_t element_bytes) : shape_(shape), element_bytes_(element_bytes) {
    box tried{};
    for (int next = shape.reduced.rank; next >= 0; --next) {
      const dimension<Columns> added = dimension_at(next);
      if (added.extent > 0 && tried.layer * added.extent <= Count && may_share_thread(added, 1)) {
        tried.whole |= std::uint64_t{1} << next;
        tried.layer *= static_cast<int>(added.extent);
        consider_edges(tried);
      }
    }
    for (int i = 0; i < shape.reduced.rank; ++i) {
      auto each = shape.reduced.items[i].template widened<Columns + 1>();
      if (i == best_.edge) {
        each.extent = best_.apart;
        each.strides.of[Columns] = 1;
      }
      if (!best_.has_whole(i) && each.extent > 1) {
        corners_.append(each);
      }
    }
  }

  [[nodiscard]] box_walk<Columns, Count> walk() const {
    dimensions<Columns + 1> all;
    all.start = shape_.kept.start.template widened<Columns + 1>();
    for (const auto& each : shape_.kept) {
      all.append(each.template widened<Columns + 1>());
    }
    for (const auto& each : corners_) {
      all.append(each);
    }
    const dimension<Columns> edge = dimension_at(best_.edge);
    const auto layers = static_cast<int>(larger(divide_up(edge.extent, best_.apart), index_t{1}));
    box_walk<Columns, Count> result{index_space<Columns + 1>(all),
                                    shape_.kept.rank,
                                    shape_.kept.size(),
                                    best_.boxes,
                                    edge.extent - (layers - 1) * best_.apart,
                                    layers * best_.layer,
                                    (layers - 1) * best_.layer,
                                    {}};
    for (int k = 0; k < layers * best_.layer; ++k) {
      index_t rest = k;
      for (int i = 0; i < shape_.reduced.rank; ++i) {
        if (const auto& each = shape_.reduced.items[i]; best_.has_whole(i)) {
          result.within[k].add(rest % each.extent, each.strides);
          rest /= each.extent;
        }
      }
      result.within[k].add(rest * best_.apart, edge.strides);
    }
    return result;
  }

  [[nodiscard]] bool are_full() const { return best_.boxes * Count == shape_.reduced.size(); }

  /// The sizes of a single axis that teams would share in the same way. A warp takes the 32 boxes that lie
  /// closest together, whether they belong to one result or to several.
  [[nodiscard]] axis_sizes sizes(bool is_costly, index_t state_bytes) const {
    index_t results = 1;
    index_t members = 1;
    const auto* kept = shape_.kept.begin();
    const auto* corner = corners_.begin();
    while (results * members < warp_size && (kept != shape_.kept.end() || corner != corners_.end())) {
      const index_t room = divide_up(index_t{warp_size}, results * members);
      if (corner != corners_.end() &&
          (kept == shape_.kept.end() || !kept->template widened<Columns + 1>().is_faster(*corner, shape_.leading))) {
        members *= smaller(corner++->extent, room);
      } else {
        results *= members == 1 ? kept->extent : smaller(kept->extent, index_t{power_of_two_covering(room, warp_size)});
        ++kept;
      }
    }
    if (axis_tuning::is_heavy(is_costly, state_bytes, element_bytes_)) {
      members = smaller(members, larger(members * Count, shape_.reduced.size()) / box_tuning::heavy_share);
    }
    return {
        shape_.kept.size(), best_.boxes * axis_tuning::batch, results, element_bytes_, is_costly, state_bytes, members};
  }

private:
  struct box {
    std::uint64_t whole = 0; ///< A bit for each dimension.
    int layer = 1;           ///< The product of their extents.
    int edge = most_rank;
    index_t apart = 1; ///< A box's layers, along the edge.
    index_t boxes = -1;

    [[nodiscard]] bool has_whole(int i) const { return (whole >> i & 1U) != 0; }
  };

  [[nodiscard]] dimension<Columns> dimension_at(int i) const {
    return i < shape_.reduced.rank ? shape_.reduced.items[i] : dimension<Columns>{1, {}};
  }

  /// Whether a warp still loads well if each thread takes elements that lie `apart` along a dimension.
  [[nodiscard]] bool may_share_thread(const dimension<Columns>& along, index_t apart) const {
    const index_t step = std::abs(along.strides.of[shape_.leading]) * element_bytes_;
    return apart * step >= box_tuning::sector || along.extent * step <= box_tuning::own_row;
  }

  void consider_edges(box tried) {
    for (tried.edge = shape_.reduced.rank; tried.edge >= 0; --tried.edge) {
      const dimension<Columns> edge = dimension_at(tried.edge);
      if (tried.has_whole(tried.edge) && tried.edge < shape_.reduced.rank) {
        continue;
      }
      const index_t length = larger(edge.extent, index_t{1});
      index_t layers = Count / tried.layer;
      while (layers > 1 && !may_share_thread(edge, divide_up(length, layers))) {
        --layers;
      }
      tried.apart = divide_up(length, layers);
      tried.boxes = shape_.reduced.size() / (tried.layer * length) * tried.apart;
      if (best_.boxes < 0 || tried.boxes < best_.boxes - best_.boxes / 8) {
        best_ = tried;
      }
    }
  }

  const axis_domain<Columns>& shape_;
  index_t element_bytes_;
  box best_;
  dimensions<Columns + 1> corners_;
};

} // namespace argand::detail
