// Streams, graphs and threads.
#include "common.hpp"

#include <atomic>
#include <future>

namespace {

template <class T> using array = test::array<test::device, T>;
using thrust::cuda::par;
using thrust::cuda::par_nosync;

constexpr int n = 300000;

/// Holds a stream until it is opened, or for two seconds.
class gate {
public:
  explicit gate(cudaStream_t stream) { test::check(cudaLaunchHostFunc(stream, hold, this)); }
  void open() { opened_.set_value(); }
  [[nodiscard]] bool timed_out() const { return timed_out_; }

private:
  static void hold(void* self) {
    auto* const that = static_cast<gate*>(self);
    that->timed_out_ = that->opened_.get_future().wait_for(std::chrono::seconds(2)) == std::future_status::timeout;
  }
  std::promise<void> opened_;
  std::atomic<bool> timed_out_{false};
};

/// A scan of x and its sum, with results that show which input they came from.
struct job {
  float value;
  array<c64> x{std::vector<c64>(n, {value, 1})};
  array<c64> out{n + 1};

  void queue(cudaStream_t stream) const {
    argand::inclusive_scan(par_nosync.on(stream), x.begin(), x.end(), out.begin());
    argand::reduce_into(par_nosync.on(stream), x.begin(), x.end(), out.begin() + n);
  }
  [[nodiscard]] bool is_done() const {
    return first_wrong(out.read(), [&](size_t i) { return wide(value, 1) * wide(std::min<size_t>(i + 1, n)); }) == -1;
  }
};

__global__ void fault(int* nowhere) { *nowhere = 1; }

} // namespace

TEST_CASE("under par_nosync nothing waits, and held streams do not share scratch") {
  test::require_gpu();
  const test::stream held;
  const test::stream free;
  const job first{2};
  const job second{3};
  second.queue(free); // Loading a kernel for the first time can wait for the device.
  free.wait();
  gate closed(held);
  first.queue(held);
  second.queue(free);
  CHECK(widen(argand::reduce(par.on(free), second.x.begin(), second.x.begin())) == wide(0));
  free.wait();
  closed.open();
  held.wait();
  CHECK(!closed.timed_out());
  CHECK((first.is_done() && second.is_done()));
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("graphs captured on the first call replay at the same time") {
  test::require_gpu();
  const test::stream streams[2];
  const job first{2};
  const job second{3};
  const test::graph graphs[] = {{streams[0], [&] { first.queue(streams[0]); }},
                                {streams[0], [&] { second.queue(streams[0]); }}};
  for (int replay = 0; replay < 200; ++replay) {
    graphs[0].launch(streams[0]);
    graphs[1].launch(streams[1]);
  }
  test::check(cudaDeviceSynchronize());
  CHECK((first.is_done() && second.is_done()));

  argand::scale(thrust::device, first.x.begin(), first.x.end(), 2);
  graphs[0].launch(streams[1]);
  streams[1].wait();
  CHECK(widen(first.out.read().back()) == wide(4 * n, 2 * n));
}

TEST_CASE("a call on the default stream is refused while a blocking stream is captured, and spares that capture") {
  test::require_gpu();
  const job ones{1};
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
  CHECK(ones.is_done());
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
    const job mine{static_cast<float>(id)};
    int wrong = 0;
    for (int round = 0; round < 300; ++round) {
      const test::stream fresh;
      cudaStream_t const choices[] = {shared, cudaStreamPerThread, fresh};
      cudaStream_t stream = choices[round % 3];
      const int length = 1 + round * 997;
      mine.queue(stream);
      wrong +=
          widen(argand::reduce(par.on(stream), mine.x.begin(), mine.x.begin() + length)) == wide(id, 1) * wide(length)
              ? 0
              : 1;
    }
    return wrong == 0 && mine.is_done();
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
  const job ones{1};
  const auto sum = [&] { return widen(argand::reduce(thrust::device, ones.x.begin(), ones.x.end())); };
  CHECK(std::async(std::launch::async, sum).get() == wide(n, n));
}

// It reads the whole device's free memory, so it runs only by name, and CTest runs nothing beside it.
TEST_CASE("scratch memory stays flat as streams and graphs come and go", "[.]") {
  test::require_gpu();
  const job ones{1};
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
  CHECK(ones.is_done());
}

TEST_CASE("calls work after cudaDeviceReset") {
  test::require_gpu();
  for (const float value : {1.0F, 2.0F, 3.0F}) {
    {
      const job fresh{value};
      fresh.queue(nullptr);
      CHECK(widen(argand::reduce(thrust::device, fresh.x.begin(), fresh.x.end())) == wide(value * n, n));
      CHECK(fresh.is_done());
    }
    test::check(cudaDeviceReset());
  }
}

// It ends the process's use of the GPU, so it runs only by name, and CTest gives it a process of its own.
TEST_CASE("a call behind a kernel that faulted throws", "[.]") {
  test::require_gpu();
  const job ones{1};
  CHECK(widen(argand::reduce(thrust::device, ones.x.begin(), ones.x.end())) == wide(n, n));
  fault<<<1, 1>>>(nullptr);
  CHECK_THROWS_AS(argand::reduce(thrust::device, ones.x.begin(), ones.x.end()), thrust::system_error);
  CHECK_THROWS_AS(argand::reduce(thrust::device, ones.x.begin(), ones.x.end()), thrust::system_error);
}
