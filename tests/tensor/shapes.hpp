// Arrays of rank 4 in any layout, with a plain index-by-index reference.
#pragma once

#include <algorithm/common.hpp>

#include <array>
#include <numeric>

// nvcc 12.9 crashes on any mdspan that has no dynamic extent.
#define HAS_STATIC_MDSPANS (CUDART_VERSION / 10 != 1209)

template <class T, size_t Rank>
using strided = cuda::std::mdspan<T, cuda::std::dextents<int64_t, Rank>, cuda::std::layout_stride>;

template <class T, class... Extents> auto row_major(T* data, Extents... extents) {
  return cuda::std::mdspan<T, cuda::std::dextents<int64_t, sizeof...(Extents)>>(data, static_cast<int64_t>(extents)...);
}

template <size_t Rank> struct shape {
  using index = cuda::std::array<int64_t, Rank>;
  index extents;
  index strides{};
  int64_t span = 1;

  /// Axes in a random order, some of them padded. Row-major without an engine.
  explicit shape(index given, std::mt19937* engine = nullptr) : extents(given) {
    std::array<size_t, Rank> order{};
    std::iota(order.rbegin(), order.rend(), 0);
    if (engine != nullptr) {
      std::shuffle(order.begin(), order.end(), *engine);
    }
    for (const size_t axis : order) {
      strides[axis] = span;
      span *= std::max<int64_t>(extents[axis], 1) + (engine != nullptr && (*engine)() % 4 == 0 ? 1 : 0);
    }
  }

  template <class T> strided<T, Rank> on(T* data) const {
    return {data, typename strided<T, Rank>::mapping_type(cuda::std::dextents<int64_t, Rank>(extents), strides)};
  }

  /// An axis of extent 1 repeats.
  [[nodiscard]] size_t offset_of(const index& at) const {
    int64_t offset = 0;
    for (size_t axis = 0; axis < Rank; ++axis) {
      offset += extents[axis] == 1 ? 0 : at[axis] * strides[axis];
    }
    return static_cast<size_t>(offset);
  }

  template <class Visit> void for_each(Visit visit, index at = {}, size_t axis = 0) const {
    for (at[axis] = 0; at[axis] < extents[axis]; ++at[axis]) {
      axis + 1 == Rank ? visit(at) : for_each(visit, at, axis + 1);
    }
  }
};

/// Extents of very different sizes, with a product of at most `most`.
inline shape<4>::index random_extents(std::mt19937& engine, int64_t most) {
  constexpr int64_t choices[] = {1, 1, 2, 3, 4, 5, 8, 9, 16, 31, 33, 64, 100, 257, 1000, 5003, 70001};
  shape<4>::index extents{};
  for (int64_t& extent : extents) {
    do {
      extent = choices[engine() % std::size(choices)];
    } while (extent > most);
    most /= extent;
  }
  std::shuffle(extents.begin(), extents.end(), engine);
  return extents;
}

#define CAPTURE_SHAPE(given)                                                    \
  CAPTURE(std::vector<int64_t>((given).extents.begin(), (given).extents.end()), \
          std::vector<int64_t>((given).strides.begin(), (given).strides.end()))
