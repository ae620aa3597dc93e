// The three ways in which users call, and the time of one call in each.
#pragma once

#include <harness/device.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>

namespace bench {

enum class way : std::uint8_t { waiting, queued, graph };
inline constexpr std::array all_ways{way::waiting, way::queued, way::graph};

inline std::string name_of(way how) {
  return std::array{"waiting", "queued", "graph"}.at(static_cast<std::size_t>(how));
}

/// Makes some calls in one way, and returns when the last is done.
inline std::function<void()> batch_of(const std::function<void(call)>& run, way how, int calls) {
  auto each = [=, on = call{stream(), how == way::waiting}] {
    for (int i = 0; i < calls; ++i) {
      run(on);
    }
  };
  if (how == way::waiting) {
    return each;
  }
  if (how == way::queued) {
    return [each] { each(), wait(); };
  }
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal));
  try {
    each();
  } catch (const std::exception&) {
    cudaStreamEndCapture(stream(), &graph); // Later rows need the stream.
    throw;
  }
  check(cudaStreamEndCapture(stream(), &graph));
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  check(cudaGraphDestroy(graph));
  return [owned = std::shared_ptr<CUgraphExec_st>(executable, cudaGraphExecDestroy)] {
    check(cudaGraphLaunch(owned.get(), stream()));
    wait();
  };
}

inline double microseconds_of(const std::function<void()>& run) {
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

/// The times of one contender in one way.
class stopwatch {
public:
  stopwatch(const std::function<void(call)>& run, way how, int calls)
      : batch_(batch_of(run, how, calls)), calls_(calls) {}

  /// Warms up, and then takes times for half a millisecond. A long batch is its own warm-up.
  void take_turn() {
    const double first = microseconds_of(batch_);
    if (first > 1000 && has_run_) {
      times_.push_back(first);
      return;
    }
    has_run_ = true;
    for (double spent = 0; spent < 500;) {
      spent += times_.emplace_back(microseconds_of(batch_));
    }
  }

  /// The median microseconds of one call.
  double median() {
    std::sort(times_.begin(), times_.end());
    return times_[times_.size() / 2] / calls_;
  }

private:
  std::function<void()> batch_;
  int calls_;
  bool has_run_ = false;
  std::vector<double> times_;
};

} // namespace bench
