// This file is compiled for sm_80, whose kernels hold no wait for the one ahead. It is then linked for a newer GPU.
#include <algorithm/common.hpp>
#include <support/late_writer.hpp>

TEST_CASE("a kernel that was optimised at link time sees what the kernel ahead of it wrote") {
  const auto policy = test::device::policy();
  constexpr int n = 10000;
  const test::array<test::device, c64> x(n);
  int stale = 0;
  for (int round = 0; round < 50; ++round) {
    test::write_late(cudaStreamLegacy, x.begin(), n, {static_cast<float>(round), 0});
    stale += widen(argand::reduce(policy, x.begin(), x.end())) == wide(round * n) ? 0 : 1;
  }
  CHECK(stale == 0);
}
