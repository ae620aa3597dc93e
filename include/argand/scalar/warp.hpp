// Shuffles and sums across a warp, for complex and real values.
#pragma once

#include <argand/scalar/functors.hpp>

#ifdef __CUDACC__
namespace argand {
namespace detail {

inline constexpr unsigned whole_warp = 0xffffffffU;

template <class T, class Shuffle> __device__ __forceinline__ T shuffle_parts(const T& z, Shuffle shuffle) {
  if constexpr (is_complex_v<T>) {
    return complex_traits<T>::make(shuffle(argand::real(z)), shuffle(argand::imag(z)));
  } else {
    return static_cast<T>(shuffle(z));
  }
}

} // namespace detail

// Each has the arguments and the meaning of the __shfl*_sync intrinsic of its name.

template <class T, detail::if_numbers<T> = 0>
__device__ __forceinline__ T shfl(unsigned mask, const T& z, int lane, int width = detail::warp_size) {
  return detail::shuffle_parts(z, [=](real_t<T> part) { return __shfl_sync(mask, part, lane, width); });
}

template <class T, detail::if_numbers<T> = 0>
__device__ __forceinline__ T shfl_up(unsigned mask, const T& z, unsigned delta, int width = detail::warp_size) {
  return detail::shuffle_parts(z, [=](real_t<T> part) { return __shfl_up_sync(mask, part, delta, width); });
}

template <class T, detail::if_numbers<T> = 0>
__device__ __forceinline__ T shfl_down(unsigned mask, const T& z, unsigned delta, int width = detail::warp_size) {
  return detail::shuffle_parts(z, [=](real_t<T> part) { return __shfl_down_sync(mask, part, delta, width); });
}

template <class T, detail::if_numbers<T> = 0>
__device__ __forceinline__ T shfl_xor(unsigned mask, const T& z, int lane_mask, int width = detail::warp_size) {
  return detail::shuffle_parts(z, [=](real_t<T> part) { return __shfl_xor_sync(mask, part, lane_mask, width); });
}

/// The sum over each group of `width` lanes, with the same bits in all of them. `width` is a power of two, and
/// `mask` names whole groups.
template <class T, detail::if_numbers<T> = 0>
__device__ __forceinline__ T warp_sum(unsigned mask, T z, int width = detail::warp_size) {
  for (int distance = width / 2; distance > 0; distance /= 2) {
    z = op::plus{}(z, argand::shfl_xor(mask, z, distance, width));
  }
  return z;
}

/// The sum over all 32 lanes, each of which must make the call.
template <class T, detail::if_numbers<T> = 0> __device__ __forceinline__ T warp_sum(const T& z) {
  return argand::warp_sum(detail::whole_warp, z);
}

} // namespace argand
#endif
