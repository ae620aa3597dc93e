// Slots on the device for a range: one thread's share of a tile.
#pragma once

#include <argand/backend/cuda/device/side.hpp>

namespace argand::detail::gpu {

/// How many elements of this size make one access. Four at most, to bound the length of a batch.
constexpr ARGAND_HOST_DEVICE int pack_for(int element_bytes) {
  return widest_access % element_bytes == 0 ? smaller(widest_access / element_bytes, 4) : 1;
}

enum class fit {
  partial, ///< Only the elements less than `remaining` past `first` exist.
  whole,
  aligned ///< Whole, and every array is known to be aligned to a pack.
};

/// `Packs` runs of `Pack` consecutive elements, `Stride` elements apart, from `first`. That is a multiple of `Pack`,
/// unless the fit is `aligned`.
/// Which thread gets which element does not depend on the address: a weakly aligned array only takes narrower accesses.
template <int Pack, int Packs, int Stride, fit Fit> struct slots {
  using side = device_side;
  static constexpr int count = Pack * Packs;
  index_t first;
  int remaining = 0;

  static constexpr ARGAND_INLINE int offset(int k) { return k / Pack * Stride + k % Pack; }
  [[nodiscard]] ARGAND_INLINE bool holds(int k) const { return Fit != fit::partial || offset(k) < remaining; }
  [[nodiscard]] ARGAND_INLINE index_t index(int k) const { return first + offset(k); }
  template <int Column> [[nodiscard]] ARGAND_INLINE index_t position(int k) const { return index(k); }

  template <class T, int Column = 0> __device__ __forceinline__ batch<T, count> load(const char* bytes) const {
    batch<T, count> values;
    for_each_access<T>(bytes, [&](auto width, auto length, const char* address, int k) {
      load_as<width.value, length.value>(address, values.items + k);
    });
    return values;
  }

  template <int Column = 0, class T>
  __device__ __forceinline__ void store(char* bytes, const batch<T, count>& values) const {
    for_each_access<T>(bytes, [&](auto width, auto length, char* address, int k) {
      store_as<width.value, length.value>(address, values.items + k);
    });
  }

private:
  template <class T, class Byte, class Move>
  __device__ __forceinline__ void for_each_access(Byte* bytes, Move move) const {
    constexpr index_t size = sizeof(T);
    Byte* const start = bytes + first * size;
    if constexpr (Fit == fit::aligned || (Fit == fit::whole && Pack > 1)) {
      constexpr int width = access_for(Pack * sizeof(T));
      if (Fit == fit::aligned || __builtin_expect(address_of(bytes) % width == 0, 1)) {
        ARGAND_UNROLL
        for (int k = 0; k < count; k += Pack) {
          move(access<width>{}, access<Pack>{}, start + offset(k) * size, k);
        }
        return;
      }
    }
    with_element_access<T>(bytes, [&](auto width) {
      ARGAND_UNROLL
      for (int k = 0; k < count; ++k) {
        if (holds(k)) {
          move(width, access<1>{}, start + offset(k) * size, k);
        }
      }
    });
  }
};

/// `Threads` neighbouring threads share a tile, and each takes `Packs` packs of it.
template <int Threads, int Pack, int Packs> struct tiling {
  static constexpr int threads = Threads;
  static constexpr int per_thread = Pack * Packs;
  static constexpr index_t elements = index_t{Threads} * per_thread;
  template <fit Fit> using slots_t = slots<Pack, Packs, Threads * Pack, Fit>;

  // NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result): a place within a tile fits 32 bits.
  template <fit Fit = fit::whole> static __device__ __forceinline__ slots_t<Fit> whole(index_t start, int thread) {
    return {start + thread * Pack};
  }

  static __device__ __forceinline__ slots_t<fit::partial> partial(index_t start, int thread, index_t n) {
    return {start + thread * Pack, static_cast<int>(smaller(n - start, +elements)) - thread * Pack};
  }
  // NOLINTEND(bugprone-implicit-widening-of-multiplication-result)

  /// Calls `visit` with this thread's slots in the tile of [0, n) that begins at `start`.
  template <class Visit>
  static __device__ __forceinline__ void visit(index_t start, int thread, index_t n, Visit visit) {
    if (n - start >= elements) {
      visit(whole(start, thread));
    } else {
      visit(partial(start, thread, n));
    }
  }
};

} // namespace argand::detail::gpu
