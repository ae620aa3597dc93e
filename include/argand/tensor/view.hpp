// The boundary for shaped arrays: an mdspan becomes a view, which is checked and broadcast on the host.
#pragma once

#include <argand/source/boundary.hpp>
#include <argand/tensor/strided.hpp>

#include <cuda/std/array>
#include <cuda/std/mdspan>

#include <array>
#include <string>

namespace argand::detail {

/// Extents and strides in elements, in the caller's order of axes.
template <int Capacity> struct layout {
  int rank = 0;
  std::array<index_t, Capacity> extents{};
  std::array<index_t, Capacity> strides{};

  void append(index_t extent, index_t stride) {
    extents.data()[rank] = extent;
    strides.data()[rank++] = stride;
  }
  [[nodiscard]] index_t extent(int axis) const { return extents.data()[axis]; }
  [[nodiscard]] index_t stride(int axis) const { return strides.data()[axis]; }

  [[nodiscard]] std::string shape() const {
    std::string text;
    for (int axis = 0; axis < rank; ++axis) {
      text += (axis > 0 ? ", " : "") + std::to_string(extent(axis));
    }
    return "(" + text + ")";
  }

  [[nodiscard]] bool is_empty() const { return std::count(extents.begin(), extents.begin() + rank, 0) > 0; }

  /// The number of elements from the first to the last. Refuses a layout that no array can have.
  [[nodiscard]] index_t checked_span() const {
    if (std::any_of(extents.begin(), extents.end(), [](index_t each) { return each < 0; })) {
      refuse("the shape ", shape(), " has a negative extent, or one that overflows 64 bits");
    }
    if (is_empty()) {
      return 0;
    }
    index_t size = 1;
    index_t span = 1;
    for (int axis = 0; axis < rank; ++axis) {
      index_t reach = 0;
      if (stride(axis) < 0 || __builtin_mul_overflow(size, extent(axis), &size) ||
          __builtin_mul_overflow(extent(axis) - 1, stride(axis), &reach) ||
          __builtin_add_overflow(span, reach, &span)) {
        refuse("the size of the shape ", shape(), " overflows 64 bits, or a stride is negative: axis ", axis, " has ",
               stride(axis));
      }
    }
    return span;
  }

  /// NumPy's rule: the last axes line up, and an axis that is missing or has extent 1 repeats.
  template <int Other> [[nodiscard]] layout<Other> broadcast_to(const layout<Other>& target) const {
    layout<Other> result = target;
    result.strides = {};
    for (int axis = 0; axis < rank; ++axis) {
      const int matching = axis + target.rank - rank;
      if (matching < 0 || (extent(axis) != 1 && extent(axis) != target.extent(matching))) {
        refuse("the shape ", shape(), " does not broadcast to ", target.shape());
      }
      result.strides.data()[matching] = extent(axis) == 1 ? 0 : stride(axis);
    }
    return result;
  }
};

template <class T, int Capacity> struct view : layout<Capacity> {
  T* data;
  index_t span = this->checked_span();

  template <int Operand> [[nodiscard]] auto source() const {
    return strided_source<kernel_t<T>, Operand>{reinterpret<const char*>(data), span};
  }
  [[nodiscard]] auto sink() const {
    static_assert(!std::is_const_v<T>, "argand: the output is const");
    return strided_sink<kernel_t<T>>{const_cast<char*>(reinterpret<const char*>(data)), span};
  }
};

template <class... T> using if_mdspans = enable_if_t<(is_mdspan_v<T> && ...), int>;

template <class Mdspan> auto view_of(const Mdspan& array) {
  using element = typename Mdspan::element_type;
  static_assert(Mdspan::is_always_strided() &&
                    is_same_v<typename Mdspan::accessor_type, cuda::std::default_accessor<element>>,
                "argand: an mdspan must have a strided layout and the default accessor");
  constexpr int rank = static_cast<int>(Mdspan::rank());
  layout<rank> axes;
  if constexpr (rank > 0) {
    for (std::size_t axis = 0; axis < Mdspan::rank(); ++axis) {
      axes.append(static_cast<index_t>(array.extent(axis)), static_cast<index_t>(array.stride(axis)));
    }
  }
  // A layout of the caller's own may put its first element anywhere.
  const auto first =
      axes.is_empty() ? 0 : cuda::std::apply(array.mapping(), cuda::std::array<typename Mdspan::index_type, rank>{});
  return view<element, rank>{axes, array.data_handle() + first};
}

/// The dimensions in which layouts of one shape are walked together.
template <int Capacity, class... Others> auto dimensions_of(const layout<Capacity>& first, const Others&... others) {
  constexpr int most_long_axes = 44; // A kernel's arguments hold this many, and no memory holds 2^45 elements.
  dimensions<1 + sizeof...(Others), smaller(Capacity, most_long_axes)> result;
  for (int axis = first.rank - 1; axis >= 0; --axis) {
    result.append({first.extent(axis), {{first.stride(axis), others.stride(axis)...}}});
  }
  return result;
}

} // namespace argand::detail
