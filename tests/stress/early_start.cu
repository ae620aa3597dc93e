// argand's kernels may start before the kernel ahead of them has ended, and must still see what it writes.
#include "other_flags.hpp"

#include <support/late_writer.hpp>
#include <tensor/shapes.hpp>

TEST_CASE("every family waits for a kernel that lets it start early") {
  const auto policy = test::device::policy();
  constexpr int64_t side = 400;
  constexpr int64_t n = side * side;
  const test::array<test::device, c64> input(n);
  const test::array<test::device, c64> output(n);
  const test::array<test::device, int> indices{std::vector<int>(n)};
  const test::array<test::device, uint64_t> rejected{std::vector<uint64_t>{0}};
  c64* const x = input.begin();
  c64* const out = output.begin();

  // `call` leaves the sum of `terms` inputs in out[0]. Its first run loads the kernel, which may wait for the device.
  const auto sees_the_writes = [&](int64_t terms, const std::function<void()>& call,
                                   cudaStream_t stream = cudaStreamLegacy) {
    for (const float value : {1.0F, 2.0F}) {
      test::check(cudaMemset(out, 0, sizeof(c64)));
      test::write_late(stream, x, n, {value, 0});
      call();
    }
    return widen(output.read()[0]) == wide(2 * terms);
  };
  const auto across = cuda::std::mdspan<c64, cuda::std::dextents<int64_t, 2>, cuda::std::layout_left>(x, side, side);
  CHECK(sees_the_writes(1, [&] { argand::copy(policy, x, x + n, out); }));
  CHECK(sees_the_writes(1, [&] { copy_with_other_flags(x, n, out); }, cudaStreamPerThread));
  CHECK(sees_the_writes(1, [&] { argand::copy(policy, row_major(x, 2, 2), row_major(out, 2, 2)); }));
  CHECK(sees_the_writes(1, [&] { argand::copy(policy, row_major(x, 100, 1, 40), row_major(out, 100, 40, 40)); }));
  CHECK(sees_the_writes(1, [&] { argand::copy(policy, across, row_major(out, side, side)); }));
  CHECK(sees_the_writes(1, [&] { argand::inclusive_scan(policy, x, x + n, out); }));
  CHECK(sees_the_writes(n, [&] { argand::reduce_into(policy, x, x + n, out); }));
  CHECK(sees_the_writes(n, [&] { argand::reduce_into(policy, x, x + n, out, argand::exact); }));
  CHECK(sees_the_writes(n, [&] { argand::fill(policy, out, out + 1, argand::reduce(policy, x, x + n)); }));
  for (const int64_t length : {int64_t{2}, side, n}) {
    CHECK(sees_the_writes(
        length, [&] { argand::reduce_axis(policy, row_major(x, n / length, length), 1, row_major(out, n / length)); }));
  }
  CHECK(sees_the_writes(
      n, [&] { argand::scatter_add(policy, x, x + n, indices.begin(), out, out + 1, rejected.begin()); }));
  CHECK(sees_the_writes(
      n, [&] { argand::scatter_add_atomic(policy, x, x + n, indices.begin(), out, out + 1, rejected.begin()); }));
}

TEST_CASE("stream 0 is the per-thread stream in a file compiled for that") {
  const auto policy = test::device::policy();
  const test::array<test::device, c64> x(2);
  argand::fill(policy, x.begin(), x.end(), 1);
  const test::graph graph(cudaStreamPerThread, [&] { copy_with_other_flags(x.begin(), 1, x.begin() + 1); });
  argand::fill(policy, x.begin(), x.begin() + 1, 2);
  graph.launch(cudaStreamPerThread);
  CHECK(widen(x.read()[1]) == wide(2));
}

TEST_CASE("a captured graph has only ordinary edges") {
  test::require_gpu();
  const test::stream stream;
  const test::array<test::device, c64> x(8);
  const auto policy = thrust::cuda::par_nosync.on(stream);
  cudaGraph_t graph = nullptr;
  test::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  argand::copy(policy, x.begin(), x.begin() + 4, x.begin() + 4);
  argand::copy(policy, x.begin() + 4, x.end(), x.begin());
  test::check(cudaStreamEndCapture(stream, &graph));
  cudaGraphNode_t from = nullptr;
  cudaGraphNode_t to = nullptr;
  size_t edges = 1;
#if CUDART_VERSION >= 13000
  CHECK(cudaGraphGetEdges(graph, &from, &to, nullptr, &edges) == cudaSuccess);
#else
  CHECK(cudaGraphGetEdges(graph, &from, &to, &edges) == cudaSuccess);
#endif
  CHECK(edges == 1);
  test::check(cudaGraphDestroy(graph));
}
