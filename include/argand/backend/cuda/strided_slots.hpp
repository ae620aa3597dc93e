// Slots on the device for strided arrays.
#pragma once

#include <argand/backend/cuda/memory.hpp>
#include <argand/tensor/strided.hpp>

namespace argand::detail::gpu {

/// Divides a thread's index, which is small enough for a reciprocal of 16 bits.
struct small_divisor {
  int value;
  int reciprocal;

  explicit small_divisor(int divisor) : value(divisor), reciprocal((1 << 16) / divisor + 1) {}
  [[nodiscard]] __device__ __forceinline__ int quotient(int thread) const { return thread * reciprocal >> 16; }
};

template <int Operands, int Count> struct strided_slots : strided_places<Operands, Count> {
  /// An empty slot loads the element before it again. With no condition on them, all the loads start before any use.
  template <class T, int Operand> __device__ __forceinline__ batch<T, Count> gather(const char* bytes) const {
    constexpr index_t size = sizeof(T);
    batch<T, Count> values;
    if (this->holds(0)) {
      with_element_access<T>(bytes, [&](auto width) {
        const char* address = bytes + this->start.of[Operand] * size;
        ARGAND_UNROLL
        for (int k = 0; k < Count; ++k) {
          load_as<width.value, 1>(address, values.items + k);
          address += this->holds(k + 1) ? this->step.of[Operand] * size : 0;
        }
      });
    }
    return values;
  }

  template <class T> __device__ __forceinline__ void scatter(char* bytes, const batch<T, Count>& values) const {
    constexpr index_t size = sizeof(T);
    with_element_access<T>(bytes, [&](auto width) {
      char* address = bytes + this->start.of[0] * size;
      ARGAND_UNROLL
      for (int k = 0; k < Count; ++k, address += this->step.of[0] * size) {
        if (this->holds(k)) {
          store_as<width.value, 1>(address, values.items + k);
        }
      }
    });
  }
};

} // namespace argand::detail::gpu
