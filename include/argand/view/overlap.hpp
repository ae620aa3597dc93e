// Whether strided arrays share memory. Two blocks of one matrix interleave without doing so.
#pragma once

#include <argand/view/footprints.hpp>

#include <algorithm>
#include <vector>

namespace argand::detail {

/// Up to `most` steps of `bytes` each.
struct byte_steps {
  index_t bytes;
  index_t most;
};

/// The bytes at `lowest` plus any sum of steps. An element's own bytes are steps of 1.
struct byte_lattice {
  std::uintptr_t lowest;
  std::vector<byte_steps> steps;

  [[nodiscard]] index_t reach() const {
    index_t bytes = 0;
    std::for_each(steps.begin(), steps.end(), [&](const byte_steps& each) { bytes += each.bytes * each.most; });
    return bytes;
  }
};

/// Whether some steps, the longest first, add up to `distance`. Layouts that nest leave a few choices at each level.
/// Others may use up the budget, and are then taken to meet.
inline bool can_reach(const byte_steps* first, const byte_steps* last, index_t distance, int& budget) {
  if (first == last || --budget < 0) {
    return distance == 0 || budget < 0;
  }
  index_t beyond = 0;
  std::for_each(first + 1, last, [&](const byte_steps& steps) { beyond += steps.bytes * steps.most; });
  const index_t fewest = divide_up(larger(distance - beyond, index_t{0}), first->bytes);
  for (index_t count = fewest; count <= smaller(first->most, distance / first->bytes); ++count) {
    if (can_reach(first + 1, last, distance - count * first->bytes, budget)) {
      return true;
    }
  }
  return false;
}

inline bool share_memory(const byte_lattice& a, const byte_lattice& b) {
  // Steps forward from a's first byte and back from b's last meet just where the two share a byte.
  const index_t distance = static_cast<index_t>(b.lowest - a.lowest) + b.reach();
  if (distance < 0 || distance > a.reach() + b.reach()) {
    return false;
  }
  std::vector<byte_steps> steps{{1, 0}};
  for (const byte_lattice* lattice : {&a, &b}) {
    for (const byte_steps& added : lattice->steps) {
      if (added.bytes > 0) {
        const auto place =
            std::find_if(steps.begin(), steps.end(), [&](const byte_steps& each) { return each.bytes <= added.bytes; });
        (place->bytes == added.bytes ? place : steps.insert(place, {added.bytes, 0}))->most += added.most;
      }
    }
  }
  int budget = 1 << 20;
  return can_reach(steps.data(), steps.data() + steps.size(), distance, budget);
}

inline bool share_memory(const footprint& a, const footprint& b) {
  const auto lattice_of = [](const footprint& each) {
    return byte_lattice{
        each.address(each.at.least()),
        {{1, each.element_bytes - 1}, {std::abs(each.at.step) * each.element_bytes, each.at.count - 1}}};
  };
  return share_memory(lattice_of(a), lattice_of(b));
}

} // namespace argand::detail
