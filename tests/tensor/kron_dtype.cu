// Run-time types.
#include "shapes.hpp"

namespace {

using argand::dtype;
using argand::tensor_ref;

constexpr int dtypes = 11;

std::vector<char> bytes_of(dtype type, const std::vector<int>& values) {
  return argand::visit(type, [&](auto tag) {
    using T = typename decltype(tag)::type;
    std::vector<char> bytes(values.size() * sizeof(T));
    for (size_t i = 0; i < values.size(); ++i) {
      const T value = static_cast<argand::real_t<T>>(values[i]);
      std::memcpy(&bytes[i * sizeof(T)], &value, sizeof value);
    }
    return bytes;
  });
}

} // namespace

TEST_CASE("promote agrees with promote_t for all 121 pairs") {
  for (int pair = 0; pair < dtypes * dtypes; ++pair) {
    const auto a = static_cast<dtype>(pair / dtypes);
    const auto b = static_cast<dtype>(pair % dtypes);
    const dtype expected = argand::visit(a, [&](auto x) {
      return argand::visit(b, [](auto y) {
        return argand::dtype_of<argand::promote_t<typename decltype(x)::type, typename decltype(y)::type>>;
      });
    });
    CHECK(argand::promote(a, b) == expected);
  }
  STATIC_CHECK(argand::dtype_of<const c64> == dtype::complex64);
  STATIC_CHECK(argand::promote(dtype::uint32, dtype::int16) == dtype::int32);
  CHECK_REFUSED(argand::promote(dtype::int16, static_cast<dtype>(11)), "unknown dtype 11");
}

TEST_ON_ALL_SYSTEMS("kron of every pair of dtypes") {
  const auto policy = TestType::policy();
  for (int pair = 0; pair < dtypes * dtypes; ++pair) {
    const auto a = static_cast<dtype>(pair / dtypes);
    const auto b = static_cast<dtype>(pair % dtypes);
    CAPTURE(a, b);
    const int left = a == dtype::boolean ? 1 : 3;
    const int right = b == dtype::boolean ? 1 : 5;
    const auto expected = bytes_of(argand::promote(a, b), {0, 0, 0, 0, left * right, 0, left, left});
    const test::array<TestType, char> x(bytes_of(a, {0, left}));
    const test::array<TestType, char> y(bytes_of(b, {right, 0, 1, 1}));
    const test::array<TestType, char> out(static_cast<int64_t>(expected.size()));
    argand::kron(policy, tensor_ref{x.begin(), a, {2, 1}}, tensor_ref{y.begin(), b, {2, 2}},
                 tensor_ref{out.begin(), argand::promote(a, b), {4, 2}});
    REQUIRE(out.read() == expected);
  }
}

TEST_ON_ALL_SYSTEMS("kron of single elements at any rank") {
  const auto policy = TestType::policy();
  const test::array<TestType, float> x(std::vector<float>{3});
  for (const size_t rank : {0U, 1U, 2U, 32U}) {
    const std::vector<int64_t> ones(rank, 1);
    const test::array<TestType, float> out(1);
    const tensor_ref in{x.begin(), dtype::float32, ones};
    argand::kron(policy, in, in, tensor_ref{out.begin(), dtype::float32, ones});
    CHECK(out.read() == std::vector<float>{9});
  }
}

TEST_ON_ALL_SYSTEMS("kron at rank 40, and past its limits") {
  const auto policy = TestType::policy();
  const test::array<TestType, float> x({1, 2, 3, 4});
  const test::array<TestType, float> out(16);
  const auto kron = [&](const std::vector<int64_t>& operand, const std::vector<int64_t>& result,
                        dtype type = dtype::float32) {
    const tensor_ref in{static_cast<const float*>(x.begin()), dtype::float32, operand};
    argand::kron(policy, in, in, tensor_ref{out.begin(), type, result});
  };
  std::vector<int64_t> operand(40, 1);
  std::vector<int64_t> result(40, 1);
  operand[0] = operand[39] = 2;
  result[0] = result[39] = 4;
  kron(operand, result);
  CHECK(out.read() == std::vector<float>{1, 2, 2, 4, 3, 4, 6, 8, 3, 6, 4, 8, 9, 12, 12, 16});
  CHECK_REFUSED(kron(std::vector<int64_t>(41, 1), result), "up to 40 axes");
  CHECK_REFUSED(kron({2, 2}, {4, 3}), "(4, 3) is not that of the Kronecker product of (2, 2) and (2, 2)");
  CHECK_REFUSED(kron({2, 2}, {16}), "(16) is not");
  CHECK_REFUSED(kron({-2, 2}, {4, 4}), "(-2, 2) has a negative extent");
  CHECK_REFUSED(kron({int64_t{1} << 40}, {4}), "1099511627776 x 1099511627776 overflows");
  CHECK_REFUSED(kron({2, 2}, {4, 4}, dtype::float64), "promote to");
}
