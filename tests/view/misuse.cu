// The edges of each member, and what they refuse.
#include <algorithm/common.hpp>

namespace {

using argand::iota;
using argand::view;
using ints = std::vector<int>;

template <class View> ints elements_of(const View& any) {
  ints shape;
  shape.reserve(static_cast<size_t>(any.rank()));
  for (int axis = 0; axis < any.rank(); ++axis) {
    shape.push_back(static_cast<int>(any.extent(axis)));
  }
  ints all(static_cast<size_t>(any.size()));
  argand::copy(thrust::host, any, view(all.data(), shape));
  return all;
}

} // namespace

TEST_CASE("slices, shifts and reshapes are NumPy's at their edges") {
  CHECK(elements_of(iota(5).slice(0, -2, 99)) == ints{3, 4});
  CHECK(elements_of(iota(5).slice(0, 99, 0, -2)) == ints{4, 2});
  CHECK(elements_of(iota(5).slice(0, 3, -99, -3)) == ints{3, 0});
  CHECK(elements_of(iota(5).slice(0, 1, 5, INT64_MAX)) == ints{1});
  CHECK(elements_of(iota(5).slice(0, 4, -1, -1)).empty());
  CHECK(elements_of(iota(5).fftshift()) == ints{3, 4, 0, 1, 2});
  CHECK(elements_of(iota(5).ifftshift()) == ints{2, 3, 4, 0, 1});
  CHECK(elements_of(iota(6).roll(0, 1).reshape(-1, 2).at(1, 0)) == ints{5, 1, 3});
  CHECK(elements_of(iota(12).reshape(2, 1, 6).slice(2, 0, 6, 2).reshape(3, 2).at(1, 1)) == ints{2, 6, 10});
  CHECK(elements_of(iota(0).roll(0, 3).pad(0, 1, 1)) == ints{0, 0});
  CHECK(iota(0).reshape(3, 0, 5).size() == 0);
  CHECK(iota(int64_t{1} << 40).reshape(ints(40, 2)).fftshift().rank() == 40);
}

TEST_CASE("a member or a call that does not fit throws, and names the shapes") {
  const auto m = iota(12).reshape(3, 4);
  ints out(12);
  CHECK_REFUSED(m + iota(3), "(3) does not broadcast to (3, 4)");
  CHECK_REFUSED(argand::copy(thrust::host, m, view(out.data(), 4, 3)), "(3, 4) does not broadcast to (4, 3)");
  CHECK_REFUSED(argand::dot(thrust::host, m, iota(12)), "(12) does not broadcast to (3, 4)");
  CHECK_REFUSED(argand::swap_ranges(thrust::host, view(out.data(), 1), view(out.data() + 1, 2)), "(1) and (2)");
  CHECK_REFUSED(argand::reduce_into(thrust::host, m, view(out.data(), 2)), "(2)");
  CHECK_REFUSED(m.reshape(5, 2), "(3, 4) cannot be reshaped to (5, 2)");
  CHECK_REFUSED(m.reshape(5, -1), "(3, 4) cannot be reshaped to (5, -1)");
  CHECK_REFUSED(m.reshape(-1, -1), "negative extent");
  CHECK_REFUSED(m.permute({1, 0}).reshape(12), "strides cannot express");
  CHECK_REFUSED(m.roll(1, 1).reshape(12), "strides cannot express");
  CHECK_REFUSED(m.permute({1, 1}), "listed twice");
  CHECK_REFUSED(m.permute(0), "needs 2 axes");
  CHECK_REFUSED(m.flip(2), "axis 2 is not an axis of the shape (3, 4)");
  CHECK_REFUSED(m.extent(-1), "axis -1");
  CHECK_REFUSED(m.fftshift({0, 2}), "axis 2");
  CHECK_REFUSED(m.slice(0, 0, 3, 0), "step");
  CHECK_REFUSED(m.at(0, 3), "index 3 is outside");
  CHECK_REFUSED(m.diagonal(1, 1), "twice");
  CHECK_REFUSED(m.windows(1, 5), "no windows");
  CHECK_REFUSED(m.windows(1, 2, 0), "no windows");
  CHECK_REFUSED(m.pad(0, -1, 0), "negative");
  CHECK_REFUSED(m.pad(0, INT64_MAX, 0), "overflows");
  CHECK_REFUSED(m.take(0, m), "one axis");
  CHECK_REFUSED(view(out.data(), -1), "negative extent");
  CHECK_REFUSED(view(out.data(), int64_t{1} << 40, int64_t{1} << 40), "overflows");
  CHECK_REFUSED(view(out.data(), ints(41, 1)), "up to 40");
  CHECK_REFUSED(argand::reduce(thrust::host, view(static_cast<int*>(nullptr), 3, 4).slice(1, 1, 3)), "null");
}

TEST_ON_ALL_SYSTEMS("an index of a take that is out of range throws before anything is written, or is counted") {
  const auto policy = TestType::policy();
  const test::array<TestType, int> x(ints{1, 2, 3, 4, 5, 6});
  const test::array<TestType, int> out(ints(8, -1));
  const test::array<TestType, int> bad(ints{2, 3, -1, 0});
  const test::array<TestType, std::uint64_t> rejected(std::vector<std::uint64_t>{10});
  const auto m = view(x.begin(), 3, 2);
  const auto indices = view(bad.begin(), 4);
  const auto to = view(out.begin(), 4, 2);
  CHECK_REFUSED(argand::copy(policy, m.take(0, indices), to), "2 of the 4 indices");
  CHECK_REFUSED(argand::reduce(policy, m.take(0, indices)), "2 of the 4 indices");
  CHECK_REFUSED(argand::fill(policy, m.take(0, indices), 0), "2 of the 4 indices");
  CHECK(out.read() == ints(8, -1));
  argand::copy(policy, m.take(0, indices, rejected.begin()), to);
  CHECK(out.read() == ints{5, 6, 0, 0, 0, 0, 1, 2});
  argand::fill(policy, m.take(0, indices, rejected.begin()), 0);
  CHECK(x.read() == ints{0, 0, 3, 4, 0, 0});
  CHECK(rejected.read()[0] == 18);
}

#ifdef __CUDACC__
TEST_CASE("on the GPU a take that may not wait needs its counter, and a view must lie in reachable memory") {
  test::require_gpu();
  const test::array<test::device, int> x(ints{1, 2, 3});
  const test::array<test::device, int> out(3);
  const test::array<test::device, std::uint64_t> rejected(std::vector<std::uint64_t>{0});
  const auto in = view(x.begin(), 3);
  const auto to = view(out.begin(), 3);
  const test::stream stream;
  const auto policy = thrust::cuda::par_nosync.on(stream);
  const test::graph graph(stream, [&] {
    CHECK_REFUSED(argand::copy(policy, in.take(0, in), to), "needs the `rejected` counter");
    argand::copy(policy, in.take(0, in, rejected.begin()), to);
  });
  graph.launch(stream);
  stream.wait();
  CHECK(out.read() == ints{2, 3, 0});
  CHECK(rejected.read()[0] == 1);
  ints on_host(3);
  CHECK_REFUSED(argand::copy(thrust::device, view(on_host.data(), 3).roll(0, 1), to), "argand: ");
  CHECK_REFUSED(argand::copy(thrust::device, view(x.begin(), int64_t{1} << 40).take(0, in), to), "argand: ");
}
#endif
