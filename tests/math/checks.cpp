#include "checks.hpp"
#include "reference.hpp"

#include <catch2/catch_test_macros.hpp>

#include <cmath>
#include <limits>

namespace math_test {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

struct known_value {
  function f;
  arguments<double> at;
  point<double> expected;
  double ulps; ///< Allowed in each part. A zero must be exact whatever this is.
};

using fn = function;

const std::vector<known_value> known_in_float{
    {fn::sqrt, {{-1e30, 1}, {}}, {5e-16, 1e15}, 2},
    {fn::divide, {{2e38, 2e38}, {2e38, 2e38}}, {1, 0}, 0},
    {fn::pow_int, {{-0x1p-70, 0}, {2, 0}}, {0x1p-140, 0}, 0},
    {fn::sign, {{3e38, 3e38}, {}}, {0.70710678, 0.70710678}, 1},
    {fn::pow_int, {{-1e20, 0}, {2, 0}}, {inf, 0}, 0},
};

const std::vector<known_value> known_in_double{
    {fn::expm1, {{1e-12, 1e-9}, {}}, {9.999995000005e-13, 1.000000000001e-9}, 2},
    {fn::log, {{1, 1e-9}, {}}, {5e-19, 1e-9}, 2},
    {fn::tan, {{1.5707963267948966, 0}, {}}, {1.633123935319537e16, 0}, 2},
    {fn::asinh, {{1e200, 0}, {}}, {461.2101657793691, 0}, 2},
    {fn::asinh, {{-1e9, 1}, {}}, {-21.416413017506358, 1e-9}, 2},
    {fn::asinh, {{1e-20, 0}, {}}, {1e-20, 0}, 0},
    {fn::exp, {{710, 0.8}, {}}, {1.5564391422313159e308, 1.6025697525437586e308}, 2},
    {fn::divide, {{1e308, 1e308}, {1e308, 1e308}}, {1, 0}, 0},
    {fn::divide, {{0x1p1023, 0x1p-1023}, {0x1p677, 0x1p-677}}, {0x1p346, -0x1p-1008}, 0},
    // The double that is nearest to a multiple of pi / 2.
    {fn::cos, {{0x1.6ac5b262ca1ffp849, 0}, {}}, {-4.687165924254628e-19, 0}, 2},
};

const std::vector<known_value> known_in_both{
    {fn::sqrt, {{-1, 0}, {}}, {0, 1}, 0},
    {fn::sqrt, {{-7, -24}, {}}, {3, -4}, 0},
    {fn::abs, {{nan, inf}, {}}, {inf, 0}, 0},
    {fn::abs, {{3, -4}, {}}, {5, 0}, 0},
    {fn::exp, {{0, 0}, {}}, {1, 0}, 0},
    {fn::log1p, {{1e-18, 1e-18}, {}}, {1e-18, 1e-18}, 0},
    {fn::sign, {{3, 4}, {}}, {0.6, 0.8}, 0},
    {fn::sign, {{0, 0}, {}}, {0, 0}, 0},
    {fn::log, {{-1, 0}, {}}, {0, 3.141592653589793}, 0},
    {fn::log10, {{1000, 0}, {}}, {3, 0}, 0},
    {fn::divide, {{1, 0}, {inf, 0}}, {0, 0}, 0},
    {fn::divide, {{-5, 10}, {3, 4}}, {1, 2}, 0},
    {fn::divide_real, {{25, 0}, {3, 4}}, {3, -4}, 0},
    {fn::pow, {{0, 0}, {0, 0}}, {1, 0}, 0},
    {fn::pow, {{-1, 0}, {2, 0}}, {1, 0}, 0},
    {fn::pow_real, {{-1, 0}, {2, 0}}, {1, 0}, 0},
    {fn::pow_int, {{-1, 0}, {2, 0}}, {1, 0}, 0},
    {fn::pow_real_base, {{-2, 0}, {3, 0}}, {-8, 0}, 0},
    {fn::pow_int, {{1, 1}, {64, 0}}, {0x1p32, 0}, 0},
    {fn::pow_int, {{1, 1}, {-63, 0}}, {0x1p-32, 0x1p-32}, 0},
    {fn::pow_int, {{2, 3}, {7, 0}}, {6554, 4449}, 0},
};

const std::vector<known_value> special_powers{
    {fn::pow, {{nan, nan}, {0, 0}}, {1, 0}, 0},       {fn::pow, {{inf, 1}, {0, 0}}, {1, 0}, 0},
    {fn::pow, {{0, 0}, {3, 0}}, {0, 0}, 0},           {fn::pow, {{0, 0}, {0.5, 2}}, {0, 0}, 0},
    {fn::pow, {{0, 0}, {-2, 0}}, {inf, 0}, 0},        {fn::pow, {{0, 0}, {0, 1}}, {nan, nan}, 0},
    {fn::pow, {{inf, 0}, {0.5, 0}}, {inf, 0}, 0},     {fn::pow, {{inf, 1}, {-0.5, 3}}, {0, 0}, 0},
    {fn::pow, {{1, 0}, {inf, 0}}, {1, 0}, 0},         {fn::pow, {{nan, 1}, {2, 0}}, {nan, nan}, 0},
    {fn::pow, {{2, 1}, {nan, 0}}, {nan, nan}, 0},     {fn::pow_real, {{0, 0}, {0.5, 0}}, {0, 0}, 0},
    {fn::pow_real, {{0, 0}, {-0.5, 0}}, {inf, 0}, 0}, {fn::pow_real, {{0.5, 0.5}, {inf, 0}}, {0, 0}, 0},
    {fn::pow_real, {{2, 0}, {inf, 0}}, {inf, 0}, 0},  {fn::pow_real_base, {{0, 0}, {0.5, 1}}, {0, 0}, 0},
    {fn::pow_int, {{0, inf}, {-3, 0}}, {0, 0}, 0},
};

template <class R> point<R> narrowed(point<double> z) { return {static_cast<R>(z.re), static_cast<R>(z.im)}; }

template <class R> bool is_near(R part, R expected, double ulps) {
  if (std::isnan(expected)) {
    return std::isnan(part);
  }
  const R ulp = std::nextafter(std::abs(expected), std::numeric_limits<R>::infinity()) - std::abs(expected);
  return part == expected || (expected != 0 && std::abs(part - expected) <= ulps * ulp);
}

template <class R> void check_table(evaluator<R> evaluate, const std::vector<known_value>& table) {
  for (const auto& known : table) {
    const arguments<R> at{narrowed<R>(known.at.z), narrowed<R>(known.at.w)};
    const auto result = evaluate(known.f, {at}).at(0);
    const auto expected = narrowed<R>(known.expected);
    INFO(describe(known.f, at, result));
    CHECK(is_near(result.re, expected.re, known.ulps));
    CHECK(is_near(result.im, expected.im, known.ulps));
  }
}

/// Reports how many results are not right, and the first of them.
template <class R, class Judge>
void check_each(evaluator<R> evaluate, function f, const std::vector<arguments<R>>& at, Judge is_right) {
  const auto results = evaluate(f, at);
  REQUIRE(results.size() == at.size());
  int wrong = 0;
  std::string first;
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (!is_right(f, at[i], results[i]) && wrong++ == 0) {
      first = describe(f, at[i], results[i]);
    }
  }
  INFO(first);
  CHECK(wrong == 0);
}

template <class R> bool is_accurate(function f, const arguments<R>& at, point<R> result) {
  const wide expected = reference(f, at);
  return error_of(f, at, result, expected) <= ulp_bound && has_right_signs(f, result, expected);
}

} // namespace

template <class R> void check_accuracy(evaluator<R> evaluate) {
  for (const function f : all_functions) {
    check_each(evaluate, f, samples<R>(f, 200'000, 0), is_accurate<R>);
  }
}

template <class R> void check_special_values(evaluator<R> evaluate) {
  for (const function f : all_functions) {
    if (!is_power(f)) {
      check_each(evaluate, f, special_values<R>(f), follows_annex_g<R>);
    }
  }
  check_table(evaluate, special_powers);
}

template <class R> void check_known_values(evaluator<R> evaluate) {
  check_table(evaluate, std::is_same_v<R, float> ? known_in_float : known_in_double);
  check_table(evaluate, known_in_both);
}

template void check_accuracy(evaluator<float>);
template void check_accuracy(evaluator<double>);
template void check_special_values(evaluator<float>);
template void check_special_values(evaluator<double>);
template void check_known_values(evaluator<float>);
template void check_known_values(evaluator<double>);

} // namespace math_test
