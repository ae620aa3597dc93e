#include "ranks.hpp"

#include <support/affine.hpp>

#include <numeric>

namespace mpi = argand::mpi;
namespace reducer = argand::reducer;
using argand::exact;
using std::int64_t;
using test::affine;
using test::bits_of;
using test::is_same_on_all_ranks;
using test::wide;
using Z = std::complex<double>;

namespace {

struct by_imaginary_part {
  template <class T> __host__ __device__ bool operator()(const T& a, const T& b) const { return a.imag() < b.imag(); }
};

/// A reducer of the caller's.
struct count_positive {
  [[nodiscard]] __host__ __device__ static int64_t identity() { return 0; }
  template <class T> [[nodiscard]] __host__ __device__ static int64_t add(int64_t count, const T& z) {
    return count + (z.real() > 0 ? 1 : 0);
  }
  [[nodiscard]] __host__ __device__ static int64_t merge(int64_t a, int64_t b) { return a + b; }
  [[nodiscard]] __host__ __device__ static int64_t finish(int64_t count) { return count; }
};

/// Checks that `call` throws its own error on the `culprit`, and a rank_failure with that message on the others.
template <class Call> void check_fails_everywhere(int culprit, const char* reason, Call call) {
  int blamed = -1;
  std::string message;
  try {
    call();
  } catch (const mpi::rank_failure& failure) {
    blamed = test::rank() == culprit ? -1 : failure.rank();
    message = failure.what();
  } catch (const std::invalid_argument& error) {
    blamed = test::rank();
    message = error.what();
  }
  CHECK(blamed == culprit);
  CHECK_THAT(message, test::ContainsSubstring(reason));
}

} // namespace

TEST_ON_ALL_SYSTEMS("exact results are those of the whole array, however it is split") {
  const auto policy = TestType::policy();
  for (const test::exponents range : {test::exponents{-10, 10}, test::whole_range<double>}) {
    const auto a = test::echoed(test::spread_values<double>(10000, range, 1), -1, {{1e-308, -0.1}, {3e-300, 7}}, 3);
    const auto b = test::echoed(test::spread_values<double>(10000, range, 2), 1, {{0.3, 1e-200}, {-5, 1e9}}, 3);
    auto truth = test::true_results<double>(a, b);
    const Z init{1e-305, -6.9};
    truth.sum.add(init);
    const auto small = test::spread_values<double>(20002, {range.least / 2, range.most / 2}, 4);
    const double norm = argand::nrm2(small.begin(), small.end(), exact);
    CHECK(test::true_results<double>(small, small).is_norm(norm));

    for (const test::part mine : test::splits_of(20002)) {
      CAPTURE(range.most, mine.begin, mine.end);
      const test::array<TestType, Z> x(mine.of(a));
      const test::array<TestType, Z> y(mine.of(b));
      const test::array<TestType, Z> z(mine.of(small));
      CHECK(bits_of(mpi::reduce(MPI_COMM_WORLD, policy, x.begin(), x.end(), init, exact)) ==
            bits_of(truth.sum.rounded<double>()));
      CHECK(bits_of(mpi::dotc(MPI_COMM_WORLD, policy, x.begin(), x.end(), y.begin(), exact)) ==
            bits_of(truth.dotc.rounded<double>()));
      CHECK(bits_of(mpi::nrm2(MPI_COMM_WORLD, policy, z.begin(), z.end(), exact)) == bits_of(norm));
      const test::array<test::host, Z> on_host(mine.of(small));
      const double mixed = test::rank() % 2 == 0
                               ? mpi::nrm2(MPI_COMM_WORLD, policy, z.begin(), z.end(), exact)
                               : mpi::nrm2(MPI_COMM_WORLD, thrust::host, on_host.begin(), on_host.end(), exact);
      CHECK(bits_of(mixed) == bits_of(norm));
    }
  }

  const double inf = std::numeric_limits<double>::infinity();
  const std::vector<Z> extremes{{inf, 1}, {1, 2}, {-inf, -inf}};
  const test::array<TestType, Z> x(test::splits_of(3)[0].of(extremes));
  CHECK(bits_of(mpi::reduce(MPI_COMM_WORLD, policy, x.begin(), x.end(), Z{}, exact)) ==
        bits_of(Z(std::numeric_limits<double>::quiet_NaN(), -inf)));
}

