// Streams, graphs and threads.
#include "common.hpp"

#include <future>

namespace {

template <class T> using array = test::array<test::device, T>;
using thrust::cuda::par;
using thrust::cuda::par_nosync;

constexpr int n = 300000;

__global__ void wait_for(const volatile int* is_open, int* timed_out) {
  for (const long long start = clock64(); *is_open == 0;) {
    if (clock64() - start > 4000000000) {
      *timed_out = 1;
      return;
    }
  }
}

/// Holds streams until it is opened, or for about two seconds. They all go on at the same moment.
class gate {
public:
  gate() {
    test::check(cudaMallocHost(&flags_, 2 * sizeof(int)));
    flags_[0] = flags_[1] = 0;
  }
  gate(const gate&) = delete;
  gate& operator=(const gate&) = delete;
  ~gate() { cudaFreeHost(flags_); }

  void hold(cudaStream_t stream) const { wait_for<<<1, 1, 0, stream>>>(flags_, flags_ + 1); }
  void open() const { static_cast<volatile int*>(flags_)[0] = 1; }
  [[nodiscard]] bool timed_out() const { return flags_[1] != 0; }

private:
  int* flags_ = nullptr;
};

__global__ void count_wrong(const c64* x, const c64* out, int* rounds) {
  for (auto i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); i <= n;
       i += static_cast<int>(gridDim.x * blockDim.x)) {
    const auto terms = static_cast<float>(i < n ? i + 1 : n);
    if (out[i].x != x[0].x * terms || out[i].y != terms) {
      atomicAdd(rounds + 1, 1);
    }
  }
}

struct of_round {
  int id;
  const int* round;
  __device__ c64 operator()(int64_t /*i*/) const { return {static_cast<float>((id + *round) % 16), 1}; }
};
struct next {
  __device__ int operator()(int round) const { return round + 1; }
};

/// Rounds of a scan and a sum. Each has an input of its own and clears its output, so a stale result shows.
class job {
public:
  explicit job(int id) : id_(id) {}

  array<c64> x{n};

  void queue(cudaStream_t stream) const {
    const auto policy = par_nosync.on(stream);
    argand::tabulate(policy, x.begin(), x.end(), of_round{id_, rounds_.begin()});
    argand::fill(policy, out_.begin(), out_.end(), -1);
    argand::inclusive_scan(policy, x.begin(), x.end(), out_.begin());
    argand::reduce_into(policy, x.begin(), x.end(), out_.begin() + n);
    count_wrong<<<64, 256, 0, stream>>>(x.begin(), out_.begin(), rounds_.begin());
    argand::transform(policy, rounds_.begin(), rounds_.begin() + 1, rounds_.begin(), next{});
  }

  /// The value of every element of x after that many rounds.
  [[nodiscard]] wide value_after(int rounds) const { return {static_cast<long double>((id_ + rounds - 1) % 16), 1}; }
  [[nodiscard]] bool did_right(int rounds) const { return rounds_.read() == std::vector<int>{rounds, 0}; }

private:
  int id_;
  array<c64> out_{n + 1};
  array<int> rounds_{std::vector<int>(2)}; ///< How many there were, and how many of their results were wrong.
};

__global__ void fault(int* nowhere) { *nowhere = 1; }

} // namespace

