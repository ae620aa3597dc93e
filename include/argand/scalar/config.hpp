// The compiler's annotations, under one spelling for nvcc, NVRTC and host compilers.
#pragma once

namespace argand::detail {
inline constexpr int warp_size = 32;
} // namespace argand::detail

#ifdef __CUDACC__
#define ARGAND_HOST_DEVICE __host__ __device__
#else
#define ARGAND_HOST_DEVICE
#endif

// For small functions whose call would cost more than their body.
#ifdef __CUDACC__
#define ARGAND_INLINE __host__ __device__ __forceinline__
#else
#define ARGAND_INLINE inline __attribute__((always_inline))
#endif

// For rare paths, which should cost the ordinary path neither registers nor code.
#ifdef __CUDACC_RTC__
#define ARGAND_RARE __device__ __noinline__
#else
#define ARGAND_RARE ARGAND_HOST_DEVICE __attribute__((noinline, cold))
#endif

// Marks a host-and-device template that is instantiated for one side at a time, and calls that side's functions.
#ifdef __NVCC__
#define ARGAND_CALLS_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define ARGAND_CALLS_EITHER_SIDE
#endif

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define ARGAND_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define ARGAND_UNROLL // nvcc's front end does not pass GCC's pragma on.
#else
#define ARGAND_UNROLL _Pragma("GCC unroll 16")
#endif

// For a device loop that is short, or whose body is long.
#ifdef __CUDA_ARCH__
#define ARGAND_ROLLED _Pragma("unroll 1")
#else
#define ARGAND_ROLLED
#endif
