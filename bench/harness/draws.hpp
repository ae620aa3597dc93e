// Sizes and shapes that nobody chose.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace bench {

using index_t = std::int64_t;
using shape = std::vector<index_t>;

inline constexpr index_t most_elements = index_t{1} << 27;

/// In a shape, the extent that makes up the row's size.
inline constexpr index_t rest = -1;

inline index_t product_of(const shape& extents) {
  return std::accumulate(extents.begin(), extents.end(), index_t{1}, std::multiplies<>{});
}

inline shape resolved(shape pattern, index_t n) {
  std::replace(pattern.begin(), pattern.end(), rest, n / -product_of(pattern));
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

class draws {
public:
  void seed(unsigned seed, std::string name) {
    name += std::to_string(seed);
    std::seed_seq sequence(name.begin(), name.end());
    engine.seed(sequence);
    small = odd_between(1e3, 1e4);
    middle = odd_between(1e6, 2e6);
    large = odd_between(7e7, 1.3e8);
  }

  [[nodiscard]] std::vector<index_t> five_sizes() const { return {small, 1 << 16, middle, 1 << 26, large}; }
  [[nodiscard]] std::vector<index_t> three_sizes() const { return {1 << 16, middle, large}; }

  /// Splits about `size` elements at random among the axes.
  shape shape_of(double size, std::size_t rank) {
    shape extents;
    while (extents.size() < rank) {
      extents.push_back(static_cast<index_t>(extents.size() + 1 == rank ? size : std::pow(size, uniform())));
      size /= static_cast<double>(extents.back());
    }
    std::swap(extents.back(), extents[engine() % rank]);
    return extents;
  }

  /// Every second one is large, and the others climb from 100 to 10^7 elements.
  std::vector<shape> shapes(int count, std::size_t rank) {
    std::vector<shape> all;
    all.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
      all.push_back(
          shape_of(i % 2 == 0 ? 100 * std::pow(1e5, (i + 2 * uniform()) / count) : 7e7 + 6e7 * uniform(), rank));
    }
    return all;
  }

  std::mt19937 engine;
  index_t small = 0;
  index_t middle = 0;
  index_t large = 0;

private:
  double uniform() { return static_cast<double>(engine()) * 0x1p-32; }
  index_t odd_between(double least, double most) {
    return static_cast<index_t>(least + (most - least) * uniform()) | 1;
  }
};

} // namespace bench
