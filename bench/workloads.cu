// Rows for the three workloads, each beside the same steps in stock Thrust, CUB and cuBLAS: whole, and without cuFFT.
#include <peers.hpp>

#include <mri.hpp>
#include <quantum.hpp>
#include <radar.hpp>

#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/inner_product.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

namespace bench {
namespace {

using example::buffer;
namespace quantum = example::quantum;
namespace mri = example::mri;
namespace radar = example::radar;

using any_fft = std::function<void(cuComplex*, int)>;
constexpr auto no_fft = [](cuComplex* /*data*/, int /*direction*/) {};

struct turn {
  __device__ cuDoubleComplex operator()(cuDoubleComplex z, index_t k) const {
    cuDoubleComplex unit;
    sincospi(2 * quantum::turns_per_state * static_cast<double>(k), &unit.y, &unit.x);
    return z * unit;
  }
};

quantum::outcome measure_with_peers(const quantum::memory& m, std::uint64_t seed) {
  arena memory;
  const auto policy = thrust::cuda::par_nosync(memory);
  const thrust::counting_iterator<index_t> index(0);
  const int n = static_cast<int>(m.states);
  const auto probabilities = thrust::make_transform_iterator(m.psi, squared_modulus<cuDoubleComplex>{});
  thrust::tabulate(policy, m.psi, m.psi + n, quantum::packet{1.0 / n});
  const double factor = 1 / std::sqrt(cub_sum<double>(probabilities, n));
  check(cublasZdscal(blas(), n, &factor, m.psi, 1));
  thrust::transform(policy, m.psi, m.psi + n, index, m.psi, turn{});
  quantum::outcome result{};
  result.overlap = thrust::inner_product(policy, m.phi, m.phi + n, m.psi, cuDoubleComplex{}, thrust::plus<>{},
                                         conjugate_product<cuDoubleComplex>{});
  result.parity =
      thrust::inner_product(policy, m.psi, m.psi + n, index, 0.0, thrust::plus<>{}, quantum::signed_probability{});
  thrust::transform(policy, m.psi, m.psi + n, index, m.psi, quantum::keep_even{});
  std::size_t bytes = peer_scratch_bytes;
  check(cub::DeviceScan::InclusiveSum(peer_scratch(), bytes, probabilities, m.cumulative, n));
  result.even = read(m.cumulative + n - 1);
  const auto draws = thrust::make_transform_iterator(index, quantum::draw{seed, result.even});
  thrust::upper_bound(thrust::device, m.cumulative, m.cumulative + n - 1, draws, draws + m.shots, m.samples);
  return result;
}

row quantum_row(index_t n) {
  constexpr index_t shots = 1000;
  const buffer<cuDoubleComplex> states(2 * n);
  const buffer<double> cumulative(n);
  const buffer<index_t> samples(shots);
  argand::fill(thrust::device, states.get() + n, states.get() + 2 * n, 1);
  argand::phase_ramp(thrust::device, states.get() + n, states.get() + 2 * n, 0, quantum::turns_per_state);
  const auto memory = [=] {
    return quantum::memory{states.get(), states.get() + n, cumulative.get(), n, samples.get(), shots};
  };
  const auto ours = [=] { return quantum::measure(thrust::device, memory(), 1); };
  const auto theirs = [=] { return measure_with_peers(memory(), 1); };
  return {bytes_in<cuDoubleComplex>(12.5, n), {{"argand", ours}, {"Thrust, CUB and cuBLAS", theirs}}, [=] {
            const auto a = ours();
            const auto b = theirs();
            return argand::abs(a.overlap / b.overlap - 1) < 1e-6 && std::abs(a.even - b.even) < 1e-9 &&
                   std::abs(a.parity - b.parity) < 1e-9;
          }};
}

struct combine_coils {
  const cuComplex* maps;
  const cuComplex* work;
  unsigned n;
  __device__ cuComplex operator()(unsigned voxel) const {
    cuComplex sum{};
    for (unsigned coil = 0; coil < mri::coils; ++coil) {
      sum += conjugate_product<cuComplex>{}(maps[coil * n + voxel], work[coil * n + voxel]);
    }
    return sum;
  }
};

/// A thread takes a voxel through every coil, so the image is read once.
struct spread_to_coils {
  const cuComplex* maps;
  const cuComplex* image;
  cuComplex* work;
  unsigned n;
  __device__ void operator()(unsigned voxel) const {
    const cuComplex z = image[voxel];
    for (unsigned coil = 0; coil < mri::coils; ++coil) {
      work[coil * n + voxel] = __ldg(&maps[coil * n + voxel]) * z;
    }
  }
};

struct apply_mask {
  const float* mask;
  unsigned width;
  unsigned lines;
  __device__ cuComplex operator()(cuComplex z, unsigned i) const { return z * mask[i / width % lines]; }
};

void iterate_with_peers(const mri::reconstruction& scan, const any_fft& transform) {
  const auto policy = thrust::cuda::par_nosync.on(scan.stream);
  const auto n = static_cast<unsigned>(scan.n);
  const thrust::counting_iterator<unsigned> index(0);
  cuComplex* const work = scan.work.get();
  mri::scalars* const s = scan.s.get();
  thrust::for_each_n(policy, index, n, spread_to_coils{scan.maps.get(), scan.p.get(), work, n});
  transform(work, CUFFT_FORWARD);
  thrust::transform(
      policy, work, work + mri::coils * scan.n, index, work,
      apply_mask{scan.mask.get(), static_cast<unsigned>(scan.size.width), static_cast<unsigned>(scan.lines)});
  transform(work, CUFFT_INVERSE);
  thrust::tabulate(policy, scan.q.get(), scan.q.get() + n, combine_coils{scan.maps.get(), work, n});
  check(cublasCdotc(blas_on_device(scan.stream), static_cast<int>(n), scan.p.get(), 1, scan.q.get(), 1, &s->pq));
  thrust::transform(policy, scan.r.get(), scan.r.get() + n, scan.q.get(), scan.r.get(), mri::step_residual{s});
  std::size_t bytes = peer_scratch_bytes;
  check(cub::DeviceReduce::Sum(peer_scratch(), bytes,
                               thrust::make_transform_iterator(scan.r.get(), squared_modulus<cuComplex>{}), &s->next_rr,
                               n, scan.stream));
  const auto xpr = thrust::make_zip_iterator(scan.x.get(), scan.p.get(), scan.r.get());
  thrust::transform(policy, xpr, xpr + n, thrust::make_zip_iterator(scan.x.get(), scan.p.get()),
                    mri::step_image_and_direction{s});
  check(cudaMemcpyAsync(&s->rr, &s->next_rr, sizeof s->rr, cudaMemcpyDeviceToDevice, scan.stream));
}

/// With cuFFT, the floor counts one read and one write for each transform.
row mri_row(index_t n, bool with_fft) {
  const mri::reconstruction scan{{128, 256, 256}, graph_stream()};
  const auto plan = std::make_shared<example::fft>(std::vector<int>{128, 256, 256}, mri::coils, scan.stream);
  const any_fft transform =
      with_fft ? any_fft([=](cuComplex* data, int direction) { (*plan)(data, direction); }) : no_fft;
  const auto ours = graph_of([=](cudaStream_t) { scan.iterate(transform); });
  const auto theirs = graph_of([=](cudaStream_t) { iterate_with_peers(scan, transform); });
  return {bytes_in<cuComplex>(mri::coils * (with_fft ? 10 : 6) + 12, n),
          {{"argand", ours}, {"Thrust, CUB and cuBLAS", theirs}},
          [=] {
            const auto error_after = [&](const std::function<void()>& iterate) {
              scan.start(*plan);
              iterate();
              iterate();
              return scan.error();
            };
            return std::abs(error_after(ours) / error_after(theirs) - 1) < 1e-3F;
          }};
}

struct chip_start {
  __host__ __device__ int operator()(int chip) const { return chip * static_cast<int>(radar::pixels); }
};

struct flatten_pixel {
  const cuComplex* sums;
  const float2* ramps;
  __device__ cuComplex operator()(cuComplex z, unsigned i) const {
    return radar::flatten{}(z, sums[i / radar::pixels], ramps[i / radar::pixels],
                            {static_cast<float>(i % radar::side), static_cast<float>(i / radar::side % radar::side)});
  }
};

struct key_of {
  __device__ index_t operator()(cub::KeyValuePair<int, float> peak) const { return peak.key; }
};

void find_peaks_with_peers(const radar::correlator& images, const any_fft& transform) {
  arena memory;
  const auto policy = thrust::cuda::par_nosync.on(images.stream);
  const int pairs = static_cast<int>(images.pairs);
  const auto starts = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), chip_start{});
  cuComplex* const first = images.work.get();
  cuComplex* const second = first + pairs * radar::pixels;
  auto* const peaks = memory.take<cub::KeyValuePair<int, float>>(pairs);
  std::size_t bytes = peer_scratch_bytes;
  check(cub::DeviceSegmentedReduce::Reduce(peer_scratch(), bytes, images.chips.get(), images.sums.get(),
                                           2 * images.pairs, starts, starts + 1, thrust::plus<>{}, cuComplex{},
                                           images.stream));
  thrust::transform(policy, images.chips.get(), images.chips.get() + 2 * images.pairs * radar::pixels,
                    thrust::counting_iterator<unsigned>(0), first,
                    flatten_pixel{images.sums.get(), images.ramps.get()});
  transform(first, CUFFT_FORWARD);
  transform(second, CUFFT_FORWARD);
  thrust::transform(policy, first, second, second, images.work.get(), conjugate_product<cuComplex>{});
  transform(first, CUFFT_INVERSE);
  check(cub::DeviceSegmentedReduce::ArgMax(peer_scratch(), bytes,
                                           thrust::make_transform_iterator(first, squared_modulus<cuComplex>{}), peaks,
                                           pairs, starts, starts + 1, images.stream));
  thrust::transform(policy, peaks, peaks + pairs, images.peaks.get(), key_of{});
  wait(images.stream);
}

