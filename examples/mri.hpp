// CG-SENSE: reconstructing an MRI volume from several coils' undersampled k-space, by conjugate gradients.
#pragma once

#include "fft.hpp"

#include <argand/argand.hpp>

namespace example::mri {

struct volume {
  int depth;
  int height;
  int width;

  [[nodiscard]] __host__ __device__ int64_t voxels() const { return int64_t{depth} * height * width; }
  /// Where a voxel is, within [-1, 1) on each axis.
  [[nodiscard]] __host__ __device__ float3 position(int64_t voxel) const {
    const auto along = [](int64_t i, int extent) {
      return 2 * static_cast<float>(i % extent) / static_cast<float>(extent) - 1;
    };
    return {along(voxel, width), along(voxel / width, height), along(voxel / width / height, depth)};
  }
};

inline constexpr int coils = 16;

/// An ellipsoid with a brighter ball inside, and a gentle phase.
struct phantom {
  volume size;
  __host__ __device__ cuComplex operator()(int64_t voxel) const {
    const auto [x, y, z] = size.position(voxel);
    const float head = x * x / 0.6F + y * y / 0.8F + z * z / 0.7F < 1 ? 1.0F : 0.0F;
    const float ball = (x - 0.2F) * (x - 0.2F) + y * y + z * z < 0.1F ? 0.5F : 0.0F;
    return argand::polar(head + ball, x);
  }
};

/// Coils on a ring in the plane of the two undersampled axes.
struct sensitivity {
  volume size;
  __host__ __device__ cuComplex operator()(int64_t i) const {
    const auto [x, y, z] = size.position(i % size.voxels());
    const int64_t coil = i / size.voxels();
    const auto from_coil =
        argand::complex<float>(y, z) * argand::cis(6.2831853F * static_cast<float>(coil) / coils) - 1.5F;
    return argand::polar(1 / (1 + argand::norm(from_coil) + x * x), from_coil.imag());
  }
};

/// Every second line on two axes, with the 1 / voxels that cuFFT leaves out.
struct sampling {
  volume size;
  __host__ __device__ float operator()(int64_t line) const {
    return line % size.height % 2 == 0 && line / size.height % 2 == 0 ? 1 / static_cast<float>(size.voxels()) : 0.0F;
  }
};

struct scalars {
  float rr;
  float next_rr;
  cuComplex pq;
  [[nodiscard]] __device__ float alpha() const { return argand::op::divides_or_zero{}(rr, pq.x); }
  [[nodiscard]] __device__ float beta() const { return argand::op::divides_or_zero{}(next_rr, rr); }
};

struct step_residual {
  const scalars* s;
  __device__ cuComplex operator()(cuComplex r, cuComplex q) const { return r - s->alpha() * q; }
};

struct step_image_and_direction {
  const scalars* s;
  __device__ auto operator()(const thrust::tuple<cuComplex, cuComplex, cuComplex>& xpr) const {
    const cuComplex p = thrust::get<1>(xpr);
    return thrust::make_tuple(thrust::get<0>(xpr) + s->alpha() * p, thrust::get<2>(xpr) + s->beta() * p);
  }
};

struct reconstruction {
  volume size;
  cudaStream_t stream;
  int64_t n = size.voxels();
  int64_t lines = int64_t{size.depth} * size.height;
  buffer<cuComplex> truth{n}, x{n}, r{n}, p{n}, q{n}, maps{coils * n}, work{coils * n};
  buffer<float> mask{lines};
  buffer<scalars> s{1};

  /// out = Σ conj(map) · inverse FFT(mask · FFT(map · in)).
  template <class Fft> void normal(const Fft& transform, const cuComplex* in, cuComplex* out) const {
    const auto policy = thrust::cuda::par_nosync.on(stream);
    const auto by_coil = argand::view(work.get(), coils, n);
    const auto by_line = argand::view(work.get(), coils, lines, size.width);
    argand::transform(policy, argand::view(maps.get(), coils, n), argand::view(in, n), by_coil,
                      argand::op::multiplies{});
    transform(work.get(), CUFFT_FORWARD);
    argand::transform(policy, by_line, argand::view(mask.get(), lines, 1), by_line, argand::op::multiplies{});
    transform(work.get(), CUFFT_INVERSE);
    argand::transform_reduce_axis(policy, argand::view(maps.get(), coils, n), by_coil, 0, argand::view(out, n),
                                  argand::op::conj_multiplies{});
  }

  /// Scans the phantom, and starts from an empty image.
  template <class Fft> void start(const Fft& transform) const {
    const auto policy = thrust::cuda::par_nosync.on(stream);
    argand::tabulate(policy, truth.get(), truth.get() + n, phantom{size});
    argand::tabulate(policy, maps.get(), maps.get() + coils * n, sensitivity{size});
    argand::tabulate(policy, mask.get(), mask.get() + lines, sampling{size});
    normal(transform, truth.get(), r.get());
    argand::fill(policy, x.get(), x.get() + n, 0);
    argand::transform_store_reduce_into(policy, r.get(), r.get() + n, p.get(), &s.get()->rr, thrust::placeholders::_1,
                                        argand::op::norm{});
  }

  /// Queues one iteration. The host reads nothing, so it can be captured as a graph.
  template <class Fft> void iterate(const Fft& transform) const {
    const auto policy = thrust::cuda::par_nosync.on(stream);
    scalars* const at = s.get();
    normal(transform, p.get(), q.get());
    argand::dotc_into(policy, p.get(), p.get() + n, q.get(), &at->pq);
    argand::transform_store_reduce_into(policy, r.get(), r.get() + n, q.get(), r.get(), &at->next_rr, step_residual{at},
                                        argand::op::norm{});
    const auto xpr = thrust::make_zip_iterator(thrust::make_tuple(x.get(), p.get(), r.get()));
    argand::transform(policy, xpr, xpr + n, thrust::make_zip_iterator(thrust::make_tuple(x.get(), p.get())),
                      step_image_and_direction{at});
    argand::copy(policy, &at->next_rr, &at->next_rr + 1, &at->rr);
  }

  [[nodiscard]] float residual() const { return argand::nrm2(thrust::cuda::par.on(stream), r.get(), r.get() + n); }

  /// Relative to the phantom.
  [[nodiscard]] float error() const {
    const auto policy = thrust::cuda::par.on(stream);
    const float squared = argand::transform_store_reduce(policy, x.get(), x.get() + n, truth.get(), q.get(),
                                                         argand::op::minus{}, argand::op::norm{});
    return std::sqrt(squared) / argand::nrm2(policy, truth.get(), truth.get() + n);
  }
};

/// Replays one captured iteration, and calls `report(iteration)` before the first and after each.
template <class Report> void solve(const reconstruction& scan, int iterations, Report report) {
  const fft transform({scan.size.depth, scan.size.height, scan.size.width}, coils, scan.stream);
  scan.start(transform);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  check(cudaStreamBeginCapture(scan.stream, cudaStreamCaptureModeGlobal));
  scan.iterate(transform);
  check(cudaStreamEndCapture(scan.stream, &graph));
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  check(cudaGraphDestroy(graph));
  const std::shared_ptr<CUgraphExec_st> owner(executable, cudaGraphExecDestroy);
  report(0);
  for (int iteration = 1; iteration <= iterations; ++iteration) {
    check(cudaGraphLaunch(executable, scan.stream));
    report(iteration);
  }
  check(cudaStreamSynchronize(scan.stream));
}

} // namespace example::mri
