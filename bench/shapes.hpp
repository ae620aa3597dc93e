// Shapes of rows, in which one extent may be whatever makes up the row's size.
#pragma once

#include <harness.hpp>

#include <cuda/std/mdspan>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace bench {

using shape = std::vector<index_t>;
inline constexpr index_t rest = -1;
inline const std::vector<index_t> large_sizes{1 << 24, most_elements};
inline const std::vector<index_t> odd_tensor_sizes{50021, 77777777};

inline index_t product_of(const shape& extents) {
  return std::accumulate(extents.begin(), extents.end(), index_t{1}, std::multiplies<>{});
}

inline shape resolved(shape pattern, index_t n) {
  std::replace(pattern.begin(), pattern.end(), rest, n / -product_of(pattern));
  return pattern;
}

/// Shapes that nobody chose. Their sizes climb from 10 to `most_elements`, and are split at random among the axes.
/// After tuning to these rows, change the seed.
class shape_source {
public:
  std::vector<shape> draw(int count, std::size_t rank) {
    std::vector<shape> shapes;
    for (int i = 0; i < count; ++i) {
      double left = 10 * std::pow(most_elements / 10.0, (i + uniform()) / count);
      shape& extents = shapes.emplace_back();
      while (extents.size() < rank) {
        extents.push_back(static_cast<index_t>(extents.size() + 1 == rank ? left : std::pow(left, uniform())));
        left /= static_cast<double>(extents.back());
      }
      std::swap(extents.back(), extents[engine_() % rank]);
    }
    return shapes;
  }

private:
  static constexpr unsigned seed = 7;
  double uniform() { return static_cast<double>(engine_()) * 0x1p-32; }
  std::mt19937 engine_{seed};
};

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
