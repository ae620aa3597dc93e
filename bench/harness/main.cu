// Runs the rows under Google Benchmark. Each median, in microseconds, is a counter named us:WAY:CONTENDER.
// Usage: argand_bench [--seed=N] [--no-peers] [--profile] [--benchmark_filter=REGEX]
#include <harness/checker.hpp>
#include <harness/floor.hpp>

#include <benchmark/benchmark.h>
#include <cuda_profiler_api.h>

#include <iostream>
#include <map>

namespace bench {
namespace {

constexpr int rounds = 5;

struct options {
  unsigned seed = 1;
  bool with_peers = true;
  bool profiles = false;
} given;

machine gpu;
bool any_wrong = false;

std::vector<family*>& families() {
  static std::vector<family*> all;
  return all;
}

/// For each name, the row as each version of CCCL makes it.
using makers = std::vector<std::function<row()>>;
std::map<std::string, makers>& makers_by_name() {
  static std::map<std::string, makers> all;
  return all;
}

struct entry {
  const row* of;
  const contender* who;
  bool is_hopeless = false; ///< A peer that takes three times as long as another is timed once.
};

/// Contenders take turns, so that a drift in the clocks falls on all of them.
std::map<std::string, double> times_of(std::vector<entry>& entries, way how, int calls) {
  std::vector<std::pair<entry*, stopwatch>> watches;
  double fastest_peer = std::numeric_limits<double>::infinity();
  for (entry& each : entries) {
    if (how == way::waiting || (each.who->can_queue && !each.is_hopeless)) {
      stopwatch& watch = watches.emplace_back(&each, stopwatch(each.who->run, how, calls)).second;
      watch.take_turn();
      fastest_peer = each.who->name == "argand" ? fastest_peer : std::min(fastest_peer, watch.median());
    }
  }
  for (auto& [each, watch] : watches) {
    each->is_hopeless = each->who->name != "argand" && watch.median() > 3 * fastest_peer;
  }
  for (int round = 1; round < rounds; ++round) {
    for (auto& [each, watch] : watches) {
      if (!each->is_hopeless) {
        watch.take_turn();
      }
    }
  }
  std::map<std::string, double> times;
  for (auto& [each, watch] : watches) {
    double& best = times.try_emplace(each->who->name, watch.median()).first->second;
    best = std::min(best, watch.median());
  }
  return times;
}

void time_row(benchmark::State& state, const std::vector<row>& versions) {
  std::vector<entry> entries;
  for (const row& version : versions) {
    for (const contender& each : version.contenders) {
      if (each.run && (given.with_peers || each.name == "argand")) {
        entries.push_back({&version, &each});
      }
    }
  }
  const checker results(versions.front());
  int calls = 1;
  for (const way how : all_ways) {
    if (how != way::waiting && !entries.front().who->can_queue) {
      break;
    }
    for (const entry& each : entries) {
      if ((how == way::waiting || (each.who->can_queue && !each.is_hopeless)) &&
          !results.is_right(*each.of, *each.who, how)) {
        throw std::runtime_error("the result of " + each.who->name + " is wrong, " + name_of(how));
      }
    }
    auto times = times_of(entries, how, calls);
    if (const auto floor = gpu.floor_us(versions.front().bytes, calls)) {
      times["floor"] = *floor;
    }
    for (const auto& [name, time] : times) {
      state.counters["us:" + name_of(how) + ":" + name] = time;
    }
    if (how == way::waiting) {
      state.SetIterationTime(times["argand"] / 1e6);
      calls = std::clamp(static_cast<int>(1000 / std::max(times["argand"] - gpu.launch_us.front(), 1.0)), 2, 100);
    }
  }
}

/// Shows a profiler one warm call of argand's.
void profile_row(const row& profiled) {
  const auto run = batch_of(profiled.contenders.front().run, way::waiting, 1);
  run();
  check(cudaProfilerStart());
  run();
  check(cudaProfilerStop());
}

void run_row(benchmark::State& state, const makers* all) {
  for ([[maybe_unused]] auto once : state) {
    try {
      std::vector<row> versions;
      for (const auto& make : *all) {
        const row& made = versions.emplace_back(make());
        if (made.contenders.front().run) { // Only one version holds argand, and it goes first.
          std::swap(versions.front(), versions.back());
        }
      }
      given.profiles ? profile_row(versions.front()) : time_row(state, versions);
    } catch (const std::exception& error) {
      any_wrong = true;
      state.SkipWithError(error.what());
    }
  }
}

void describe_the_run() {
  benchmark::AddCustomContext("gpu", gpu.name);
  benchmark::AddCustomContext("seed", std::to_string(given.seed));
  for (const way how : all_ways) {
    benchmark::AddCustomContext("gpu_launch_us_" + name_of(how),
                                std::to_string(gpu.launch_us.at(static_cast<std::size_t>(how))));
  }
  benchmark::AddCustomContext("gpu_read_tb_s", std::to_string(gpu.read_rate / 1e6));
  benchmark::AddCustomContext("gpu_write_tb_s", std::to_string(gpu.write_rate / 1e6));
  benchmark::AddCustomContext("gpu_copy_tb_s", std::to_string(gpu.copy_rate / 1e6));
}

} // namespace

family::family(const char* its_name, void (*its_rows)(family&)) noexcept : name(its_name), add_rows(its_rows) {
  families().push_back(this);
}

void family::add(const std::string& op, const std::string& type, const std::vector<index_t>& sizes,
                 const std::function<row(index_t)>& make) const {
  const std::string prefix = std::string(name) + "/" + op + "/" + type + "/";
  for (const index_t n : sizes) {
    const auto [place, is_new] = makers_by_name().try_emplace(prefix + std::to_string(n));
    place->second.emplace_back([make, n] { return make(n); });
    if (is_new) {
      benchmark::RegisterBenchmark(place->first.c_str(), run_row, &place->second)
          ->Iterations(1)
          ->UseManualTime()
          ->Unit(benchmark::kMicrosecond);
    }
  }
}

int run_benchmark(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    if (argument.rfind("--seed=", 0) == 0) {
      given.seed = static_cast<unsigned>(std::stoul(argument.substr(argument.find('=') + 1)));
    } else if (argument == "--no-peers") {
      given.with_peers = false;
    } else if (argument == "--profile") {
      given.profiles = true;
    } else {
      throw std::invalid_argument("unknown argument: " + argument);
    }
  }
  for (family* each : families()) {
    each->drawn.seed(given.seed, each->name);
    each->add_rows(*each);
  }
  gpu = machine::measure();
  describe_the_run();
  return benchmark::RunSpecifiedBenchmarks() == 0 || any_wrong ? 1 : 0;
}

} // namespace bench

int main(int argc, char** argv) try { return bench::run_benchmark(argc, argv); } catch (const std::exception& error) {
  std::cerr << "argand_bench: " << error.what() << '\n';
  return 1;
}
