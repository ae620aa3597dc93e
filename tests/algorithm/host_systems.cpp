// The host back end under a plain C++ compiler, and on OpenMP.
#include "common.hpp"

#include <tensor/shapes.hpp>

#include <omp.h>
#include <thrust/system/omp/execution_policy.h>

#include <thread>

namespace {

/// Past every length at which the host changes its loop.
constexpr int64_t longest_short = 100;

/// The sums of `values` as an array, as a row and as a column.
template <class Z> std::array<Z, 3> sums_of(const std::vector<Z>& values) {
  std::vector<Z> spaced(2 * values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    spaced[2 * i] = values[i];
  }
  Z row{};
  Z columns[2]{};
  argand::reduce_axis(thrust::host, row_major(values.data(), 1, values.size()), 1, row_major(&row, 1));
  argand::reduce_axis(thrust::host, row_major(std::as_const(spaced).data(), values.size(), 2), 0,
                      row_major(+columns, 2));
  return {argand::reduce(thrust::host, values.begin(), values.end()), row, columns[0]};
}

/// The error of a sum of 1, at `place`, and of every term just under half an ulp that makes that error grow.
template <class Z> long double worst_error(size_t n, size_t place, size_t form) {
  const auto small = argand::complex_cast<Z>(static_cast<double>(test::eps<Z>) * 63 / 128);
  std::vector<Z> values(n);
  values[place] = argand::complex_cast<Z>(1);
  long double exact = 1;
  long double worst = 0;
  for (size_t i = 0; i < n; ++i) {
    if (i != place) {
      values[i] = small;
      const long double error = std::abs(exact + widen(small).real() - widen(sums_of(values)[form]).real());
      values[i] = error > worst ? small : Z{};
      exact += widen(values[i]).real();
      worst = std::max(worst, error);
    }
  }
  return worst / test::eps<Z>;
}

/// Small integers, which give exact results in any order. The arrays' guards are NaNs.
template <class Z> void check_short_lengths() {
  for (int64_t n = 0; n <= longest_short; ++n) {
    CAPTURE(n);
    const auto values = test::small_integers<Z>(3 * n, static_cast<unsigned>(n));
    const test::array<test::host, Z> x(values, sizeof(argand::real_t<Z>));
    const test::array<test::host, Z> sums(3);
    const auto sum_of = [&](size_t first, size_t step, auto term) {
      wide sum;
      for (size_t i = 0; i < static_cast<size_t>(n); ++i) {
        sum += term(widen(values[first + i * step]));
      }
      return sum;
    };
    const auto itself = [](wide z) { return z; };
    const auto square = [](wide z) { return z * z; };
    const auto rows = row_major(x.begin(), 3, n);
    const auto row_start = [&](size_t row) { return row * static_cast<size_t>(n); };
    argand::reduce_axis(thrust::host, rows, 1, row_major(sums.begin(), 3));
    REQUIRE(first_wrong(sums.read(), [&](size_t row) { return sum_of(row_start(row), 1, itself); }) == -1);
    argand::transform_reduce_axis(thrust::host, rows, rows, 1, row_major(sums.begin(), 3), op::multiplies{});
    REQUIRE(first_wrong(sums.read(), [&](size_t row) { return sum_of(row_start(row), 1, square); }) == -1);
    argand::reduce_axis(thrust::host, row_major(x.begin(), n, 3), 0, row_major(sums.begin(), 3));
    REQUIRE(first_wrong(sums.read(), [&](size_t column) { return sum_of(column, 3, itself); }) == -1);

    Z* const last_row = x.end() - n;
    REQUIRE(widen(argand::dot(thrust::host, last_row, x.end(), last_row)) == sum_of(row_start(2), 1, square));
    const test::array<test::host, Z> scanned(n);
    wide so_far = 9;
    argand::exclusive_scan(thrust::host, x.begin(), x.begin() + n, scanned.begin(), 9);
    REQUIRE(first_wrong(scanned.read(), [&](size_t i) { return std::exchange(so_far, so_far + widen(values[i])); }) ==
            -1);
  }
}

template <class Z> void check_special_values(size_t n, size_t place) {
  using limits = std::numeric_limits<argand::real_t<Z>>;
  const auto largest_in = [](const std::vector<Z>& values) {
    int64_t index = 0;
    argand::argmax_axis(thrust::host, row_major(values.data(), 1, values.size()), 1, row_major(&index, 1));
    return static_cast<size_t>(index);
  };
  auto values = test::small_integers<Z>(static_cast<int64_t>(n));
  values[place] = {limits::infinity(), 0};
  const wide finite =
      std::accumulate(values.begin(), values.end(), wide(), [](wide sum, Z z) { return sum + wide(z.y); });
  for (const Z sum : sums_of(values)) {
    REQUIRE((sum.x == limits::infinity() && sum.y == finite.real()));
  }
  REQUIRE(largest_in(values) == place);

  values.back() = {4, 3};
  values[place] = {3, 4};
  REQUIRE(largest_in(values) == place);

  values[place].y = limits::quiet_NaN();
  for (const Z sum : sums_of(values)) {
    REQUIRE((std::isfinite(sum.x) && std::isnan(sum.y)));
  }
  REQUIRE(largest_in(values) == place);
  REQUIRE(argand::min_element(thrust::host, values.data(), values.data() + n) == &values[place]);
}

} // namespace

