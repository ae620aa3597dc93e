// Times rows under Google Benchmark. Each contender's median, in microseconds, is a counter of the row.
#include <harness.hpp>

#include <benchmark/benchmark.h>
#include <cuda_profiler_api.h>
#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>
#include <thrust/tabulate.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <memory>
#include <stdexcept>

namespace bench {
namespace {

constexpr int rounds = 9;
bool any_wrong = false;
bool only_profile = false;
std::vector<std::shared_ptr<void>> memory_of_row;

std::vector<void (*)()>& adders() {
  static std::vector<void (*)()> all;
  return all;
}

double microseconds_of(const std::function<void()>& run) {
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

/// One call to warm up, then calls for about a millisecond.
void sample(const std::function<void()>& run, std::vector<double>& times) {
  const double first = microseconds_of(run);
  if (first > 20000) {
    times.push_back(first); // A call this long is its own warm-up, after the first round.
    return;
  }
  double spent = 0;
  while (spent < 1000) {
    spent += times.emplace_back(microseconds_of(run));
  }
}

double median_of(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double median_time(const std::function<void()>& run) {
  std::vector<double> times;
  for (int round = 0; round < 2 * rounds; ++round) {
    sample(run, times);
  }
  return median_of(times);
}

__global__ void empty_kernel() {}

void launch_and_wait() {
  empty_kernel<<<1, 1>>>();
  wait();
}

double copy_bytes_per_microsecond() {
  static const double rate = [] {
    const auto data = arrays_of<cuDoubleComplex>();
    constexpr std::size_t bytes = most_elements * sizeof(cuDoubleComplex);
    const double copy = median_time([&] {
      check(cudaMemcpyAsync(data.out, data.x, bytes, cudaMemcpyDeviceToDevice));
      wait();
    });
    return 2 * static_cast<double>(bytes) / (copy - median_time(launch_and_wait));
  }();
  return rate;
}

// Contenders take turns, so that a drift in the clocks falls on all of them.
void time_row(benchmark::State& state, const std::function<row(index_t)>& make, index_t n) {
  const double rate = copy_bytes_per_microsecond();
  memory_of_row.clear();
  row timed = make(n);
  if (!timed.is_right()) {
    any_wrong = true;
    state.SkipWithError("the result is wrong");
    return;
  }
  timed.contenders.push_back({"floor", launch_and_wait});
  std::vector<std::vector<double>> times(timed.contenders.size());
  for ([[maybe_unused]] auto round : state) {
    for (std::size_t i = 0; i < times.size(); ++i) {
      sample(timed.contenders[i].run, times[i]);
    }
    state.SetIterationTime(median_of(times[0]) / 1e6);
  }
  for (std::size_t i = 0; i < times.size(); ++i) {
    state.counters["us:" + timed.contenders[i].name] = median_of(times[i]);
  }
  state.counters["us:floor"].value += timed.bytes / rate;
}

/// Shows a profiler one warm call of argand's, and then the empty kernel to mark its end.
void profile_row(benchmark::State& state, const std::function<row(index_t)>& make, index_t n) {
  memory_of_row.clear();
  const auto run = make(n).contenders.at(0).run;
  run();
  check(cudaProfilerStart());
  run();
  launch_and_wait();
  check(cudaProfilerStop());
  while (state.KeepRunning()) {
  }
}

template <class R> struct uniform_part {
  std::uint64_t seed;
  __host__ __device__ R operator()(std::uint64_t i) const {
    std::uint64_t bits = i + seed;
    for (int round = 0; round < 3; ++round) {
      bits *= 0xd6e8feb86659fd93ULL;
      bits ^= bits >> 32U;
    }
    return static_cast<R>(static_cast<double>(static_cast<std::int64_t>(bits)) * 0x1p-61);
  }
};

template <class Z> Z* random_array(std::uint64_t seed, index_t n = most_elements + 1024) {
  const index_t parts = 2 * n;
  real_of<Z>* memory = nullptr;
  check(cudaMalloc(&memory, static_cast<std::size_t>(parts) * sizeof *memory));
  thrust::tabulate(thrust::device, memory, memory + parts, uniform_part<real_of<Z>>{seed << 40U});
  return reinterpret_cast<Z*>(memory);
}

struct scaled_difference_squared {
  double weight;
  __host__ __device__ double operator()(double a, double b) const { return (weight * a - b) * (weight * a - b); }
};

template <class R> bool agree_in(const R* a, const R* b, index_t count, double ulps) {
  const auto sum = [&](const R* first, double weight) {
    return thrust::inner_product(thrust::device, first, first + count, b, 0.0, thrust::plus<double>{},
                                 scaled_difference_squared{weight});
  };
  const double tolerance = ulps * std::numeric_limits<R>::epsilon();
  return sum(a, 1) <= tolerance * tolerance * sum(b, 0);
}

} // namespace

void add_rows(const std::string& op, const std::string& type, const std::vector<index_t>& sizes,
              const std::function<row(index_t)>& make) {
  const std::string prefix = op + "/" + type + "/";
  for (const index_t n : sizes) {
    benchmark::RegisterBenchmark((prefix + std::to_string(n)).c_str(), only_profile ? profile_row : time_row, make, n)
        ->Iterations(rounds)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

template <class Z> arrays<Z> arrays_of() {
  static const arrays<Z> all{random_array<Z>(1), random_array<Z>(2), random_array<Z>(3), random_array<Z>(4),
                             random_array<Z>(5)};
  return all;
}
template arrays<cuComplex> arrays_of();
template arrays<cuDoubleComplex> arrays_of();

arrays<cuComplex> arrays_for_one_row(index_t n) {
  const auto array = [n](std::uint64_t seed) {
    return static_cast<cuComplex*>(memory_of_row.emplace_back(random_array<cuComplex>(seed, n), cudaFree).get());
  };
  return {array(1), array(2), nullptr, array(4), array(5)};
}

void* peer_scratch() {
  static void* const memory = [] {
    void* allocated = nullptr;
    check(cudaMalloc(&allocated, peer_scratch_bytes));
    return allocated;
  }();
  return memory;
}

cublasHandle_t blas() {
  static auto* const handle = [] {
    cublasHandle_t created = nullptr;
    check(cublasCreate(&created));
    return created;
  }();
  return handle;
}

cublasHandle_t blas_on_device(cudaStream_t stream) {
  static auto* const handle = [] {
    cublasHandle_t created = nullptr;
    check(cublasCreate(&created));
    check(cublasSetPointerMode(created, CUBLAS_POINTER_MODE_DEVICE));
    return created;
  }();
  if (stream != nullptr) {
    check(cublasSetStream(handle, stream));
    check(cublasSetWorkspace(handle, peer_scratch(), peer_scratch_bytes));
  }
  return handle;
}

cudaStream_t graph_stream() {
  static auto* const stream = [] {
    // What a capture may not allocate.
    peer_scratch();
    blas_on_device(nullptr);
    cudaStream_t created = nullptr;
    check(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking));
    return created;
  }();
  return stream;
}

std::function<void()> graph_of(const std::function<void(cudaStream_t)>& queue) {
  cudaStream_t stream = graph_stream();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  check(cudaDeviceSynchronize());
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue(stream);
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  check(cudaGraphDestroy(graph));
  // `queue` is kept for whatever memory it owns.
  return [stream, queue, owned = std::shared_ptr<CUgraphExec_st>(executable, cudaGraphExecDestroy)] {
    check(cudaGraphLaunch(owned.get(), stream));
    wait(stream);
  };
}

char* arena::allocate(std::ptrdiff_t bytes) {
  constexpr std::ptrdiff_t capacity = std::ptrdiff_t{7} << 30;
  static char* const block = [] {
    char* allocated = nullptr;
    check(cudaMalloc(&allocated, capacity));
    return allocated;
  }();
  char* const part = block + used_;
  used_ += (bytes + 255) / 256 * 256;
  check(used_ <= capacity ? cudaSuccess : cudaErrorMemoryAllocation);
  return part;
}

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw std::runtime_error(cublasGetStatusString(status));
  }
}

void wait(cudaStream_t stream) { check(cudaStreamSynchronize(stream)); }

bool agree(const float* a, const float* b, index_t count, double ulps) { return agree_in(a, b, count, ulps); }
bool agree(const double* a, const double* b, index_t count, double ulps) { return agree_in(a, b, count, ulps); }

rows::rows(void (*add)()) noexcept { adders().push_back(add); }

} // namespace bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  bench::only_profile = argc == 2 && std::string(argv[1]) == "--profile";
  if (!bench::only_profile && benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 1;
  }
  for (const auto add : bench::adders()) {
    add();
  }
  benchmark::RunSpecifiedBenchmarks();
  bench::memory_of_row.clear();
  return bench::any_wrong ? 1 : 0;
}
