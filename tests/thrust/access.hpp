// The ways in which users hand an array to Thrust.
#pragma once

#include <argand/thrust.hpp>
#include <support/systems.hpp>
#include <support/values.hpp>

#include <thrust/device_vector.h>

namespace test {

// Each has begin(), end(), read(), and call(algorithm, arguments...), which passes a policy if it needs one.

template <class System, class Z> struct raw_pointers : array<System, Z> {
  using value_type = Z;
  using array<System, Z>::array;
  static void require() { static_cast<void>(System::policy()); }
  template <class Algorithm, class... Arguments> static auto call(Algorithm algorithm, Arguments... arguments) {
    return algorithm(System::policy(), arguments...);
  }
};

struct naming_the_device {
  static void require() { require_gpu(); }
  template <class Algorithm, class... Arguments> static auto call(Algorithm algorithm, Arguments... arguments) {
    return algorithm(arguments...);
  }
};

template <class Z> struct device_pointers : naming_the_device {
  using value_type = Z;
  array<device, Z> memory;
  explicit device_pointers(const std::vector<Z>& values) : memory(values) {}
  thrust::device_ptr<Z> begin() const { return thrust::device_ptr<Z>(memory.begin()); }
  thrust::device_ptr<Z> end() const { return thrust::device_ptr<Z>(memory.end()); }
  std::vector<Z> read() const { return memory.read(); }
};

template <class Z> struct device_vectors : naming_the_device {
  using value_type = Z;
  mutable thrust::device_vector<Z> memory;
  explicit device_vectors(const std::vector<Z>& values) : memory(values) {}
  auto begin() const { return memory.begin(); }
  auto end() const { return memory.end(); }
  std::vector<Z> read() const {
    std::vector<Z> values(memory.size());
    thrust::copy(memory.begin(), memory.end(), values.begin());
    return values;
  }
};

using host_c64 = raw_pointers<host, cuComplex>;
using host_c128 = raw_pointers<host, cuDoubleComplex>;
using raw_c128 = raw_pointers<device, cuDoubleComplex>;
using device_ptr_c64 = device_pointers<cuComplex>;
using device_vector_c128 = device_vectors<cuDoubleComplex>;

} // namespace test

#define TEST_EVERY_ACCESS(name)                                                                       \
  TEMPLATE_TEST_CASE(name, "", test::host_c64, test::host_c128, test::raw_c128, test::device_ptr_c64, \
                     test::device_vector_c128)

#define THRUST_CALL(name, ...) TestType::call([](auto... arguments) { return thrust::name(arguments...); }, __VA_ARGS__)
