// Map on the device: one tile a block.
#pragma once

#include <argand/backend/cuda/collective.hpp>
#include <argand/backend/cuda/slots.hpp>

namespace argand::detail::gpu {

inline constexpr int map_threads = 128;

template <class Source, class Sink> struct map_shape {
  static constexpr int pack = pack_for(larger(Source::widest, Sink::widest));
  using packed = tiling<map_threads, pack, 2>;
  // For ragged ends and offset arrays. Neighbouring threads take neighbouring elements, so stores still fill sectors.
  using unpacked = tiling<map_threads, 1, packed::per_thread>;
};

template <class Source, class Sink>
__global__ void __launch_bounds__(map_threads) map_kernel(index_t n, index_t packed_tiles, Source source, Sink sink) {
  using shape = map_shape<Source, Sink>;
  const index_t start = blockIdx.x * shape::packed::elements;
  const auto copy = [&](const auto& mine) { sink.store(mine, source.fetch(mine)); };
  if (blockIdx.x < packed_tiles) {
    copy(shape::packed::template whole<fit::aligned>(start, thread_index()));
  } else {
    copy(shape::unpacked::partial(start, thread_index(), n));
  }
}

template <class Source, class Sink> void map(const stream& on, index_t n, const Source& source, const Sink& sink) {
  using shape = map_shape<Source, Sink>;
  bool aligned = true;
  const auto note = [&](const buffer& array) {
    const auto pack_bytes = static_cast<unsigned>(access_for(shape::pack * static_cast<int>(array.element_bytes)));
    aligned = aligned && (array.bytes == array.element_bytes || address_of(array.data) % pack_bytes == 0);
  };
  source.for_each_buffer(n, note);
  sink.for_each_buffer(n, note);
  on.launch(map_kernel<Source, Sink>, divide_up(n, shape::packed::elements), map_threads, n,
            aligned ? n / shape::packed::elements : 0, source, sink);
}

} // namespace argand::detail::gpu