TEST_CASE("under par_nosync nothing waits, and held streams do not share scratch") {
  test::require_gpu();
  constexpr int rounds = 40;
  const test::stream held[2];
  const test::stream free;
  const job jobs[] = {job(2), job(7), job(11)};
  const gate closed;
  const auto sum_on_free = [&] { return widen(argand::reduce(par.on(free), jobs[2].x.begin(), jobs[2].x.end())); };
  // Loading a kernel for the first time can wait for the device.
  jobs[2].queue(free);
  CHECK(sum_on_free() == jobs[2].value_after(1) * wide(n));
  closed.hold(held[0]);
  closed.hold(held[1]);
  for (int round = 0; round < rounds; ++round) {
    jobs[0].queue(held[0]);
    jobs[1].queue(held[1]);
  }
  jobs[2].queue(free);
  CHECK(sum_on_free() == jobs[2].value_after(2) * wide(n));
  closed.open();
  test::check(cudaDeviceSynchronize());
  CHECK(!closed.timed_out());
  CHECK((jobs[0].did_right(rounds) && jobs[1].did_right(rounds) && jobs[2].did_right(2)));
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("graphs captured on the first call replay at the same time") {
  test::require_gpu();
  const test::stream streams[2];
  const job first(2);
  const job second(7);
  const test::graph graphs[] = {{streams[0], [&] { first.queue(streams[0]); }},
                                {streams[0], [&] { second.queue(streams[0]); }}};
  for (int replay = 0; replay < 200; ++replay) {
    graphs[0].launch(streams[0]);
    graphs[1].launch(streams[1]);
  }
  test::check(cudaDeviceSynchronize());
  CHECK((first.did_right(200) && second.did_right(200)));
}

TEST_CASE("the branches of one graph do not share scratch") {
  test::require_gpu();
  const test::stream trunk;
  const test::stream branch;
  const job first(2);
  const job second(7);
  cudaEvent_t event = nullptr;
  test::check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  const auto follow = [&](cudaStream_t later, cudaStream_t earlier) {
    test::check(cudaEventRecord(event, earlier));
    test::check(cudaStreamWaitEvent(later, event));
  };
  const test::graph graph(trunk, [&] {
    first.queue(trunk);
    follow(branch, trunk);
    for (int round = 0; round < 10; ++round) {
      first.queue(trunk);
      second.queue(branch);
    }
    follow(trunk, branch);
  });
  for (int replay = 0; replay < 20; ++replay) {
    graph.launch(trunk);
  }
  trunk.wait();
  test::check(cudaEventDestroy(event));
  CHECK((first.did_right(220) && second.did_right(200)));
}

TEST_CASE("a call on the default stream is refused while a blocking stream is captured, and spares that capture") {
  test::require_gpu();
  const job ones(1);
  cudaStream_t blocking = nullptr;
  test::check(cudaStreamCreate(&blocking));
  const test::graph graph(blocking, [&] {
    CHECK_THROWS_AS(ones.queue(cudaStreamLegacy), thrust::system_error);
    CHECK_THROWS_AS(argand::reduce(par.on(cudaStreamLegacy), ones.x.begin(), ones.x.end()), thrust::system_error);
    ones.queue(blocking);
  });
  graph.launch(blocking);
  test::check(cudaStreamSynchronize(blocking));
  test::check(cudaStreamDestroy(blocking));
  CHECK(ones.did_right(1));
}

TEST_CASE("memory from cudaMallocAsync works, in a graph too") {
  test::require_gpu();
  const test::stream stream;
  const test::array<test::device, c64> sum(1);
  const auto queue = [&](float value) {
    const auto policy = thrust::cuda::par_nosync.on(stream);
    c64* x = nullptr;
    test::check(cudaMallocAsync(&x, n * sizeof(c64), stream));
    CHECK_REFUSED(argand::fill(policy, x, x + (int64_t{1} << 36), value), "argand: ");
    argand::fill(policy, x, x + n, value);
    argand::reduce_into(policy, x, x + n, sum.begin());
    test::check(cudaFreeAsync(x, stream));
  };
  queue(1);
  stream.wait();
  CHECK(widen(sum.read()[0]) == wide(n));
  const test::graph twos(stream, [&] { queue(2); });
  twos.launch(stream);
  stream.wait();
  CHECK(widen(sum.read()[0]) == wide(2 * n));
}

TEST_CASE("threads on their own streams, on one stream, and on streams that come and go") {
  test::require_gpu();
  const test::stream shared;
  const auto work = [&](int id) {
    const job mine(id);
    int wrong = 0;
    for (int round = 0; round < 300; ++round) {
      const test::stream fresh;
      cudaStream_t const choices[] = {shared, cudaStreamPerThread, fresh};
      cudaStream_t stream = choices[round % 3];
      const int length = 1 + round * 997;
      mine.queue(stream);
      const c64 sum = argand::reduce(par.on(stream), mine.x.begin(), mine.x.begin() + length);
      wrong += widen(sum) == mine.value_after(round + 1) * wide(length) ? 0 : 1;
    }
    return wrong == 0 && mine.did_right(300);
  };
  std::vector<std::future<bool>> threads;
  threads.reserve(16);
  for (int id = 0; id < 16; ++id) {
    threads.push_back(std::async(std::launch::async, work, id));
  }
  CHECK(std::all_of(threads.begin(), threads.end(), [](auto& thread) { return thread.get(); }));
}

TEST_CASE("a new thread's first CUDA call may be argand's") {
  test::require_gpu();
  const array<c64> ones(std::vector<c64>(n, {1, 1}));
  const auto sum = [&] { return widen(argand::reduce(thrust::device, ones.begin(), ones.end())); };
  CHECK(std::async(std::launch::async, sum).get() == wide(n, n));
}

// It reads the whole device's free memory, so it runs only by name, and CTest runs nothing beside it.
TEST_CASE("scratch memory stays flat as streams and graphs come and go", "[.]") {
  test::require_gpu();
  const job ones(1);
  const auto churn = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      const test::stream stream;
      ones.queue(stream);
      const test::graph graph(stream, [&] { ones.queue(stream); });
      graph.launch(stream);
      stream.wait();
    }
    return test::free_device_memory();
  };
  const size_t warm = churn(50);
  CHECK(churn(1000) + (size_t{4} << 20U) >= warm);
  CHECK(ones.did_right(2100));
}

