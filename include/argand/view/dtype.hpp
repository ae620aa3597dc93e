// Element types that are known only at run time.
#pragma once

#include <argand/core/buffer.hpp>

#include <complex>
#include <initializer_list>
#include <tuple>
#include <vector>

namespace argand {

/// The rows of the promotion table, highest first.
enum class dtype : int {
  complex128,
  complex64,
  float64,
  float32,
  int64,
  uint64,
  int32,
  uint32,
  int16,
  uint16,
  boolean
};

/// What `visit` passes: `type` is a host type, so std::complex for the complex rows.
template <class T> struct type_tag {
  using type = T;
};

namespace detail {

using dtype_types = std::tuple<std::complex<double>, std::complex<float>, double, float, std::int64_t, std::uint64_t,
                               std::int32_t, std::uint32_t, std::int16_t, std::uint16_t, bool>;
inline constexpr int dtype_count = std::tuple_size_v<dtype_types>;

template <class Types> struct rows_in;
template <class... T> struct rows_in<std::tuple<T...>> {
  static constexpr table_row of_dtype[sizeof...(T)] = {row_of<T>()...};
};

constexpr dtype dtype_at(table_row row) {
  int found = 0;
  while (found < dtype_count && rows_in<dtype_types>::of_dtype[found] != row) {
    ++found;
  }
  return static_cast<dtype>(found);
}

constexpr int position_of(dtype type) {
  const int position = static_cast<int>(type);
  if (position < 0 || position >= dtype_count) {
    refuse("unknown dtype ", position);
  }
  return position;
}

template <class T> constexpr dtype checked_dtype_of() {
  constexpr dtype type = dtype_at(row_of<T>());
  static_assert(static_cast<int>(type) < dtype_count, "argand: 8-bit integers have no dtype");
  static_assert(is_run_of_parts<remove_cv_t<T>>(), "argand: a complex type with a layout of its own has no dtype");
  return type;
}

template <int Position, class Visitor> decltype(auto) visit_from(int position, Visitor&& visitor) {
  if constexpr (Position + 1 < dtype_count) {
    if (position != Position) {
      return visit_from<Position + 1>(position, visitor);
    }
  }
  return visitor(type_tag<std::tuple_element_t<Position, dtype_types>>{});
}

} // namespace detail

template <class T> inline constexpr dtype dtype_of = detail::checked_dtype_of<T>();

/// promote_t at run time. Throws std::invalid_argument for an unknown dtype.
constexpr dtype promote(dtype a, dtype b) {
  using table = detail::rows_in<detail::dtype_types>;
  return detail::dtype_at(
      detail::promote_rows(table::of_dtype[detail::position_of(a)], table::of_dtype[detail::position_of(b)]));
}

/// Returns visitor(type_tag<T>{}) for the T that `type` stands for. Throws std::invalid_argument for an unknown dtype.
template <class Visitor> decltype(auto) visit(dtype type, Visitor&& visitor) {
  return detail::visit_from<0>(detail::position_of(type), visitor);
}

/// A contiguous row-major tensor in the policy's memory. One made from a pointer to const cannot be an output.
struct tensor_ref {
  const void* data;
  void* writable_data = nullptr;
  dtype type;
  std::vector<std::int64_t> shape;

  template <class Shape = std::initializer_list<std::int64_t>>
  tensor_ref(const void* first, dtype element, const Shape& extents)
      : data(first), type(element), shape(std::begin(extents), std::end(extents)) {}

  template <class Shape = std::initializer_list<std::int64_t>>
  tensor_ref(void* first, dtype element, const Shape& extents)
      : tensor_ref(static_cast<const void*>(first), element, extents) {
    writable_data = first;
  }
};

} // namespace argand
