// Scratch memory for one launch: in stream order, or for the life of a graph under capture.
#pragma once

#include <argand/backend/cuda/runtime/capture.hpp>

#include <memory>

namespace argand::detail::gpu {

/// The memory is zero, or as earlier kernels' exchanges left it, so a warmed-up call needs nothing but its launch.
class scratch {
public:
  scratch(const stream& on, index_t words) : stream_(on.handle) {
    const context current = on.current_context();
    if (on.is_capturing()) {
      take_for_graph(current, words);
    } else {
      take_in_stream_order(current, words);
    }
  }

  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  /// Goes back to the pool, for use by other streams once the work queued so far is done.
  ~scratch() {
    if (!loan_.block.empty() && block_->pending && cudaEventRecord(block_->last_use, stream_) != cudaSuccess) {
      // The stream is of another context. Or the context has failed, and will free the memory.
      block_->pending = false;
      block_->uses = 0;
      if (cudaStreamSynchronize(stream_) != cudaSuccess) {
        loan_.block.clear();
      }
      cudaGetLastError();
    }
  }

  /// Call it after the launch. Under capture, later calls that depend on that launch may then use the memory too.
  void mark_launched() {
    if (capture_ != nullptr) {
      capture_->offer(capture_point(stream_), block_);
    }
  }

  [[nodiscard]] word* device() const { return block_->device; }

  /// A number that differs from that of every earlier use of the mailbox.
  [[nodiscard]] std::uint32_t use() const { return block_->uses; }

  /// Pinned host memory that kernels can write to.
  word* mailbox(index_t words) {
    if (block_->mailbox_words < words) {
      constexpr index_t least_words = 2048; // Growing frees the old memory, which waits for the whole device.
      const relaxed_capture relaxed;
      block_->mailbox_words = 0;
      check(cudaFreeHost(std::exchange(block_->mailbox, nullptr)), "argand: freeing pinned memory");
      const index_t size = larger(words, least_words);
      check(cudaHostAlloc(&block_->mailbox, bytes_of(size), cudaHostAllocMapped), "argand: allocating pinned memory");
      block_->mailbox_words = size;
      std::fill_n(block_->mailbox, size, word{0});
    }
    return block_->mailbox;
  }

  /// Says that the kernel is done with the memory, which saves recording an event.
  void mark_idle() { block_->pending = false; }

private:
  static std::size_t bytes_of(index_t words) { return static_cast<std::size_t>(words) * sizeof(word); }

  void borrow(const context& current, index_t words, const unsigned long long* stream_id) {
    loan_.pool = &scratch_pool::of(current);
    loan_.context_id = current.id;
    loan_.block = loan_.pool->take(words, stream_id);
    block_ = &loan_.block.front();
  }

  void take_in_stream_order(const context& current, index_t words) {
    unsigned long long stream_id = 0;
    check(cudaStreamGetId(stream_, &stream_id), "argand: the stream is not usable");
    borrow(current, words, &stream_id);
    block_->stream_id = stream_id;
    // Zeroing again before a 31-bit tag can wrap keeps an old word from passing for a new one.
    constexpr std::uint32_t most_uses = 1U << 31U;
    if (block_->uses == 0 || block_->uses == most_uses) {
      check(cudaMemsetAsync(block_->device, 0, bytes_of(block_->words), stream_), "argand: zeroing scratch memory");
      std::fill_n(block_->mailbox, block_->mailbox_words, word{0});
      block_->uses = 0;
    }
    block_->uses += 1;
    block_->pending = true;
  }

  // A new block is zeroed now on a stream of its own, so that the graph needs no memset node. Replays go uncounted, so
  // it is zeroed again when it comes back.
  void take_for_graph(const context& current, index_t words) {
    const capture_point point(stream_);
    capture_ = &capture::at(point);
    block_ = capture_->reuse(point, words);
    if (block_ != nullptr) {
      return;
    }
    borrow(current, words, nullptr);
    const relaxed_capture relaxed;
    block_->uses = 0;
    block_->pending = false;
    cudaStream_t side = nullptr;
    check(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking), "argand: creating a stream");
    const std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)> owner(side, cudaStreamDestroy);
    check(cudaMemsetAsync(block_->device, 0, bytes_of(block_->words), side), "argand: zeroing scratch memory");
    check(cudaStreamSynchronize(side), "argand: zeroing scratch memory");
    capture_->keep(std::move(loan_));
  }

  cudaStream_t stream_;
  scratch_loan loan_;
  scratch_block* block_ = nullptr;
  capture* capture_ = nullptr;
};

/// Calls `launch` with scratch memory, or with null if it needs none, and then waits unless the policy is par_nosync.
template <class Launch> void with_scratch(const stream& on, index_t words, Launch launch) {
  if (words == 0) {
    launch(nullptr);
    return on.wait_unless_nosync();
  }
  scratch memory(on, words);
  launch(memory.device());
  memory.mark_launched();
  if (on.waits) {
    on.wait();
    memory.mark_idle();
  }
}

} // namespace argand::detail::gpu
