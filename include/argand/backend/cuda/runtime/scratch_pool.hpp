// The cache of scratch memory: one pool for each CUDA context, shared by all threads and streams.
#pragma once

#include <argand/backend/cuda/runtime/context.hpp>
#include <argand/backend/cuda/runtime/stream.hpp>

#include <algorithm>
#include <cstdint>
#include <list>
#include <map>
#include <mutex>

namespace argand::detail::gpu {

using word = unsigned long long;

struct scratch_block {
  word* device = nullptr;
  index_t words = 0;
  word* mailbox = nullptr; ///< Pinned host memory, allocated by the first call that returns a value.
  index_t mailbox_words = 0;
  std::uint32_t uses = 0; ///< Since the memory was last zeroed. At 0 it has yet to be.
  cudaEvent_t last_use = nullptr;
  bool pending = false; ///< Whether the work before `last_use` may still be running.
  unsigned long long stream_id = 0;
};

/// A block on loan is a list of one, which moves in and out of the pool with no allocation.
using loaned_block = std::list<scratch_block>;

class scratch_pool {
public:
  /// Pools are never destroyed, so that a static destructor can still make calls. The context frees their memory.
  static scratch_pool& of(const context& current) {
    static auto& pools = *new std::map<CUcontext, scratch_pool>;
    const std::scoped_lock lock(mutex());
    scratch_pool& pool = pools[current.handle];
    if (pool.context_id_ != current.id) {
      pool.blocks_.clear();
      pool.context_id_ = current.id;
    }
    return pool;
  }

  /// A block that no other work can touch once the stream reaches the caller's. A stream gets back the block that it
  /// used last without waiting for it. With no `stream_id`, the block is idle now.
  loaned_block take(index_t words, const unsigned long long* stream_id) {
    loaned_block loan;
    std::unique_lock<std::mutex> lock(mutex());
    const auto take_if = [&](auto is_free) {
      const auto found = std::find_if(blocks_.begin(), blocks_.end(), [&](const scratch_block& block) {
        return block.words >= words && is_free(block);
      });
      if (found != blocks_.end()) {
        loan.splice(loan.begin(), blocks_, found);
      }
      return !loan.empty();
    };
    if (take_if([&](const scratch_block& block) {
          return block.pending && stream_id != nullptr && block.stream_id == *stream_id;
        }) ||
        take_if([](const scratch_block& block) { return !block.pending; })) {
      return loan;
    }
    const relaxed_capture relaxed;
    if (!take_if([](const scratch_block& block) { return cudaEventQuery(block.last_use) == cudaSuccess; })) {
      lock.unlock();
      // A stream's block serves its later calls too. A graph may need one for each of many branches.
      loan.push_back(allocate(words, stream_id != nullptr ? 8192 : 64));
    }
    return loan;
  }

  /// Makes no CUDA call, so a graph's destructor may use it. A block of a context that is gone is dropped.
  void give_back(loaned_block& loan, unsigned long long context_id) {
    const std::scoped_lock lock(mutex());
    if (context_id == context_id_) {
      blocks_.splice(blocks_.begin(), loan);
    }
  }

private:
  static std::mutex& mutex() {
    static auto& guard = *new std::mutex;
    return guard;
  }

  // Sizes are powers of two, so that calls of growing size leave few blocks behind.
  static scratch_block allocate(index_t words, index_t least_words) {
    scratch_block block;
    for (block.words = least_words; block.words < words;) {
      block.words *= 2;
    }
    check(cudaMalloc(&block.device, static_cast<std::size_t>(block.words) * sizeof(word)),
          "argand: allocating scratch memory");
    const cudaError_t status = cudaEventCreateWithFlags(&block.last_use, cudaEventDisableTiming);
    if (status != cudaSuccess) {
      cudaFree(block.device);
    }
    check(status, "argand: creating an event");
    return block;
  }

  unsigned long long context_id_ = 0;
  std::list<scratch_block> blocks_;
};

/// Gives its block back when it ends.
struct scratch_loan {
  scratch_pool* pool = nullptr;
  unsigned long long context_id = 0;
  loaned_block block;

  scratch_loan() = default;
  scratch_loan(scratch_loan&&) = default;
  ~scratch_loan() {
    if (!block.empty()) {
      pool->give_back(block, context_id);
    }
  }
};

} // namespace argand::detail::gpu
