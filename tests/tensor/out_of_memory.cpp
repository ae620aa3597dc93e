// A host scatter whose memory runs out. It is a program of its own, because it replaces operator new.
#include <argand/algorithm/scatter_add.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cstdlib>
#include <vector>

namespace {

int allocations_left = -1; ///< No limit if it is negative.

/// Returns whether the scatter ended within that many allocations.
bool try_scatter(int allocations, const std::vector<int>& indices, std::vector<float>& out) {
  const std::vector<float> ones(indices.size(), 1);
  allocations_left = allocations;
  bool ended = true;
  try {
    argand::scatter_add(thrust::host, ones.begin(), ones.end(), indices.begin(), out.begin(), out.end());
  } catch (const std::bad_alloc&) {
    ended = false;
  }
  allocations_left = -1;
  return ended;
}

} // namespace

// Not inlined, or GCC takes `free` for a mismatch with `new`.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  void* const memory = allocations_left == 0 ? nullptr : std::malloc(bytes);
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  allocations_left -= allocations_left > 0 ? 1 : 0;
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

TEST_CASE("a host scatter that cannot allocate leaves its output as it was") {
  constexpr int n = 2000;
  // Crowded bins, a few crowded among the others, and the same with far more bins than values.
  for (const int bins : {10, n, 100 * n}) {
    CAPTURE(bins);
    const std::vector<float> before(static_cast<std::size_t>(bins), 3);
    std::vector<float> expected = before;
    std::vector<int> indices;
    for (int i = 0; i < n; ++i) {
      indices.push_back(i % 50 == 49 ? 0 : i % bins);
      ++expected[static_cast<std::size_t>(indices.back())];
    }
    std::vector<float> out = before;
    int allowed = 0;
    for (; !try_scatter(allowed, indices, out); ++allowed) {
      REQUIRE(out == before);
    }
    CHECK(allowed > 0);
    CHECK(out == expected);
  }
}
