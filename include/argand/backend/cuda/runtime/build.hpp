// What the CUDA back end must know of how the caller's file is compiled.
#pragma once

#include <thrust/version.h>

// Thrust's types carry the list of architectures in their names, and what a kernel holds depends on that list and on
// -rdc. The linker keeps one function of each name, so the back end's namespace carries them too.
#define ARGAND_JOIN_ALL(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, ...) \
  a##b##_##c##d##e##f##g##h##i##j##k##l##m##n##o##p##q##r##s##t
#define ARGAND_JOIN(...) ARGAND_JOIN_ALL(__VA_ARGS__, , , , , , , , , , , , , , , , , , , )
#ifdef __CUDACC_RDC__
#define ARGAND_BUILD ARGAND_JOIN(r, THRUST_VERSION, __CUDA_ARCH_LIST__)
#else
#define ARGAND_BUILD ARGAND_JOIN(w, THRUST_VERSION, __CUDA_ARCH_LIST__)
#endif

// Asks for room for `blocks` on each multiprocessor, which limits a kernel's registers. The device linker rejects a
// kernel whose functions take more, so under -rdc there is no such limit.
#ifdef __CUDACC_RDC__
#define ARGAND_RESIDENT_BOUNDS(threads, blocks) __launch_bounds__(threads)
#else
#define ARGAND_RESIDENT_BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)
#endif

namespace argand::detail {
inline namespace ARGAND_BUILD {
namespace gpu {

#ifdef __CUDACC_RDC__
inline constexpr bool is_relocatable = true;
#else
inline constexpr bool is_relocatable = false;
#endif

#ifdef __NVCC__
inline constexpr int architectures[] = {__CUDA_ARCH_LIST__}; ///< The oldest first.
#else
inline constexpr int architectures[] = {0};
#endif

} // namespace gpu
} // namespace ARGAND_BUILD
} // namespace argand::detail
