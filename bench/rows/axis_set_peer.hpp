// Sums over any set of axes, as a user of Thrust and CUB would write them.
#pragma once

#include <rows/cub_rows.hpp>

#include <thrust/for_each.h>
#include <thrust/iterator/tabulate_output_iterator.h>

namespace bench {

/// Some of the axes of a row-major array, the fastest first, with neighbours joined.
struct some_axes {
  static constexpr int most = 14;
  int count = 0;
  unsigned size = 1;
  unsigned extents[most]{};
  unsigned strides[most]{};

  void add(unsigned extent, unsigned stride) {
    if (count > 0 && extents[count - 1] * strides[count - 1] == stride) {
      extents[count - 1] *= extent;
    } else if (extent > 1) {
      extents[count] = extent;
      strides[count++] = stride;
    }
    size *= extent;
  }

  [[nodiscard]] __device__ unsigned position_of(unsigned i) const {
    unsigned position = 0;
    for (int axis = 0; axis + 1 < count; ++axis) {
      position += i % extents[axis] * strides[axis];
      i /= extents[axis];
    }
    return position + (count > 0 ? i * strides[count - 1] : 0);
  }
};

/// A shape, and a 1 for each axis that is reduced.
struct axis_set {
  shape extents;
  shape flags;
  shape axes;
  shape result;
  some_axes kept;
  some_axes reduced;

  axis_set(const shape& all, const shape& chosen) : extents(all), flags(chosen), result(all) {
    for (std::size_t axis = all.size(); axis-- > 0;) {
      const unsigned stride = kept.size * reduced.size;
      (chosen[axis] == 1 ? reduced : kept).add(static_cast<unsigned>(all[axis]), stride);
      if (chosen[axis] == 1) {
        axes.push_back(static_cast<index_t>(axis));
        result[axis] = 1;
      }
    }
  }

  [[nodiscard]] std::string text() const { return text_of(extents) + " " + text_of(flags); }
  [[nodiscard]] index_t size() const { return product_of(extents); }
  [[nodiscard]] bool reduces_innermost() const { return reduced.strides[0] == 1; }
};

/// A thread sums every `parts`-th element of a result.
template <class Terms, class Sum, class Store> struct part_sum {
  some_axes kept;
  some_axes reduced;
  unsigned parts;
  bool parts_are_neighbours;
  Terms terms;
  Sum* partial;
  Store store;

  __device__ void operator()(unsigned thread) const {
    const unsigned result = parts_are_neighbours ? thread / parts : thread % kept.size;
    const unsigned part = parts_are_neighbours ? thread % parts : thread / kept.size;
    const unsigned start = kept.position_of(result);
    Sum sum{};
#pragma unroll 4
    for (unsigned i = part; i < reduced.size; i += parts) {
      sum = sum + terms[start + reduced.position_of(i)];
    }
    if (parts == 1) {
      store(result, sum);
    } else {
      partial[result * parts + part] = sum;
    }
  }
};

/// `store(result, sum)` gets each sum of the `terms`. Rows go straight to CUB as well.
template <class Sum, class Terms, class Store>
std::vector<contender> axis_set_peers(const axis_set& set, Terms terms, Store store) {
  const auto sum_rows = [store, count = set.kept.size](auto from, unsigned length, call how) {
    std::size_t bytes = peer_scratch_bytes;
    check(with_rows(count, length, [&](auto... rows) {
      return cub::DeviceSegmentedReduce::Reduce(peer_scratch(), bytes, from,
                                                thrust::make_tabulate_output_iterator(store), rows...,
                                                cuda::std::plus<>{}, Sum{}, how.stream);
    }));
  };
  const unsigned to_fill_gpu = std::min((1U << 19U) / set.kept.size, set.reduced.size / 16);
  const unsigned parts = std::max(to_fill_gpu, set.reduces_innermost() && set.reduced.size > 1024 ? 32U : 1U);
  auto* const partial = reinterpret_cast<Sum*>(arrays_of<cuComplex>().spare);
  const part_sum<Terms, Sum, Store> work{set.kept, set.reduced, parts, set.reduces_innermost(), terms, partial, store};
  const contender loops = peer(versioned("Thrust"), [=](call how) {
    thrust::for_each_n(thrust::cuda::par_nosync.on(how.stream), thrust::counting_iterator<unsigned>(0),
                       work.kept.size * parts, work);
    if (parts > 1) {
      sum_rows(partial, parts, how);
    }
  });
  if (set.reduces_innermost() && set.reduced.count == 1 && set.kept.size >= 64 && set.reduced.size >= 64) {
    return {loops, peer(versioned("CUB"), [=](call how) { sum_rows(terms, work.reduced.size, how); })};
  }
  return {loops};
}

} // namespace bench
