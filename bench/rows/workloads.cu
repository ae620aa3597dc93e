// The three example workloads, each beside the same steps in stock Thrust and CUB: whole, and without cuFFT.
#include <rows/fused_peers.hpp>

#include <mri.hpp>
#include <quantum.hpp>
#include <radar.hpp>

#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/tabulate.h>

namespace bench {
namespace {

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

struct scaled {
  const double* squared_norm;
  __device__ cuDoubleComplex operator()(cuDoubleComplex z) const { return z * rsqrt(*squared_norm); }
};

void measure_with_peers(const quantum::memory& m, std::uint64_t seed, call how) {
  const auto policy = thrust::cuda::par_nosync.on(how.stream);
  const thrust::counting_iterator<index_t> index(0);
  const int n = static_cast<int>(m.states);
  const auto probabilities = thrust::make_transform_iterator(m.psi, squared_modulus<cuDoubleComplex>{});
  auto* const result = result_of<quantum::outcome>(how);
  thrust::tabulate(policy, m.psi, m.psi + n, quantum::packet{1.0 / n});
  check(cub_sum(probabilities, n, m.cumulative, how));
  thrust::transform(policy, m.psi, m.psi + n, m.psi, cuda::proclaim_copyable_arguments(scaled{m.cumulative}));
  thrust::transform(policy, m.psi, m.psi + n, index, m.psi, turn{});
  check(cub_sum(products_of(m.phi, m.psi, conjugate_product<cuDoubleComplex>{}), n, &result->overlap, how));
  check(cub_sum(products_of(m.psi, index, quantum::signed_probability{}), n, &result->parity, how));
  thrust::transform(policy, m.psi, m.psi + n, index, m.psi, quantum::keep_even{});
  std::size_t bytes = peer_scratch_bytes;
  check(cub::DeviceScan::InclusiveSum(peer_scratch(), bytes, probabilities, m.cumulative, n, how.stream));
  check(cudaMemcpyAsync(&result->even, m.cumulative + n - 1, sizeof(double), cudaMemcpyDefault, how.stream));
  const auto shots = thrust::make_transform_iterator(index, quantum::draw{seed, m.cumulative + n - 1});
  thrust::upper_bound(policy, m.cumulative, m.cumulative + n - 1, shots, shots + m.shots, m.samples);
}

row quantum_row(index_t n) {
  constexpr index_t shots = 1000;
  const auto data = arrays_of<cuDoubleComplex>();
  double* const cumulative = &data.spare->x;
  const quantum::memory memory{data.out, data.x, cumulative, n, reinterpret_cast<index_t*>(cumulative + n), shots};
  const auto our = [=](auto policy) {
    *result_of<quantum::outcome>({nullptr, true}) = quantum::measure(policy, memory, 1);
  };
  constexpr double peer_ulps = 1e9; // Its phase is a rounded product.
  return writing_row<double>(
      moving<double>(16 * n, 9 * n),
      {only_waiting(ours(our)), peer(versioned("CUB"), [=](call how) { measure_with_peers(memory, 1, how); })}, nullptr,
      4, peer_ulps);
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

void iterate_with_peers(const mri::reconstruction& scan, const any_fft& transform, call how) {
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
  check(cub_sum(products_of(scan.p.get(), scan.q.get(), conjugate_product<cuComplex>{}), n, &s->pq, how));
  step_and_sum_norms(true, scan.r.get(), scan.q.get(), n, mri::step_residual{s}, &s->next_rr, how);
  const auto xpr = thrust::make_zip_iterator(scan.x.get(), scan.p.get(), scan.r.get());
  thrust::transform(policy, xpr, xpr + n, thrust::make_zip_iterator(scan.x.get(), scan.p.get()),
                    mri::step_image_and_direction{s});
  check(cudaMemcpyAsync(&s->rr, &s->next_rr, sizeof s->rr, cudaMemcpyDeviceToDevice, scan.stream));
}

/// With cuFFT, the floor counts one read and one write for each transform.
row mri_row(index_t n, bool with_fft) {
  const mri::reconstruction scan{{128, 256, 256}, stream()};
  const auto plan = std::make_shared<example::fft>(std::vector<int>{128, 256, 256}, mri::coils, scan.stream);
  const any_fft transform =
      with_fft ? any_fft([=](cuComplex* data, int direction) { (*plan)(data, direction); }) : no_fft;
  const index_t passes = with_fft ? 2 * index_t{mri::coils} : 0;
  row made = writing_row(moving<cuComplex>((4 * mri::coils + 8 + passes) * n, (2 * mri::coils + 4 + passes) * n),
                         {in_toolkit_build(peer("argand", [=](call /*how*/) { scan.iterate(transform); })),
                          peer(versioned("CUB"), [=](call how) { iterate_with_peers(scan, transform, how); })},
                         scan.p.get(), n, 1024);
  made.reset = [=] { scan.start(*plan); };
  return made;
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
  const auto policy = thrust::cuda::par_nosync.on(images.stream);
  const int pairs = static_cast<int>(images.pairs);
  const auto starts = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), chip_start{});
  cuComplex* const first = images.work.get();
  cuComplex* const second = first + pairs * radar::pixels;
  auto* const peaks = reinterpret_cast<cub::KeyValuePair<int, float>*>(arrays_of<cuComplex>().spare);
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
}

row radar_row(index_t n, bool with_fft) {
  const radar::correlator images{n / radar::pixels, stream()};
  images.acquire();
  const auto plan = std::make_shared<example::fft>(std::vector<int>{radar::side, radar::side},
                                                   static_cast<int>(images.pairs), images.stream);
  const any_fft transform =
      with_fft ? any_fft([=](cuComplex* data, int direction) { (*plan)(data, direction); }) : no_fft;
  const index_t passes = with_fft ? 3 : 0;
  return writing_row(moving<cuComplex>((7 + passes) * n, (3 + passes) * n),
                     {in_toolkit_build({"argand", [=](call /*how*/) { images.find_peaks(transform); }, false}),
                      peer(versioned("CUB"), [=](call /*how*/) { find_peaks_with_peers(images, transform); })},
                     images.peaks.get(), images.pairs);
}

family registered("workloads", [](family& rows) {
  rows.add("quantum", "c128", {most_elements}, quantum_row);
  for (const bool with_fft : {false, true}) {
    const std::string part = with_fft ? " whole" : " outside cuFFT";
    rows.add("MRI iteration" + part, "c64", {1 << 23}, [=](index_t n) { return mri_row(n, with_fft); });
    rows.add("radar" + part, "c64", {4096 * radar::pixels}, [=](index_t n) { return radar_row(n, with_fft); });
  }
});

} // namespace
} // namespace bench
