// The least time that the GPU needs for some traffic, from its measured launch time and rates.
#pragma once

#include <harness/timing.hpp>

#include <optional>

namespace bench {

struct machine {
  std::string name;
  double cache_bytes;
  std::array<double, all_ways.size()> launch_us; ///< An empty kernel, in each way.
  double read_rate;                              ///< Bytes a microsecond.
  double write_rate;
  double copy_rate; ///< It counts the bytes read and the bytes written.

  static machine measure();

  /// For each of `calls` that share one wait. There is none for work that the cache could hold much of.
  [[nodiscard]] std::optional<double> floor_us(traffic bytes, int calls) const {
    if (bytes.read + bytes.written < 8 * cache_bytes) {
      return std::nullopt;
    }
    const double copied = std::min(bytes.read, bytes.written);
    return launch_us.front() / calls + 2 * copied / copy_rate + (bytes.read - copied) / read_rate +
           (bytes.written - copied) / write_rate;
  }
};

} // namespace bench
