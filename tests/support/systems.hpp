// The two back ends under one interface, so that one test body serves both.
#pragma once

#include <support/gpu.hpp>

#include <catch2/catch_template_test_macros.hpp>
#include <thrust/execution_policy.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

namespace test {

struct host {
  static constexpr bool is_device = false;
  static auto policy() { return thrust::host; }
  static std::shared_ptr<char> allocate(std::size_t bytes) {
    constexpr std::align_val_t alignment{256};
    return {static_cast<char*>(operator new(bytes, alignment)),
            [=](char* memory) { operator delete(memory, alignment); }};
  }
  static void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
};

#ifdef __CUDACC__
struct device {
  static constexpr bool is_device = true;
  static auto policy() {
    require_gpu();
    return thrust::device;
  }
  static std::shared_ptr<char> allocate(std::size_t bytes) {
    char* memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
  }
  static void copy(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    // A copy from pageable memory can return before it lands, and a non-blocking stream would not wait for it.
    check(cudaStreamSynchronize(cudaStreamLegacy));
  }
};
#define ALL_SYSTEMS test::host, test::device
#else
#define ALL_SYSTEMS test::host
#endif

/// A test case that runs on each system, which it knows as TestType.
#define TEST_ON_ALL_SYSTEMS(name) TEMPLATE_TEST_CASE(name, "", ALL_SYSTEMS)

/// A raw array in a system's memory, `offset` bytes past an aligned address, with guard bytes on both sides.
template <class System, class T> class array {
public:
  explicit array(std::int64_t n, std::size_t offset = 0)
      : size_(static_cast<std::size_t>(n)), start_(guard + offset), memory_(System::allocate(total())) {
    const std::vector<char> image(total(), pattern);
    System::copy(memory_.get(), image.data(), total());
  }

  explicit array(const std::vector<T>& values, std::size_t offset = 0)
      : array(static_cast<std::int64_t>(values.size()), offset) {
    if (size_ > 0) {
      System::copy(memory_.get() + start_, values.data(), bytes());
    }
  }

  [[nodiscard]] T* begin() const { return reinterpret_cast<T*>(memory_.get() + start_); }
  [[nodiscard]] T* end() const { return begin() + size_; }

  /// Throws if a guard byte has changed.
  [[nodiscard]] std::vector<T> read() const {
    std::vector<char> image(total());
    System::copy(image.data(), memory_.get(), total());
    const char* first = image.data() + start_;
    if (std::count(first - guard, first, pattern) + std::count(first + bytes(), first + bytes() + guard, pattern) !=
        2 * guard) {
      throw std::runtime_error("something wrote outside an array");
    }
    std::vector<T> values(size_);
    std::copy_n(first, bytes(), reinterpret_cast<char*>(values.data()));
    return values;
  }

private:
  static constexpr std::size_t guard = 256;
  static constexpr char pattern = -1; // As a float, NaN: reading a guard shows too.

  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
  [[nodiscard]] std::size_t total() const { return start_ + bytes() + guard; }

  std::size_t size_;
  std::size_t start_;
  std::shared_ptr<char> memory_;
};

} // namespace test
