// A reduction whose result the host waits for.
#pragma once

#include <argand/backend/cuda/mailbox.hpp>
#include <argand/backend/cuda/reduce.hpp>

namespace argand::detail::gpu {

/// Each of a few blocks posts its state straight to the host, which saves the device's second round of merging.
template <class Source, class Accumulator>
__global__ void __launch_bounds__(reduce_threads)
    reduce_blocks_kernel(index_t n, Source source, Accumulator accumulator, word* mailbox, std::uint32_t tag) {
  using state = typename Accumulator::state;
  const state of_block = accumulate_block(n, source, accumulator);
  if (warp_index() == 0) {
    host_letter<state>(mailbox, blockIdx.x, tag).post_together(from_lane(of_block, 0), lane_index());
  }
}

/// Whether the host can merge an accumulator's states. It cannot call a device functor.
template <class Accumulator, class = void> inline constexpr bool merges_on_host = false;
template <class Accumulator>
inline constexpr bool merges_on_host<Accumulator, enable_if_t<Accumulator::is_portable>> = true;

/// Merges in the tree that merge_block has, so the bits are the same as if the device had done it.
template <class Accumulator, class StateOf>
auto merge_in_pairs(const Accumulator& accumulator, int count, StateOf state_of) {
  typename Accumulator::state pending[8 * sizeof(int)];
  int depth = 0;
  for (int block = 0; block < count; ++block) {
    pending[depth++] = state_of(block);
    for (int completed = block; depth > 1 && (completed % 2 == 1 || block == count - 1); completed /= 2) {
      --depth;
      pending[depth - 1] = accumulator.merge(pending[depth - 1], pending[depth]);
    }
  }
  return pending[0];
}

template <class Source, class Accumulator>
auto reduce(const stream& on, index_t n, const Source& source, const Accumulator& accumulator) {
  using launcher = reduce_launcher<Accumulator>;
  using result = decltype(accumulator.finish(accumulator.initial()));
  const index_t blocks = launcher::template blocks_for<Source>(n);
  scratch memory(on, launcher::words_for(blocks), false);
  if constexpr (merges_on_host<Accumulator>) {
    if (blocks <= few_blocks) {
      using state = typename Accumulator::state;
      word* const mailbox = memory.mailbox(few_blocks * host_letter_words<state>);
      on.launch(reduce_blocks_kernel<Source, Accumulator>, blocks, reduce_threads, n, source, accumulator, mailbox,
                memory.use());
      receiver inbox(on, stores_v<Source>);
      const state total = merge_in_pairs(accumulator, static_cast<int>(blocks), [&](int block) {
        return inbox.receive(host_letter<state>(mailbox, block, memory.use()));
      });
      memory.mark_idle();
      return accumulator.finish(total);
    }
  }
  const auto mail = host_letter<result>(memory.mailbox(host_letter_words<result>), 0, memory.use());
  launcher::launch(on, blocks, memory.device(), n, source, accumulator, mail);
  const result value = receiver(on, stores_v<Source>).receive(mail);
  memory.mark_idle();
  return value;
}

} // namespace argand::detail::gpu
