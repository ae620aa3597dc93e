// Shapes of rows, in which one extent may be whatever makes up the row's size.
#pragma once

#include <harness.hpp>

#include <cuda/std/mdspan>

#include <algorithm>
#include <numeric>

namespace bench {

using shape = std::vector<index_t>;
inline constexpr index_t rest = -1;
inline const std::vector<index_t> large_sizes{1 << 24, most_elements};
inline const std::vector<index_t> odd_tensor_sizes{50021, 77777777};

inline shape resolved(shape pattern, index_t n) {
  const index_t others = -std::accumulate(pattern.begin(), pattern.end(), index_t{1}, std::multiplies<>{});
  std::replace(pattern.begin(), pattern.end(), rest, n / others);
  return pattern;
}

/// Such as "Nx8x1".
inline std::string text_of(const shape& pattern) {
  std::string text;
  for (const index_t extent : pattern) {
    text += (text.empty() ? "" : "x") + (extent == rest ? "N" : std::to_string(extent));
  }
  return text;
}

template <class T, class... Extents> auto row_major(T* data, Extents... extents) {
  return cuda::std::mdspan<T, cuda::std::dextents<index_t, sizeof...(Extents)>>(data, index_t{extents}...);
}

} // namespace bench
