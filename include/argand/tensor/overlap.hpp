// The overlaps that calls on mdspans refuse.
#pragma once

#include <argand/source/overlap.hpp>
#include <argand/tensor/view.hpp>

namespace argand::detail {

template <class View> buffer span_of(const View& array) {
  return buffer::of<std::remove_pointer_t<decltype(array.data)>>(array.data, array.span);
}

template <class View> byte_lattice lattice_of(const View& array) {
  constexpr index_t element_bytes = sizeof *array.data;
  byte_lattice lattice{address_of(array.data), {{1, element_bytes - 1}}};
  for (int axis = 0; axis < array.rank; ++axis) {
    if (array.extent(axis) > 1) {
      lattice.steps.push_back({array.stride(axis) * element_bytes, array.extent(axis) - 1});
    }
  }
  return lattice;
}

template <class Output, class... Inputs> void require_apart(const Output& out, const Inputs&... inputs) {
  if (((inputs.span > 0 && span_of(out).overlaps(span_of(inputs)) &&
        share_memory(lattice_of(out), lattice_of(inputs))) ||
       ...)) {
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
