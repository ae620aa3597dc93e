// Asking the L2 cache for what later blocks will read. It keeps memory busy while blocks compute, merge or wait.
#pragma once

#include <argand/backend/cuda/memory.hpp>
#include <argand/tensor/dimensions.hpp>

namespace argand::detail::gpu {

__device__ __forceinline__ void prefetch(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

/// For a grid whose blocks go through an array in order, in equal shares.
struct read_ahead {
  static constexpr unsigned fraction_bits = 16;
  static constexpr index_t most_out_of_order = 256 << 10; ///< Bytes, within which blocks may take any order.
  std::uint64_t share = 0;                                ///< Elements for each block, with a fraction.
  unsigned distance = 0;                                  ///< In blocks.
  unsigned end = 0;                                       ///< The blocks before this one ask.
  unsigned streaming = 0;                                 ///< A bit for each strided operand to ask for.

  /// In bytes. Beyond either, lines would be evicted before their use.
  struct limits {
    index_t ahead;
    index_t share;
  };

  static read_ahead of(index_t elements, index_t element_bytes, index_t blocks, limits most, unsigned streaming = 0) {
    const index_t bytes = elements * element_bytes;
    if (bytes < cached_bytes || bytes > blocks * most.share) {
      return {};
    }
    const index_t distance = most.ahead / divide_up(bytes, blocks);
    return {static_cast<std::uint64_t>((elements << fraction_bits) / blocks), static_cast<unsigned>(distance),
            static_cast<unsigned>(blocks - distance - 2), streaming};
  }

  /// For the strided input `leading` if it has few gaps, and for the others with its strides.
  template <int Operands, int Capacity>
  static read_ahead along(const dimensions<Operands, Capacity>& shape, int leading, index_t element_bytes,
                          index_t blocks, limits most) {
    index_t span = 1;
    unsigned streaming = (1U << Operands) - 2;
    for (const auto& each : shape) {
      span += (each.extent - 1) * each.strides.of[leading];
      for (int input = 1; input < Operands; ++input) {
        streaming &= each.strides.of[input] == each.strides.of[leading] ? ~0U : ~(1U << input);
      }
    }
    if (const index_t elements = shape.size(); span < elements || span > elements + elements / 8) {
      return {};
    }
    return of(span, element_bytes * __builtin_popcount(streaming), blocks, most, streaming);
  }

  template <class Source> __device__ __forceinline__ void ask(const Source& source) const {
    if (threadIdx.x == 0 && blockIdx.x < end) {
      source.fetch(asking_slots{(blockIdx.x + distance) * share >> fraction_bits,
                                static_cast<unsigned>(share >> fraction_bits) + 1, streaming});
    }
  }

private:
  /// Slots that give no values.
  struct asking_slots {
    std::uint64_t first;
    unsigned elements;
    unsigned streaming;

    template <class T> __device__ __forceinline__ int load([[maybe_unused]] const char* bytes) const {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
      constexpr unsigned unit = widest_access;
      const auto address = address_of(bytes + first * sizeof(T)) / unit * unit;
      const unsigned size = divide_up(elements * unsigned{sizeof(T)}, +unit) * unit;
      asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address), "r"(size));
#endif
      return 0;
    }
    template <class T, int Operand> __device__ __forceinline__ int gather(const char* bytes) const {
      return (streaming >> Operand) % 2 == 1 ? load<T>(bytes) : 0;
    }
    template <class... Iterator> __device__ __forceinline__ int read(const Iterator&... /*iterator*/) const {
      return 0;
    }
  };
};

} // namespace argand::detail::gpu