row radar_row(index_t n, bool with_fft) {
  const radar::correlator images{n / radar::pixels, graph_stream()};
  images.acquire();
  const auto plan = std::make_shared<example::fft>(std::vector<int>{radar::side, radar::side},
                                                   static_cast<int>(images.pairs), images.stream);
  const any_fft whole = [=](cuComplex* data, int direction) { (*plan)(data, direction); };
  const any_fft transform = with_fft ? whole : no_fft;
  return {bytes_in<cuComplex>(with_fft ? 16 : 10, n),
          {{"argand", [=] { images.find_peaks(transform); }},
           {"Thrust and CUB", [=] { find_peaks_with_peers(images, transform); }}},
          [=] {
            images.find_peaks(whole);
            const index_t ours = images.count_recovered();
            find_peaks_with_peers(images, whole);
            return ours == images.pairs && images.count_recovered() == images.pairs;
          }};
}

const rows registered([] {
  add_rows("workload quantum", "c128", {index_t{1} << 28}, quantum_row);
  for (const bool with_fft : {false, true}) {
    const std::string part = with_fft ? " whole" : " outside cuFFT";
    add_rows("workload MRI iteration" + part, "c64", {1 << 23}, [=](index_t n) { return mri_row(n, with_fft); });
    add_rows("workload radar" + part, "c64", {4096 * radar::pixels}, [=](index_t n) { return radar_row(n, with_fft); });
  }
});

} // namespace
} // namespace bench
