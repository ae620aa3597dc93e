// Slots on the device along one dimension of a domain.
#pragma once

#include <argand/backend/cuda/device/side.hpp>
#include <argand/view/strided_slots.hpp>

namespace argand::detail::gpu {

template <int Columns, int Count> struct strided_slots : slots_in_line<Columns, Count> {
  using side = device_side;

  /// An empty slot loads the element before it again. With no condition on them, all the loads start before any use.
  template <class T, int Column> __device__ __forceinline__ batch<T, Count> load(const char* bytes) const {
    constexpr index_t size = sizeof(T);
    batch<T, Count> values;
    if (this->holds(0)) {
      with_element_access<T>(bytes, [&](auto width) {
        const char* address = bytes + this->start.of[Column] * size;
        ARGAND_UNROLL
        for (int k = 0; k < Count; ++k) {
          load_as<width.value, 1>(address, values.items + k);
          address += this->holds(k + 1) ? this->step.of[Column] * size : 0;
        }
      });
    }
    return values;
  }

  template <int Column, class T>
  __device__ __forceinline__ void store(char* bytes, const batch<T, Count>& values) const {
    constexpr index_t size = sizeof(T);
    with_element_access<T>(bytes, [&](auto width) {
      char* address = bytes + this->start.of[Column] * size;
      ARGAND_UNROLL
      for (int k = 0; k < Count; ++k, address += this->step.of[Column] * size) {
        if (this->holds(k)) {
          store_as<width.value, 1>(address, values.items + k);
        }
      }
    });
  }
};

} // namespace argand::detail::gpu
