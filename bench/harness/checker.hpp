// Holds each contender's result against the row's reference.
#pragma once

#include <harness/timing.hpp>

#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>

namespace bench {

class checker {
public:
  explicit checker(const row& first) {
    const auto is_reference = [](const contender& each) {
      return each.run && each.name != "argand" && each.is_checked;
    };
    const auto reference = first.reference
                               ? first.reference
                               : std::find_if(first.contenders.begin(), first.contenders.end(), is_reference)->run;
    with_result(first, reference, way::waiting, [&](const auto* result, index_t count) {
      check(cudaMemcpy(expected(), result, static_cast<std::size_t>(count) * sizeof *result, cudaMemcpyDefault));
      tolerance_ = first.relative_error * distance(result, 0, count) + first.absolute_error;
    });
  }

  [[nodiscard]] bool is_right(const row& of, const contender& checked, way how) const {
    bool is_close = false;
    with_result(of, checked.run, how,
                [&](const auto* result, index_t count) { is_close = distance(result, 1, count) <= tolerance_; });
    return is_close || !checked.is_checked;
  }

  struct squared_difference {
    double weight;
    template <class T> __host__ __device__ double operator()(T a, T b) const {
      const double difference = weight * static_cast<double>(a) - static_cast<double>(b);
      return difference * difference;
    }
  };

private:
  static void* expected() {
    static void* const memory = [] {
      void* allocated = nullptr;
      check(cudaMalloc(&allocated, 2 * most_elements * sizeof(cuDoubleComplex)));
      return allocated;
    }();
    return memory;
  }

  /// From `weight` times the result to what is expected.
  template <class T> static double distance(const T* result, double weight, index_t count) {
    arena memory;
    return std::sqrt(thrust::inner_product(thrust::cuda::par(memory), result, result + count,
                                           static_cast<const T*>(expected()), 0.0, thrust::plus<double>{},
                                           squared_difference{weight}));
  }

  template <class Use> static void with_result(const row& of, const std::function<void(call)>& run, way how, Use use) {
    const auto with_type = [&](auto first) {
      const auto result =
          first != nullptr ? first : static_cast<decltype(first)>(result_slot({stream(), how == way::waiting}));
      if (of.reset) {
        of.reset();
      } else {
        check(cudaMemset(const_cast<void*>(static_cast<const void*>(result)), -1,
                         static_cast<std::size_t>(of.result.count) * sizeof *result));
      }
      check(cudaDeviceSynchronize());
      batch_of(run, how, 1)();
      use(result, of.result.count);
    };
    std::visit(with_type, of.result.first);
  }

  double tolerance_ = 0;
};

} // namespace bench
