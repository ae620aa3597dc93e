// Slots on the device for strided arrays.
#pragma once

#include <argand/backend/cuda/memory.hpp>
#include <argand/tensor/strided.hpp>

namespace argand::detail::gpu {

template <int Operands, int Count> struct strided_slots : strided_places<Operands, Count> {
  template <class T, int Operand> __device__ __forceinline__ batch<T, Count> gather(const char* bytes) const {
    batch<T, Count> values;
    for_each_element<T, Operand>(
        bytes, [&](auto width, const char* address, int k) { load_as<width.value, 1>(address, values.items + k); });
    return values;
  }

  template <class T> __device__ __forceinline__ void scatter(char* bytes, const batch<T, Count>& values) const {
    for_each_element<T, 0>(
        bytes, [&](auto width, char* address, int k) { store_as<width.value, 1>(address, values.items + k); });
  }

private:
  template <class T, int Operand, class Byte, class Move>
  __device__ __forceinline__ void for_each_element(Byte* bytes, Move move) const {
    constexpr index_t size = sizeof(T);
    with_element_access<T>(bytes, [&](auto width) {
      Byte* address = bytes + this->start.of[Operand] * size;
      ARGAND_UNROLL
      for (int k = 0; k < Count; ++k, address += this->step.of[Operand] * size) {
        if (this->holds(k)) {
          move(width, address, k);
        }
      }
    });
  }
};

} // namespace argand::detail::gpu
