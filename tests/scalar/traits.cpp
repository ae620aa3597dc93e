#include <argand/scalar.hpp>
#include <support/values.hpp>

#include <thrust/complex.h>

#include <string>
#include <tuple>

namespace {

using argand::promote_t;
using std::is_same_v;

template <class T> struct templated {
  T re;
  T im;
};

// It looks like std::complex, but nothing says how its parts lie in memory.
template <class T> struct lookalike {
  using value_type = T;
  T q;
  T i;
  lookalike(T re, T im) : q(im), i(re) {}
  T real() const { return i; }
  T imag() const { return q; }
};

using table_types = std::tuple<cuDoubleComplex, cuComplex, double, float, std::int64_t, std::uint64_t, std::int32_t,
                               std::uint32_t, std::int16_t, std::uint16_t, bool>;

template <class T, class... Types> char letter_of(std::tuple<Types...> /*types*/) {
  const bool matches[] = {is_same_v<T, Types>...};
  return "ZCdfLlIiSsb?"[std::find(std::begin(matches), std::end(matches), true) - std::begin(matches)];
}

template <class A, class... B> std::string row_of(std::tuple<B...> types) {
  return {letter_of<promote_t<A, B>>(types)...};
}
template <class... A> std::vector<std::string> table_of(std::tuple<A...> types) { return {row_of<A>(types)...}; }

} // namespace

template <class T>
struct argand::complex_traits<templated<T>> : argand::complex_members<&templated<T>::re, &templated<T>::im> {};

TEST_CASE("all 121 promotions follow the table") {
  // Capitals are the complex types and the signed integers.
  const std::vector<std::string> expected{"ZZZZZZZZZZZ", "ZCZCCCCCCCC", "ZZddddddddd", "ZCdffffffff",
                                          "ZCdfLLLLLLL", "ZCdfLlLlLll", "ZCdfLLIIIII", "ZCdfLlIiIii",
                                          "ZCdfLLIISSS", "ZCdfLlIiSss", "ZCdfLlIiSsb"};
  CHECK(table_of(table_types{}) == expected);
}

TEST_CASE("a promotion is of the first complex operand's family") {
  STATIC_CHECK(is_same_v<promote_t<std::complex<float>, cuDoubleComplex>, std::complex<double>>);
  STATIC_CHECK(is_same_v<promote_t<double, thrust::complex<float>>, thrust::complex<double>>);
  STATIC_CHECK(is_same_v<promote_t<argand::complex<float>, std::complex<double>>, argand::complex<double>>);
  STATIC_CHECK(is_same_v<promote_t<cuda::std::complex<float>, long long>, cuda::std::complex<float>>);
  STATIC_CHECK(is_same_v<promote_t<templated<float>, double>, templated<double>>);
  STATIC_CHECK(is_same_v<promote_t<backwards, int>, backwards>);
  STATIC_CHECK(is_same_v<promote_t<backwards, double>, cuda::std::complex<double>>);
  STATIC_CHECK(is_same_v<promote_t<const cuComplex, double>, cuDoubleComplex>);
  STATIC_CHECK(is_same_v<promote_t<const cuComplex, const double>, const cuDoubleComplex>);
}

TEST_CASE("the traits know every family, and keep const") {
  STATIC_CHECK(argand::is_complex_v<const cuComplex>);
  STATIC_CHECK(argand::is_complex_v<thrust::complex<double>>);
  STATIC_CHECK(argand::is_complex_v<backwards>);
  STATIC_CHECK(!argand::is_complex_v<double>);
  STATIC_CHECK(!argand::is_complex_v<int2>);
  STATIC_CHECK(!argand::is_complex_v<lookalike<float>>);
  STATIC_CHECK(!argand::is_complex_v<std::vector<float>>);
  STATIC_CHECK(is_same_v<argand::real_t<const std::complex<float>>, const float>);
  STATIC_CHECK(is_same_v<argand::real_t<int>, int>);
  STATIC_CHECK(is_same_v<argand::to_cuda_t<const std::complex<double>>, const cuda::std::complex<double>>);
  STATIC_CHECK(is_same_v<argand::to_cu_t<backwards>, cuComplex>);
  STATIC_CHECK(is_same_v<argand::to_std_t<const cuDoubleComplex>, const std::complex<double>>);
  STATIC_CHECK(is_same_v<argand::to_cuda_t<const float>, const float>);
  STATIC_CHECK(is_same_v<argand::to_cu_t<short>, short>);
}