TEST_ON_ALL_SYSTEMS("default results are accurate, count the initial value once, and agree on all ranks") {
  const auto policy = TestType::policy();
  for (const int64_t n : {0, 2, 30001}) {
    const auto a = test::random_values<Z>(n, 1, -0.2);
    test::reference_sum sum;
    test::reference_sum products;
    test::reference_sum squares;
    test::reference_sum sizes;
    sum.add({5, 6});
    for (const Z& z : a) {
      sum.add(z);
      products.add(wide(z) * wide(z));
      squares.add(std::norm(wide(z)));
      sizes.add(std::fabs(wide(z).real()) + std::fabs(wide(z).imag()));
    }
    for (const test::part mine : test::splits_of(n)) {
      CAPTURE(n, mine.begin, mine.end);
      const test::array<TestType, Z> x(mine.of(a));
      const auto check = [](const auto& result, const test::reference_sum& truth) {
        CHECK(truth.error_of(result) <= 4);
        CHECK(is_same_on_all_ranks(result));
      };
      check(mpi::reduce(MPI_COMM_WORLD, policy, x.begin(), x.end(), Z(5, 6 + test::rank())), sum);
      check(mpi::dot(MPI_COMM_WORLD, policy, x.begin(), x.end(), x.begin()), products);
      check(mpi::transform_reduce(MPI_COMM_WORLD, policy, x.begin(), x.end(), argand::op::norm{}, 0), squares);
      check(mpi::asum(MPI_COMM_WORLD, policy, x.begin(), x.end()), sizes);
      test::reference_sum root;
      root.add(std::sqrt(squares.sum));
      check(mpi::nrm2(MPI_COMM_WORLD, policy, x.begin(), x.end()), root);
    }
  }
}

TEST_ON_ALL_SYSTEMS("a reduction takes an operator that has no identity") {
  const auto policy = TestType::policy();
  for (const test::part mine : test::splits_of(5003)) {
    const test::array<TestType, Z> x(mine.of(std::vector<Z>(5003, {0, 1})));
    CHECK(mpi::reduce(MPI_COMM_WORLD, policy, x.begin(), x.end(), 2, argand::op::multiplies{}) == Z(0, -2));
  }
}

TEST_ON_ALL_SYSTEMS("an extremum has its index in the whole array, and the first wins a tie") {
  const auto policy = TestType::policy();
  auto a = test::random_values<Z>(9000);
  a[5000] = {3, -4};
  a[8000] = {5, 0};
  a[8999] = {-3, -4};
  for (const test::part mine : test::splits_of(9000)) {
    CAPTURE(mine.begin, mine.end);
    const test::array<TestType, Z> x(mine.of(a));
    const auto largest = mpi::max_element(MPI_COMM_WORLD, policy, x.begin(), x.end());
    CHECK((largest.index == 5000 && largest.value == a[5000]));
    const auto lowest = mpi::min_element(MPI_COMM_WORLD, policy, x.begin(), x.end(), by_imaginary_part{});
    CHECK((lowest.index == 5000 && lowest.value == a[5000]));
    const auto none = mpi::max_element(MPI_COMM_WORLD, policy, x.begin(), x.begin());
    CHECK((none.index == -1 && none.value == Z{}));
  }
}

