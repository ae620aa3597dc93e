// Results under competing load and from many threads, and the recorded bits of fixed inputs.
#include <tensor/shapes.hpp>

#include <sys/resource.h>

#include <future>

namespace {

__global__ void spin(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

/// Every family that promises its bits, each writing to a part of `out`.
template <class System> struct everything {
  static constexpr int rows = 601;
  static constexpr int columns = 1003;
  static constexpr int n = rows * columns;
  test::array<System, c64> x;
  test::array<System, int> indices{spread()};
  test::array<System, c64> out{n + rows + 2 * columns + 4};
  test::array<System, uint64_t> rejected{std::vector<uint64_t>{0}};

  explicit everything(unsigned seed) : x(test::random_values<c64>(n, seed)) {}

  static std::vector<int> spread() {
    std::vector<int> places(n);
    std::mt19937 engine(1);
    std::generate(places.begin(), places.end(), [&] { return static_cast<int>(engine() % columns); });
    return places;
  }

  template <class Policy> void queue(Policy policy) const {
    c64* next = argand::inclusive_scan(policy, x.begin(), x.end(), out.begin());
    argand::reduce_into(policy, x.begin(), x.end(), next++);
    argand::dotc_into(policy, x.begin() + 1, x.end(), x.begin(), next++);
    argand::nrm2_into(policy, x.begin(), x.end(), next++);
    argand::asum_into(policy, x.begin(), x.end(), next++);
    argand::reduce_axis(policy, row_major(x.begin(), rows, columns), 1, row_major(next, rows));
    next += rows;
    argand::reduce_axis(policy, row_major(x.begin(), rows, columns), 0, row_major(next, columns));
    next += columns;
    argand::fill(policy, next, out.end(), 0);
    argand::scatter_add(policy, x.begin(), x.end(), indices.begin(), next, out.end(), rejected.begin());
  }
};

struct differs {
  __device__ int operator()(c64 a, c64 b) const {
    return __float_as_uint(a.x) != __float_as_uint(b.x) || __float_as_uint(a.y) != __float_as_uint(b.y) ? 1 : 0;
  }
};

/// FNV-1a over the bytes.
uint64_t digest(const std::vector<c64>& values) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
  return std::accumulate(bytes, bytes + values.size() * sizeof(c64), uint64_t{0xcbf29ce484222325},
                         [](uint64_t hash, unsigned char byte) { return (hash ^ byte) * 0x100000001b3; });
}

long peak_host_kilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

/// Returns the number of wrong results among 4 * rounds calls.
int mixed_calls(int id, int rounds, cudaStream_t shared) {
  constexpr int most = 20000;
  const test::stream own;
  cudaStream_t stream = shared == nullptr ? own : shared;
  const auto nosync = thrust::cuda::par_nosync.on(stream);
  const test::array<test::device, c64> x(most + 1);
  std::mt19937 engine(static_cast<unsigned>(id));
  int wrong = 0;
  for (int round = 0; round < rounds; ++round) {
    const int64_t n = 1 + static_cast<int64_t>(engine() % most);
    const auto value = static_cast<float>(1 + (id + round) % 16);
    argand::fill(nosync, x.begin(), x.begin() + n, c64{value, 1});
    argand::reduce_into(nosync, x.begin(), x.begin() + n, x.begin() + n);
    argand::inclusive_scan(nosync, x.begin(), x.begin() + n + 1, x.begin());
    wrong +=
        widen(argand::reduce(nosync, x.begin() + n - 1, x.begin() + n + 1)) == wide(value, 1) * wide(3 * n) ? 0 : 1;
  }
  return wrong;
}

} // namespace

TEST_CASE("1000 repeats give one bit pattern while other kernels fill the GPU") {
  test::require_gpu();
  const test::stream stream;
  const test::stream other;
  // Two inputs take turns and the output is cleared, so that no earlier result can pass for a new one.
  const everything<test::device> works[] = {everything<test::device>(1), everything<test::device>(2)};
  works[0].queue(thrust::device);
  works[1].queue(thrust::device);
  const test::array<test::device, c64> firsts[] = {test::array<test::device, c64>(works[0].out.read()),
                                                   test::array<test::device, c64>(works[1].out.read())};
  int64_t changed = 0;
  for (int repeat = 0; repeat < 1000; ++repeat) {
    const auto& work = works[repeat % 2];
    const auto& first = firsts[repeat % 2];
    test::check(cudaMemsetAsync(work.out.begin(), -1,
                                sizeof(c64) * static_cast<size_t>(work.out.end() - work.out.begin()), stream));
    // From a few blocks to more than the GPU holds, so that a scan's blocks start at odd times.
    spin<<<1 + repeat % 400, 1024, 0, other>>>(repeat % 250 == 0 ? 100000000 : 100000);
    work.queue(thrust::cuda::par_nosync.on(stream));
    changed += argand::inner_product(thrust::cuda::par.on(stream), first.begin(), first.end(), work.out.begin(), 0,
                                     op::plus{}, differs{});
  }
  other.wait();
  CHECK(changed == 0);
}

// The values are argand's own, and other tests check them against references. A change here is a change in the order
// of summation, which users will see in their last bits.
TEST_ON_ALL_SYSTEMS("the order of summation is as recorded") {
  const auto policy = TestType::policy();
  if (!TestType::is_device && ARGAND_HAS_FMA) {
    SKIP("the host's bits are recorded for a build without fused multiply-add");
  }
  const everything<TestType> work(1);
  work.queue(policy);
  CHECK(digest(work.out.read()) == (TestType::is_device ? 0x546e955d2ffe2dd9ULL : 0xce8c3eeeb5a38362ULL));
}

TEST_CASE("a million mixed calls from 16 threads", "[.]") {
  test::require_gpu();
  const test::stream one;
  const auto run = [](int rounds, cudaStream_t shared) {
    std::vector<std::future<int>> threads;
    threads.reserve(16);
    for (int id = 0; id < 16; ++id) {
      threads.push_back(std::async(std::launch::async, mixed_calls, id, rounds, shared));
    }
    return std::accumulate(threads.begin(), threads.end(), 0,
                           [](int wrong, auto& thread) { return wrong + thread.get(); });
  };
  CHECK(run(1000, nullptr) == 0);
  const long host = peak_host_kilobytes();
  const size_t device = test::free_device_memory();
  CHECK(run(15625, nullptr) == 0);
  CHECK(run(15625, one) == 0);
  CHECK(run(15625, cudaStreamPerThread) == 0);
  CHECK(peak_host_kilobytes() - host < 16384);
  CHECK(test::free_device_memory() + (size_t{8} << 20U) >= device);
}
