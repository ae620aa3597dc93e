// Loads and stores of up to 16 bytes, at whatever alignment the address has.
#pragma once

#include <argand/backend/cuda/runtime/build.hpp>
#include <argand/core/buffer.hpp>

// Lets a kernel index an argument where it lies. nvcc 12 compiles for sm_52 unless told otherwise, which lacks it.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define ARGAND_GRID_CONSTANT
#else
#define ARGAND_GRID_CONSTANT __grid_constant__
#endif

namespace argand::detail::gpu {

inline constexpr int widest_access = 16;

/// The widest access that divides `bytes`.
constexpr ARGAND_HOST_DEVICE int access_for(int bytes) { return smaller(bytes & -bytes, +widest_access); }

template <int Bytes>
using access_t = conditional_t<
    Bytes == 16, uint4,
    conditional_t<Bytes == 8, uint2,
                  conditional_t<Bytes == 4, unsigned, conditional_t<Bytes == 2, unsigned short, unsigned char>>>>;

template <int Access, int Count, class T> __device__ __forceinline__ void load_as(const char* from, room<T>* to) {
  access_t<Access> words[Count * sizeof(T) / Access];
  ARGAND_UNROLL
  for (unsigned i = 0; i < Count * sizeof(T) / Access; ++i) {
    words[i] = reinterpret<const access_t<Access>*>(from)[i];
  }
  memcpy(static_cast<void*>(to), words, sizeof words);
}

template <int Access, int Count, class T> __device__ __forceinline__ void store_as(char* to, const room<T>* from) {
  access_t<Access> words[Count * sizeof(T) / Access];
  memcpy(words, static_cast<const void*>(from), sizeof words);
  ARGAND_UNROLL
  for (unsigned i = 0; i < Count * sizeof(T) / Access; ++i) {
    reinterpret<access_t<Access>*>(to)[i] = words[i];
  }
}

template <int Bytes> using access = std::integral_constant<int, Bytes>;

/// Calls `move` with the widest access to single elements that an array of T at `bytes` allows.
template <class T, class Move> __device__ __forceinline__ void with_element_access(const char* bytes, Move move) {
  constexpr int wide = access_for(sizeof(T));
  constexpr int narrow = smaller(wide, static_cast<int>(least_alignment<T>()));
  if (wide == narrow || __builtin_expect(address_of(bytes) % wide == 0, 1)) {
    move(access<wide>{});
  } else {
    move(access<narrow>{});
  }
}

} // namespace argand::detail::gpu