TEST_ON_ALL_SYSTEMS("a scan runs on from rank to rank, in order") {
  const auto policy = TestType::policy();
  for (const int64_t n : {2, 30001}) {
    const auto a = test::small_integers<Z>(n);
    std::vector<Z> sums(a.size());
    std::exclusive_scan(a.begin(), a.end(), sums.begin(), Z(1, 2));
    std::vector<affine> maps(a.size());
    std::mt19937 engine(1);
    for (affine& map : maps) {
      map = {static_cast<unsigned>(engine()) | 1U, static_cast<unsigned>(engine())};
    }
    std::vector<affine> composed(a.size());
    std::partial_sum(maps.begin(), maps.end(), composed.begin(), test::composed{});

    for (const test::part mine : test::splits_of(n)) {
      CAPTURE(n, mine.begin, mine.end);
      const test::array<TestType, Z> x(mine.of(a));
      CHECK(mpi::exclusive_scan(MPI_COMM_WORLD, policy, x.begin(), x.end(), x.begin(), Z(1, 2)) == x.end());
      CHECK(test::first_wrong(x.read(), [&](std::size_t i) { return sums[mine.begin + i]; }) == -1);
      const test::array<TestType, affine> f(mine.of(maps));
      mpi::inclusive_scan(MPI_COMM_WORLD, policy, f.begin(), f.end(), f.begin(), test::composed{});
      CHECK(test::same_bits(f.read(), mine.of(composed)));
    }
  }
}

TEST_ON_ALL_SYSTEMS("reducers on each rank's view give the statistics of the whole array") {
  const auto policy = TestType::policy();
  constexpr int64_t rows = 2001;
  for (const int spread : {2, 200}) {
    const auto all =
        test::echoed(test::spread_values<double>(rows - 1, {-spread, spread}, 1), -1, {{0.5, 1}, {0x1p-70, 3}}, 2);
    const auto is_smaller = [](Z a, Z b) { return norm(test::widen(a)) < norm(test::widen(b)); };
    const wide mean = wide(0.5, 4) / (2.0L * rows);
    const long double squares = std::accumulate(
        all.begin(), all.end(), 0.0L, [&](long double sum, Z z) { return sum + norm(test::widen(z) - mean); });
    for (const test::part mine : test::splits_of(rows)) {
      CAPTURE(spread, mine.begin, mine.end);
      const test::array<TestType, Z> x(test::part{2 * mine.begin, 2 * mine.end}.of(all));
      const auto results = mpi::reduce(MPI_COMM_WORLD, policy, argand::view(x.begin(), mine.end - mine.begin, 2),
                                       reducer::each{reducer::exact_sum{}.then(argand::op::conj{}), reducer::variance{},
                                                     reducer::argmax{}, count_positive{}});
      using cuda::std::get;
      CHECK(get<0>(results) == Z(0.5, -4));
      CHECK(std::abs(get<1>(results) * 2.0L * rows - squares) <= 8 * test::eps<Z> * squares);
      CHECK(is_same_on_all_ranks(get<1>(results)));
      CHECK(get<2>(results) == std::max_element(all.begin(), all.end(), is_smaller) - all.begin());
      CHECK(get<3>(results) == std::count_if(all.begin(), all.end(), [](Z z) { return z.real() > 0; }));
    }
  }
}

TEST_ON_ALL_SYSTEMS("bad input on one rank throws on all, writes nothing, and leaves the communicator usable") {
  const auto policy = TestType::policy();
  const std::vector<Z> ones(10, 1);
  const test::array<TestType, Z> x(ones);
  for (int culprit = 0; culprit < test::ranks(); ++culprit) {
    const bool is_culprit = test::rank() == culprit;
    Z* const null_or_x = is_culprit ? nullptr : x.begin();
    const auto check_fails = [&](const char* reason, auto algorithm, auto... arguments) {
      check_fails_everywhere(culprit, reason, [&] { algorithm(MPI_COMM_WORLD, policy, arguments...); });
    };
    check_fails("reversed", mpi::max_element, x.begin() + 1, is_culprit ? x.begin() : x.end());
    check_fails("null pointer", mpi::dotc, x.begin(), x.end(), null_or_x, exact);
    check_fails("null pointer", mpi::exclusive_scan, x.begin(), x.end(), null_or_x, Z{});
    check_fails("does not broadcast", mpi::dot, argand::view(x.begin(), 10),
                argand::view(x.begin(), is_culprit ? 9 : 10));
    check_fails("overlaps", mpi::exclusive_scan, x.begin(), x.end() - 1, x.begin() + (is_culprit ? 1 : 0), Z{});
    CHECK(x.read() == ones);
    CHECK(mpi::asum(MPI_COMM_WORLD, policy, x.begin(), x.end()) == 10 * test::ranks());
  }
}