// It runs alone for the same reason.
TEST_CASE("the calls of a long graph share their scratch", "[.]") {
  test::require_gpu();
  constexpr int calls = 4000;
  const test::stream stream;
  const array<c64> x(std::vector<c64>(n, {1, 2}));
  const array<c64> sums(calls);
  argand::reduce_into(par.on(stream), x.begin(), x.end(), sums.begin());
  const size_t before = test::free_device_memory();
  cudaGraph_t graph = nullptr;
  test::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  for (int call = 0; call < calls; ++call) {
    argand::reduce_into(par_nosync.on(stream), x.begin() + call, x.end(), sums.begin() + call);
  }
  test::check(cudaStreamEndCapture(stream, &graph));
  CHECK(test::free_device_memory() + (size_t{4} << 20U) >= before);
  cudaGraphExec_t executable = nullptr;
  test::check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  test::check(cudaGraphLaunch(executable, stream));
  stream.wait();
  CHECK(first_wrong(sums.read(), [](size_t i) { return wide(1, 2) * wide(n - i); }) == -1);
  test::check(cudaGraphExecDestroy(executable));
  test::check(cudaGraphDestroy(graph));
}

TEST_CASE("a reduction that returns leaves earlier writes on its stream visible to the host") {
  test::require_gpu();
  const test::stream stream;
  const array<c64> ones(std::vector<c64>(n, {1, 1}));
  int* pinned = nullptr;
  test::check(cudaMallocHost(&pinned, n * sizeof(int)));
  int stale = 0;
  for (int round = 0; round < 300; ++round) {
    const int lengths[] = {0, 1, n};
    argand::fill(par_nosync.on(stream), pinned, pinned + n, round);
    argand::reduce(par_nosync.on(stream), ones.begin(), ones.begin() + lengths[round % 3]);
    stale += pinned[n - 1] == round && std::count(pinned, pinned + n, round) == n ? 0 : 1;
  }
  CHECK(stale == 0);
  test::check(cudaFreeHost(pinned));
}

TEST_CASE("calls work after cudaDeviceReset") {
  test::require_gpu();
  for (const int id : {1, 2, 3}) {
    {
      const job fresh(id);
      fresh.queue(nullptr);
      CHECK(widen(argand::reduce(thrust::device, fresh.x.begin(), fresh.x.end())) == fresh.value_after(1) * wide(n));
      CHECK(fresh.did_right(1));
    }
    test::check(cudaDeviceReset());
  }
}

// It ends the process's use of the GPU, so it runs only by name, and CTest gives it a process of its own.
TEST_CASE("a call behind a kernel that faulted throws", "[.]") {
  test::require_gpu();
  const array<c64> ones(std::vector<c64>(n, {1, 1}));
  CHECK(widen(argand::reduce(thrust::device, ones.begin(), ones.end())) == wide(n, n));
  fault<<<1, 1>>>(nullptr);
  CHECK_THROWS_AS(argand::reduce(thrust::device, ones.begin(), ones.end()), thrust::system_error);
  CHECK_THROWS_AS(argand::reduce(thrust::device, ones.begin(), ones.end()), thrust::system_error);
}
