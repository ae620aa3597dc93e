// What the calls in one stream capture share: the graph's own allocations, and its scratch memory.
#pragma once

#include <argand/backend/cuda/runtime/scratch_pool.hpp>

#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace argand::detail::gpu {

inline constexpr const char* reading_the_graph = "argand: reading the graph under capture";

/// Where a stream under capture stands: its next node will follow `last_nodes`.
struct capture_point {
  unsigned long long id = 0; ///< Never reused.
  cudaGraph_t graph = nullptr;
  std::vector<cudaGraphNode_t> last_nodes;

  explicit capture_point(cudaStream_t handle) {
    cudaStreamCaptureStatus status{};
    const cudaGraphNode_t* nodes = nullptr;
    std::size_t count = 0;
    // From CUDA 12.3 on an edge may carry data, and a query that leaves it out fails.
#if CUDART_VERSION >= 13000
    const cudaGraphEdgeData* edges = nullptr;
    check(cudaStreamGetCaptureInfo(handle, &status, &id, &graph, &nodes, &edges, &count), reading_the_graph);
#elif CUDART_VERSION >= 12030
    const cudaGraphEdgeData* edges = nullptr;
    check(cudaStreamGetCaptureInfo_v3(handle, &status, &id, &graph, &nodes, &edges, &count), reading_the_graph);
#else
    check(cudaStreamGetCaptureInfo(handle, &status, &id, &graph, &nodes, &count), reading_the_graph);
#endif
    check(status == cudaStreamCaptureStatusActive ? cudaSuccess : cudaErrorStreamCaptureInvalidated,
          "argand: the graph capture has already failed");
    last_nodes.assign(nodes, nodes + count);
  }
};

inline std::vector<cudaGraphNode_t> dependencies_of(cudaGraphNode_t node) {
  std::vector<cudaGraphNode_t> nodes;
  std::size_t count = 0;
  for (bool counted = false; !counted || nodes.size() < count; counted = true) {
    nodes.resize(count);
    cudaGraphNode_t* const to = counted ? nodes.data() : nullptr;
#if CUDART_VERSION >= 12030
    std::vector<cudaGraphEdgeData> edges(count);
#endif
#if CUDART_VERSION >= 13000
    check(cudaGraphNodeGetDependencies(node, to, counted ? edges.data() : nullptr, &count), reading_the_graph);
#elif CUDART_VERSION >= 12030
    check(cudaGraphNodeGetDependencies_v2(node, to, counted ? edges.data() : nullptr, &count), reading_the_graph);
#else
    check(cudaGraphNodeGetDependencies(node, to, &count), reading_the_graph);
#endif
  }
  return nodes;
}

/// Calls `visit` on the nodes that a stream's next one will follow, the nearest first, until it returns true. It
/// neither visits nor passes those that are `seen`, and adds to them.
template <class Visit>
bool find_earlier_node(const capture_point& point, std::unordered_set<cudaGraphNode_t>& seen, Visit visit) {
  std::vector<cudaGraphNode_t> queue = point.last_nodes;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (cudaGraphNode_t node = queue[next]; seen.insert(node).second) {
      if (visit(node)) {
        return true;
      }
      const auto earlier = dependencies_of(node);
      queue.insert(queue.end(), earlier.begin(), earlier.end());
    }
  }
  return false;
}

/// The graph owns it, through a user object, and so do the executables that are made from the graph.
class capture {
public:
  static capture& at(const capture_point& point) {
    {
      const std::scoped_lock lock(registry().guard);
      if (const auto found = registry().live.find(point.id); found != registry().live.end()) {
        return *found->second;
      }
    }
    constexpr const char* what = "argand: tying scratch memory to the graph";
    auto made = std::make_unique<capture>(point.id);
    cudaUserObject_t object = nullptr;
    check(cudaUserObjectCreate(&object, made.get(), 1, cudaUserObjectNoDestructorSync), what);
    capture* const owned = made.release();
    const cudaError_t retained = cudaGraphRetainUserObject(point.graph, object);
    cudaUserObjectRelease(object);
    check(retained, what);
    const std::scoped_lock lock(registry().guard);
    return *registry().live.try_emplace(point.id, owned).first->second; // Another thread may have been sooner.
  }

  explicit capture(unsigned long long id) : id_(id) {}
  capture(const capture&) = delete;
  capture& operator=(const capture&) = delete;
  ~capture() {
    const std::scoped_lock lock(registry().guard);
    registry().live.erase(id_);
  }

  /// The range that cudaMallocAsync gave around an address, or an empty one. Such memory has no mapping before the
  /// graph runs, so only the graph knows of it. Each node is read once.
  address_range allocation_of(const capture_point& point, std::uintptr_t address) {
    const std::scoped_lock lock(guard_);
    find_earlier_node(point, searched_, [&](cudaGraphNode_t node) {
      cudaGraphNodeType type{};
      check(cudaGraphNodeGetType(node, &type), reading_the_graph);
      if (type == cudaGraphNodeTypeMemAlloc) {
        cudaMemAllocNodeParams allocation{};
        check(cudaGraphMemAllocNodeGetParams(node, &allocation), reading_the_graph);
        note_allocation(address_of(allocation.dptr), address_of(allocation.dptr) + allocation.bytesize);
      }
      return false;
    });
    const auto found = starts_by_end_.upper_bound(address);
    return found != starts_by_end_.end() && found->second <= address
               ? address_range{found->second, found->first - found->second}
               : address_range{};
  }

  /// The block of a call that ends before the next node starts, if one is among the nearest nodes.
  scratch_block* reuse(const capture_point& point, index_t words) {
    constexpr std::size_t most_searched = 256;
    const std::scoped_lock lock(guard_);
    scratch_block* block = nullptr;
    std::unordered_set<cudaGraphNode_t> seen;
    find_earlier_node(point, seen, [&](cudaGraphNode_t node) {
      if (const auto found = last_used_by_.find(node); found != last_used_by_.end() && found->second->words >= words) {
        block = last_used_by_.extract(found).mapped();
      }
      return block != nullptr || seen.size() == most_searched;
    });
    return block;
  }

  void keep(scratch_loan&& loan) {
    const std::scoped_lock lock(guard_);
    loans_.push_back(std::move(loan));
  }

  /// Says that the node which was just captured is the last to use the block.
  void offer(const capture_point& point, scratch_block* block) {
    const std::scoped_lock lock(guard_);
    if (point.last_nodes.size() == 1) {
      last_used_by_[point.last_nodes.front()] = block;
    }
  }

private:
  struct captures {
    std::mutex guard;
    std::unordered_map<unsigned long long, capture*> live;
  };
  static captures& registry() {
    static auto& all = *new captures; // Never destroyed, since a graph may outlive the static objects.
    return all;
  }

  // A graph may use an address again after it is freed, so ranges that overlap are joined.
  void note_allocation(std::uintptr_t start, std::uintptr_t end) {
    for (auto other = starts_by_end_.upper_bound(start); other != starts_by_end_.end() && other->second < end;) {
      start = smaller(start, other->second);
      end = larger(end, other->first);
      other = starts_by_end_.erase(other);
    }
    starts_by_end_[end] = start;
  }

  unsigned long long id_;
  std::mutex guard_;
  std::unordered_set<cudaGraphNode_t> searched_;
  std::map<std::uintptr_t, std::uintptr_t> starts_by_end_;
  std::list<scratch_loan> loans_;
  std::unordered_map<cudaGraphNode_t, scratch_block*> last_used_by_;
};

} // namespace argand::detail::gpu
