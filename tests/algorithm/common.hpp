// What the algorithm tests share. They include algorithm.hpp alone, so none can lean on the global operators.
#pragma once

#include <argand/algorithm.hpp>
#include <support/systems.hpp>
#include <support/values.hpp>

namespace op = argand::op;
using c64 = cuComplex;
using c128 = cuDoubleComplex;
using std::int64_t;
using std::size_t;
using test::first_wrong;
using test::wide;
using test::widen;

#define CHECK_REFUSED(call, reason)             \
  CHECK_THROWS_AS(call, std::invalid_argument); \
  CHECK_THROWS_WITH(call, test::ContainsSubstring(reason))

/// Byte offsets that give an array of T every alignment down to that of one part.
template <class T> std::vector<size_t> offsets_of() {
  std::vector<size_t> offsets;
  for (size_t offset = 0; offset < 16; offset += sizeof(argand::real_t<T>)) {
    offsets.push_back(offset);
  }
  return offsets;
}
