// Atomic addition of complex and real values.
#pragma once

#include <argand/scalar/parts.hpp>
#include <argand/scalar/pointer_cast.hpp>

#ifdef __CUDACC__
namespace argand {
namespace detail {

template <class R> __device__ __forceinline__ R atomic_add_part(R* address, R value) {
  static_assert(sizeof(R) >= 4, "argand: the GPU has no atomic addition of fewer than 32 bits");
  if constexpr (cuda::std::is_integral_v<R>) {
    using word = conditional_t<sizeof(R) == 4, unsigned, unsigned long long>;
    return static_cast<R>(atomicAdd(reinterpret<word*>(address), static_cast<word>(value)));
  } else {
    return atomicAdd(address, value);
  }
}

/// The parts of a number as they lie in memory, whichever comes first.
template <class T> struct stored_parts {
  part_t<T> items[parts_in<T>];

  __device__ __forceinline__ explicit stored_parts(const T& z) {
    memcpy(items, static_cast<const void*>(&z), sizeof items);
  }
};

} // namespace detail

/// Adds `value` to a number in global or shared memory, and returns what was there. Each part is atomic by itself.
/// The order of the additions, and so the last bits of the total, change from run to run. As with atomicAdd, floats in
/// global memory flush subnormals to zero.
template <class T, class Value, detail::if_numbers<T, Value> = 0>
__device__ __forceinline__ T atomic_add(T* address, const Value& value) {
  const T z = complex_cast<T>(value);
  if constexpr (is_complex_v<T>) {
    static_assert(complex_traits<T>::is_interleaved || sizeof(T) == 2 * sizeof(real_t<T>),
                  "argand: atomic_add needs a complex type that holds its two parts and nothing else");
    detail::stored_parts<T> parts(z);
    auto& [first, second] = parts.items;
    auto* target = detail::reinterpret<real_t<T>*>(address);
    bool added = false;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    if constexpr (sizeof(T) == sizeof(float2)) {
      added = __isGlobal(address) && detail::address_of(target) % sizeof(float2) == 0;
      if (added) {
        // In PTX, because nvcc warns of atomicAdd(float2*) wherever it sees a shared pointer, even behind this test.
        asm volatile("atom.global.add.v2.f32 {%0, %1}, [%2], {%0, %1};"
                     : "+f"(first), "+f"(second)
                     : "l"(__cvta_generic_to_global(target))
                     : "memory");
      }
    }
#endif
    if (!added) {
      first = detail::atomic_add_part(target, first);
      second = detail::atomic_add_part(target + 1, second);
    }
    T old = z;
    memcpy(static_cast<void*>(&old), parts.items, sizeof old);
    return old;
  } else {
    return detail::atomic_add_part(address, z);
  }
}

} // namespace argand
#endif