TEST_CASE("the host's sums and scans take each element once at every short length") {
  check_short_lengths<c64>();
  check_short_lengths<c128>();
  check_short_lengths<float>();
}

TEST_CASE("the host's short sums leave one eps of the bound to a product") {
  for (size_t n = 1; n <= longest_short; ++n) {
    for (const size_t place : {size_t{0}, n / 2, n - 1}) {
      for (const size_t form : {0U, 1U, 2U}) {
        CAPTURE(n, place, form);
        REQUIRE(worst_error<c64>(n, place, form) <= 3);
        REQUIRE(worst_error<c128>(n, place, form) <= 3);
      }
    }
  }
}

TEST_CASE("the host finds an infinity, a tie and a NaN at every place of a short array") {
  for (size_t n = 1; n <= longest_short; ++n) {
    for (size_t place = 0; place < n; ++place) {
      CAPTURE(n, place);
      check_special_values<c64>(n, place);
      check_special_values<c128>(n, place);
    }
  }
}

TEST_CASE("no result on an mdspan depends on the number of host threads") {
  std::mt19937 engine(5);
  for (int round = 0; round < 100; ++round) {
    const auto extents = random_extents(engine, 60000);
    const shape<4> in(extents, &engine);
    const shape<4> out(extents, &engine);
    const shape<3> kept({extents[0], extents[1], extents[2]}, &engine);
    CAPTURE_SHAPE(in);
    CAPTURE_SHAPE(out);
    const auto x = test::random_values<c64>(in.span);
    const auto results_under = [&](auto policy) {
      std::vector<c64> y(static_cast<size_t>(out.span + kept.span), {1, 0});
      // In place, so that an element visited twice shows.
      argand::transform(policy, in.on(x.data()), out.on(y.data()), out.on(y.data()), op::plus{});
      argand::reduce_axis(policy, in.on(x.data()), 3, kept.on(y.data() + out.span));
      return y;
    };
    const auto sequential = results_under(thrust::seq);
    omp_set_num_threads(2 + round % 3);
    REQUIRE(test::same_bits(results_under(thrust::omp::par), sequential));
  }
}

TEST_CASE("no result depends on the number of host threads") {
  for (const int64_t n : {1, 1025, 100003, 3000001}) {
    const auto x = test::random_values<std::complex<float>>(n);
    const auto results_under = [&](auto policy) {
      auto y = x;
      argand::axpby(policy, x.begin(), x.end(), y.begin(), c64{0.3F, 0.1F}, 0.7);
      argand::inclusive_scan(policy, y.begin(), y.end(), y.begin());
      y.push_back(argand::dotc(policy, x.begin(), x.end(), y.begin()));
      y.emplace_back(argand::nrm2(policy, x.begin(), x.end()));
      y.push_back(*argand::max_element(policy, x.begin(), x.end()));
      return y;
    };
    const auto sequential = results_under(thrust::seq);
    for (const int threads : {1, 2, 7}) {
      CAPTURE(n, threads);
      omp_set_num_threads(threads);
      CHECK(test::same_bits(results_under(thrust::omp::par), sequential));
    }
  }
}

TEST_CASE("a short range is shared among threads if its functor is slow, and each element is still visited once") {
  omp_set_num_threads(2);
  std::vector<int> visits(1000);
  std::vector<int> threads(visits.size());
  argand::tabulate(thrust::omp::par, threads.begin(), threads.end(), [&](int64_t i) {
    std::this_thread::sleep_for(std::chrono::microseconds(1));
    ++visits[static_cast<size_t>(i)];
    return omp_get_thread_num();
  });
  CHECK(visits == std::vector<int>(visits.size(), 1));
  CHECK(threads.back() == 1);
}

TEST_CASE("a host policy takes a plain function") {
  const std::vector<c128> x{{3, 4}, {5, 12}};
  std::vector<double> moduli(2);
  argand::transform(thrust::host, x.data(), x.data() + 2, moduli.data(), cuCabs);
  CHECK(first_wrong(moduli, [](size_t i) { return wide(i == 0 ? 5 : 13); }, 1e-14L) == -1);
}
