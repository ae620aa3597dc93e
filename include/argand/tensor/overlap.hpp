// Whether strided arrays share memory. Two blocks of one matrix interleave without doing so.
#pragma once

#include <argand/tensor/view.hpp>

#include <vector>

namespace argand::detail {

/// Up to `most` steps of `bytes` each.
struct byte_steps {
  index_t bytes;
  index_t most;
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

template <class A, class B> bool share_memory(const A& a, const B& b) {
  const buffer of_a = buffer::of<std::remove_pointer_t<decltype(a.data)>>(a.data, a.span);
  const buffer of_b = buffer::of<std::remove_pointer_t<decltype(b.data)>>(b.data, b.span);
  if (of_a.bytes == 0 || of_b.bytes == 0 || !of_a.overlaps(of_b)) {
    return false;
  }
  // Steps forward from a's first byte and back from b's last meet just where the two share a byte.
  std::vector<byte_steps> steps{{1, of_a.element_bytes + of_b.element_bytes - 2}};
  const auto add_axes = [&](const auto& array, index_t element_bytes) {
    for (int axis = 0; axis < array.rank; ++axis) {
      if (array.extent(axis) > 1 && array.stride(axis) > 0) {
        const index_t bytes = array.stride(axis) * element_bytes;
        const auto place =
            std::find_if(steps.begin(), steps.end(), [&](const byte_steps& each) { return each.bytes <= bytes; });
        (place->bytes == bytes ? place : steps.insert(place, {bytes, 0}))->most += array.extent(axis) - 1;
      }
    }
  };
  add_axes(a, of_a.element_bytes);
  add_axes(b, of_b.element_bytes);
  int budget = 1 << 20;
  const auto distance = static_cast<index_t>(address_of(b.data) - address_of(a.data)) + of_b.bytes - 1;
  return can_reach(steps.data(), steps.data() + steps.size(), distance, budget);
}

template <class Output, class... Inputs> void require_apart(const Output& out, const Inputs&... inputs) {
  if ((share_memory(out, inputs) || ...)) {
    refuse("the output at ", static_cast<const void*>(out.data), " partly overlaps an input");
  }
}

/// Refuses an output in which two indices may name one element, as mdspan's own layouts do.
template <int Capacity> void require_distinct_elements(const layout<Capacity>& out) {
  index_t span = 1;
  for (const auto& each : dimensions_of(out).ordered_by(0)) {
    if (each.strides.of[0] < span) {
      refuse("the output of shape ", out.shape(), " overlaps itself: it has a stride of ", each.strides.of[0]);
    }
    span += (each.extent - 1) * each.strides.of[0];
  }
}

} // namespace argand::detail
