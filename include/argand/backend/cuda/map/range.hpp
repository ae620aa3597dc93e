// Map over a range on the device: one tile a block.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/backend/cuda/device/slots.hpp>

namespace argand::detail::gpu {

template <class Source, class Sink> struct map_shape {
  static constexpr int pack = pack_for(larger(Source::widest, Sink::widest));
  // A thread does best with about two accesses in flight.
  static constexpr int packs = pack * Source::array_bytes >= 2 * widest_access ? 1 : 2;
  static constexpr int threads = 256 / packs;
  using packed = tiling<threads, pack, packs>;
  // For ragged ends and offset arrays. Neighbouring threads take neighbouring elements, so stores still fill sectors.
  using unpacked = tiling<warp_size, 1, packed::per_thread>;
};

/// Tiles start after the first `head` elements, which one more block takes.
template <class Source, class Sink>
__global__ void __launch_bounds__((map_shape<Source, Sink>::threads))
    map_kernel(index_t n, index_t head, index_t packed_tiles, Source source, Sink sink) {
  await_earlier_kernels();
  using shape = map_shape<Source, Sink>;
  const index_t start = head + blockIdx.x * shape::packed::elements;
  const auto copy = [&](const auto& mine) { sink.store(mine, source.fetch(mine)); };
  if (blockIdx.x < packed_tiles) {
    copy(shape::packed::template whole<fit::aligned>(start, thread_index()));
  } else {
    const index_t of_warp = (start < n ? start : 0) + warp_index() * shape::unpacked::elements;
    copy(shape::unpacked::partial(of_warp, lane_index(), start < n ? n : head));
  }
}

template <bool OneKernel = false, class Source, class Sink>
void map(const stream& on, index_t n, const Source& source, const Sink& sink) {
  using shape = map_shape<Source, Sink>;
  // Tiles that start on a cache line of the output share no sector, and an offset common to all arrays then goes away.
  constexpr std::uintptr_t line = 128;
  index_t head = 0;
  detail::for_each_buffer(sink, site_in(n), [&](const buffer& out, const auto& /*at*/) {
    head =
        n > shape::packed::elements ? static_cast<index_t>((0 - address_of(out.data)) % line) / out.element_bytes : 0;
  });
  bool aligned = true;
  const auto note = [&](const buffer& array, const auto& /*at*/) {
    const auto pack_bytes = static_cast<unsigned>(access_for(shape::pack * static_cast<int>(array.element_bytes)));
    const auto first = address_of(array.data) + static_cast<std::uintptr_t>(head * array.element_bytes);
    aligned = aligned && (array.bytes == array.element_bytes || first % pack_bytes == 0);
  };
  detail::for_each_buffer(source, site_in(n), note);
  detail::for_each_buffer(sink, site_in(n), note);
  const index_t blocks = divide_up(n - head, shape::packed::elements) + (head > 0 ? 1 : 0);
  on.launch(map_kernel<Source, Sink>, blocks, shape::threads, n, head,
            aligned ? (n - head) / shape::packed::elements : 0, source, sink);
}

} // namespace argand::detail::gpu
