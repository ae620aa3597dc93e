// A reduction whose result the host waits for.
#pragma once

#include <argand/backend/cuda/reduce/mailbox.hpp>
#include <argand/backend/cuda/reduce/whole.hpp>

namespace argand::detail::gpu {

/// Each of a few blocks posts its state straight to the host, which saves the device's second round of merging. One
/// more block posts an empty state behind the fence that shows the host earlier writes, so the others need not wait.
template <class Work, class Source, class Accumulator>
__global__ void __launch_bounds__(reduce_threads)
    reduce_blocks_kernel(const ARGAND_GRID_CONSTANT Work work, Source source, Accumulator accumulator, word* mailbox,
                         std::uint32_t tag) {
  await_earlier_kernels();
  using state = typename Accumulator::state;
  const unsigned blocks = gridDim.x - 1;
  const auto own = host_letter<state>(mailbox, blockIdx.x, tag);
  if (blockIdx.x == blocks) {
    if (threadIdx.x == 0) {
      own.post(accumulator.identity());
    }
    return;
  }
  const state of_block = accumulate_block(work, source, accumulator, blocks);
  if (warp_index() == 0) {
    own.post_together(from_lane(of_block, 0), lane_index());
  }
}

/// The host cannot call a device functor, and a warp posts no more than a pair of words from each lane.
template <class Accumulator, class State = typename Accumulator::state>
inline constexpr bool merges_on_host = is_portable_v<Accumulator> && pairs_in<State> <= warp_size;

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

/// Launches when it is made, so that the host can queue other work before it waits for the result.
template <class Work, class Source, class Accumulator> class started_reduction {
public:
  started_reduction(const stream& on, const Work& work, const Source& source, const Accumulator& accumulator)
      : stream_(on), accumulator_(accumulator), blocks_(launcher::template blocks_for<Source>(work)),
        memory_(on, launcher::words_for(blocks_)) {
    if constexpr (merges_on_host<Accumulator>) {
      if (posts_states()) {
        on.launch(reduce_blocks_kernel<Work, Source, Accumulator>, blocks_ + 1, reduce_threads, work, source,
                  accumulator, state_mailbox(), memory_.use());
        return;
      }
    }
    launcher::launch(on, blocks_, memory_.device(), work, source, accumulator, result_letter());
  }

  auto result() {
    receiver inbox(stream_, Source::stores);
    const value total = receive(inbox);
    memory_.mark_idle();
    return total;
  }

private:
  using launcher = reduce_launcher<Accumulator>;
  using state = typename Accumulator::state;
  using value = typename finished_type<Accumulator>::type;

  word* state_mailbox() { return memory_.mailbox((reduce_tuning::few_blocks + 1) * host_letter_words<state>); }
  auto result_letter() { return host_letter<value>(memory_.mailbox(host_letter_words<value>), 0, memory_.use()); }

  [[nodiscard]] bool posts_states() const { return blocks_ <= reduce_tuning::few_blocks; }

  value receive(receiver& inbox) {
    if constexpr (merges_on_host<Accumulator>) {
      if (posts_states()) {
        word* const mailbox = state_mailbox();
        const auto state_of = [&](int block) {
          return inbox.receive(host_letter<state>(mailbox, block, memory_.use()));
        };
        const state total = merge_in_pairs(accumulator_, static_cast<int>(blocks_), state_of);
        state_of(static_cast<int>(blocks_));
        return accumulator_.finish(total);
      }
    }
    return inbox.receive(result_letter());
  }

  stream stream_;
  Accumulator accumulator_;
  index_t blocks_;
  scratch memory_;
};

} // namespace argand::detail::gpu
