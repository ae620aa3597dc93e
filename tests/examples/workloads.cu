// The three workloads at a small size, against answers that are worked out without argand's algorithms or an FFT.
#include <mri.hpp>
#include <quantum.hpp>
#include <radar.hpp>
#include <support/systems.hpp>
#include <support/values.hpp>

#include <bitset>
#include <numeric>

using namespace example;
using test::wide;
using test::widen;

TEST_ON_ALL_SYSTEMS("the quantum measurement") {
  const auto policy = TestType::policy();
  constexpr int states = 1 << 13;
  constexpr int shots = 500;
  const auto other = test::random_values<quantum::amplitude>(states);
  std::vector<wide> psi(states);
  long double total = 0;
  for (std::size_t k = 0; k < psi.size(); ++k) {
    const long double x = static_cast<long double>(k) / states;
    psi[k] = wide(x - x * x, x / 4) * std::polar(1.0L, 2 * std::acos(-1.0L) * quantum::turns_per_state * k);
    total += std::norm(psi[k]);
  }
  wide overlap = 0;
  std::vector<long double> cumulative(states);
  long double even = 0;
  for (std::size_t k = 0; k < psi.size(); ++k) {
    overlap += std::conj(widen(other[k])) * psi[k] / std::sqrt(total);
    even += std::bitset<16>(k).count() % 2 == 0 ? std::norm(psi[k]) / total : 0;
    cumulative[k] = even;
  }

  const test::array<TestType, quantum::amplitude> state(states);
  const test::array<TestType, quantum::amplitude> phi(other);
  const test::array<TestType, double> scanned(states);
  const test::array<TestType, int64_t> samples(shots);
  const auto result =
      quantum::measure(policy, {state.begin(), phi.begin(), scanned.begin(), states, samples.begin(), shots}, 42);
  CHECK(std::abs(widen(result.overlap) - overlap) < 1e-13L);
  CHECK(std::abs(result.even - even) < 1e-15L);
  CHECK(std::abs(result.parity - (2 * even - 1)) < 1e-15L);
  CHECK(test::first_wrong(samples.read(), [&](std::size_t shot) {
          const long double drawn = even * uniform(42, static_cast<int64_t>(shot));
          return wide(std::upper_bound(cumulative.begin(), cumulative.end(), drawn) - cumulative.begin());
        }) == -1);
}

TEST_CASE("the MRI reconstruction") {
  test::require_gpu();
  const test::stream stream;
  const mri::volume size{8, 16, 12};
  const int64_t n = size.voxels();
  const mri::reconstruction scan{size, stream};
  // Keeping every second line on two axes averages each voxel with the three that are half the volume away.
  const auto right_hand_side = [&](std::size_t at) {
    const auto voxel = static_cast<int64_t>(at);
    const int64_t plane = int64_t{size.height} * size.width;
    wide sum = 0;
    for (int64_t coil = 0; coil < mri::coils; ++coil) {
      for (int64_t alias = 0; alias < 4; ++alias) {
        const int64_t folded =
            (voxel / plane * plane + (voxel + alias % 2 * plane / 2) % plane + alias / 2 * n / 2) % n;
        sum += std::conj(widen(mri::sensitivity{size}(coil * n + voxel))) *
               widen(mri::sensitivity{size}(coil * n + folded)) * widen(mri::phantom{size}(folded)) / 4.0L;
      }
    }
    return sum;
  };
  mri::solve(scan, 200, [&](int iteration) {
    if (iteration == 0) {
      stream.wait();
      CHECK(test::first_wrong(download(scan.r.get(), n), right_hand_side, 1e-3L) == -1);
    }
  });
  CHECK(test::first_wrong(
            download(scan.x.get(), n),
            [&](std::size_t i) { return widen(mri::phantom{size}(static_cast<int64_t>(i))); }, 1e-3L) == -1);
  CHECK(scan.error() < 1e-3F);
}

TEST_CASE("the radar offsets") {
  test::require_gpu();
  constexpr int pairs = 50;
  const test::stream stream;
  const radar::correlator images{pairs, stream};
  images.acquire();
  images.find_peaks(fft({radar::side, radar::side}, pairs, stream));
  CHECK(test::first_wrong(download(images.peaks.get(), pairs), [](std::size_t pair) {
          const int2 shift = radar::shift_of(static_cast<int64_t>(pair));
          return wide((shift.y + radar::side) % radar::side * radar::side + (shift.x + radar::side) % radar::side);
        }) == -1);
  CHECK(images.count_recovered() == pairs);
}
