// A function's results on the GPU.
#pragma once

#include "samples.hpp"

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace math_test {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

template <class T> auto device_array(std::size_t count) {
  T* data = nullptr;
  check(cudaMalloc(&data, count * sizeof(T)));
  return std::unique_ptr<T, decltype(&cudaFree)>(data, &cudaFree);
}

template <class Z, class Build, class R>
__global__ void apply_kernel(function f, const arguments<R>* in, point<R>* out, std::size_t count) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) {
    const Z result = apply(f, Z(in[i].z.re, in[i].z.im), Z(in[i].w.re, in[i].w.im));
    out[i] = {result.real(), result.imag()};
  }
}

/// f by the library of Z. `Build` tells apart the kernels of files that are compiled with different options.
template <class Z, class Build = void, class R = typename Z::value_type>
std::vector<point<R>> on_device(function f, const std::vector<arguments<R>>& at) {
  constexpr unsigned threads = 128;
  const auto in = device_array<arguments<R>>(at.size());
  const auto out = device_array<point<R>>(at.size());
  check(cudaMemcpy(in.get(), at.data(), at.size() * sizeof(arguments<R>), cudaMemcpyHostToDevice));
  apply_kernel<Z, Build>
      <<<static_cast<unsigned>(at.size() / threads + 1), threads>>>(f, in.get(), out.get(), at.size());
  check(cudaGetLastError());
  std::vector<point<R>> results(at.size());
  check(cudaMemcpy(results.data(), out.get(), at.size() * sizeof(point<R>), cudaMemcpyDeviceToHost));
  return results;
}

} // namespace math_test
