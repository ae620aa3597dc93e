// Every vector algorithm beside a plain loop, at seeded lengths, offsets and policies. The values are small integers,
// so each result is exact in any order.
#include "common.hpp"

namespace {

template <class System, class Z> class trial {
public:
  explicit trial(std::mt19937& engine)
      : n_(static_cast<int64_t>(engine() % (size_t{2} << engine() % 17))), a_(test::small_integers<Z>(n_, engine())),
        b_(test::small_integers<Z>(n_, engine())), x_(a_, offset(engine)), y_(b_, offset(engine)),
        out_(n_, offset(engine)), result_(1, offset(engine)) {}

  /// `wait` returns when the policy's work is done.
  template <class Policy, class Wait> void run(Policy policy, Wait wait) const {
    CAPTURE(n_, x_.begin(), y_.begin(), out_.begin());
    const auto wrong = [&](const auto& array, auto expected) { return wait(), first_wrong(array.read(), expected); };
    check_maps(policy, wrong);
    check_scans(policy, wrong);
    check_reductions(policy, wrong);
  }

private:
  static size_t offset(std::mt19937& engine) { return engine() % 40 * sizeof(argand::real_t<Z>); }
  [[nodiscard]] wide a(size_t i) const { return widen(a_[i]); }
  [[nodiscard]] wide b(size_t i) const { return widen(b_[i]); }

  template <class Term> [[nodiscard]] wide sum_of(Term term) const {
    wide sum;
    for (size_t i = 0; i < a_.size(); ++i) {
      sum += term(i);
    }
    return sum;
  }

  template <class Policy, class Wrong> void check_maps(Policy policy, Wrong wrong) const {
    argand::sequence(policy, out_.begin(), out_.end(), -5, 3);
    REQUIRE(wrong(out_, [](size_t i) { return wide(3 * i) - wide(5); }) == -1);
    argand::fill(policy, out_.begin(), out_.end(), 7);
    argand::axpy(policy, x_.begin(), x_.end(), out_.begin(), 2);
    REQUIRE(wrong(out_, [&](size_t i) { return wide(2) * a(i) + wide(7); }) == -1);
    argand::copy(policy, y_.begin(), y_.end(), out_.begin());
    argand::axpby(policy, x_.begin(), x_.end(), out_.begin(), 2, -3);
    argand::scale(policy, out_.begin(), out_.end(), 5);
    REQUIRE(wrong(out_, [&](size_t i) { return wide(10) * a(i) - wide(15) * b(i); }) == -1);
    argand::transform(policy, x_.begin(), x_.end(), y_.begin(), out_.begin(), op::multiplies{});
    REQUIRE(wrong(out_, [&](size_t i) { return a(i) * b(i); }) == -1);
    if constexpr (argand::is_complex_v<Z>) {
      const test::array<System, float> re(n_, 4);
      const test::array<System, double> im(n_);
      argand::split(policy, x_.begin(), x_.end(), re.begin(), im.begin());
      argand::interleave(policy, re.begin(), re.end(), im.begin(), out_.begin());
      argand::phase_ramp(policy, out_.begin(), out_.end(), 0.25, 0.5);
      REQUIRE(wrong(re, [&](size_t i) { return a(i).real(); }) == -1);
      REQUIRE(wrong(out_, [&](size_t i) { return a(i) * wide(0, i % 2 == 0 ? 1 : -1); }) == -1);
    }
  }

  template <class Policy, class Wrong> void check_scans(Policy policy, Wrong wrong) const {
    wide sum;
    argand::inclusive_scan(policy, x_.begin(), x_.end(), out_.begin());
    REQUIRE(wrong(out_, [&](size_t i) { return sum += a(i); }) == -1);
    sum = 9;
    argand::exclusive_scan(policy, y_.begin(), y_.end(), out_.begin(), 9);
    REQUIRE(wrong(out_, [&](size_t i) { return std::exchange(sum, sum + b(i)); }) == -1);
  }

  template <class Policy, class Wrong> void check_reductions(Policy policy, Wrong wrong) const {
    const auto x = x_.begin();
    const auto end = x_.end();
    const wide squares = sum_of([&](size_t i) { return std::norm(a(i)); });
    REQUIRE(widen(argand::reduce(policy, x, end)) == sum_of([&](size_t i) { return a(i); }));
    REQUIRE(widen(argand::dot(policy, x, end, y_.begin())) == sum_of([&](size_t i) { return a(i) * b(i); }));
    REQUIRE(widen(argand::asum(policy, x, end)) ==
            sum_of([&](size_t i) { return std::abs(a(i).real()) + std::abs(a(i).imag()); }));
    REQUIRE(std::abs(argand::nrm2(policy, x, end) - std::sqrt(squares.real())) <=
            test::eps<Z> * std::sqrt(squares.real()));
    REQUIRE(widen(argand::transform_store_reduce(policy, x, end, out_.begin(), op::negate{}, op::norm{})) == squares);
    REQUIRE(wrong(out_, [&](size_t i) { return -a(i); }) == -1);
    argand::dotc_into(policy, x, end, y_.begin(), result_.begin());
    REQUIRE(wrong(result_, [&](size_t) { return sum_of([&](size_t i) { return std::conj(a(i)) * b(i); }); }) == -1);
    const auto less = [](const Z& p, const Z& q) {
      return argand::is_complex_v<Z> ? std::norm(widen(p)) < std::norm(widen(q)) : widen(p).real() < widen(q).real();
    };
    REQUIRE(argand::max_element(policy, x, end) - x == std::max_element(a_.begin(), a_.end(), less) - a_.begin());
    REQUIRE(argand::min_element(policy, x, end) - x == std::min_element(a_.begin(), a_.end(), less) - a_.begin());
  }

  int64_t n_;
  std::vector<Z> a_;
  std::vector<Z> b_;
  test::array<System, Z> x_;
  test::array<System, Z> y_;
  test::array<System, Z> out_;
  test::array<System, Z> result_;
};

template <class System, class Z> void run_trial(std::mt19937& engine) {
  const auto policy = System::policy();
  const trial<System, Z> inputs(engine);
  if (engine() % 2 == 0) {
    inputs.run(policy, [] {});
  } else if constexpr (System::is_device) {
    const test::stream stream;
    inputs.run(thrust::cuda::par_nosync.on(stream), [&] { stream.wait(); });
  } else {
    inputs.run(thrust::seq, [] {});
  }
}

} // namespace

TEST_ON_ALL_SYSTEMS("every vector algorithm at random lengths, offsets, types and policies") {
  std::mt19937 engine(27);
  for (int round = 0; round < 30; ++round) {
    run_trial<TestType, c64>(engine);
    run_trial<TestType, std::complex<double>>(engine);
    run_trial<TestType, float>(engine);
  }
}
