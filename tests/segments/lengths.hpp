// Ways to cut a range into segments.
#pragma once

#include <reducer/groups.hpp>
#include <support/affine.hpp>

namespace test {

/// Offsets from 0 to n: lengths of about 1, 4, 64 and 2000, a power law, and one segment among empty ones.
inline std::vector<index_list> ways_to_cut(int64_t n) {
  std::mt19937 engine(static_cast<unsigned>(n));
  const auto by = [&](auto length) {
    index_list offsets{0};
    while (offsets.back() < n) {
      offsets.push_back(std::min(n, offsets.back() + static_cast<int64_t>(length())));
    }
    return offsets;
  };
  std::vector<index_list> ways;
  for (const unsigned mean : {1U, 4U, 64U, 2000U}) {
    ways.push_back(by([&] { return engine() % (2 * mean + 1); }));
  }
  ways.push_back(by([&] { return 0x1p32 / (static_cast<double>(engine()) + 1) - 1; }));
  index_list lone(static_cast<size_t>(n / 2 + 1), 0);
  lone.insert(lone.end(), static_cast<size_t>(n / 3 + 1), n);
  ways.push_back(lone);
  return ways;
}

/// Up to a few levels of tiles on the GPU.
template <class System> index_list lengths_for() {
  return {1, 2, 255, 256, 257, 5000, 70001, System::is_device ? 2500000 : 100000};
}

inline affine affine_for(int64_t place) {
  return {static_cast<unsigned>(2 * place + 3), static_cast<unsigned>(place * place)};
}

} // namespace test
