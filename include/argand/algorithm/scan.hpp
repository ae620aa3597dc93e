// Running sums. The operator must be associative, and need not commute. The output may be the input itself.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/algorithm/transformed.hpp>

namespace argand {
namespace detail {

template <scan_kind Kind, class T, class Backend, class Source, class Output, class Operator, class... Init>
Output scan_in(Backend& backend, index_t n, const Source& source, Output out, Operator function, const Init&... init) {
  backend.template scan<Kind>(n, source, accumulator_for<T>(backend, function, init...), sink_of(out));
  return advanced(out, n);
}

struct inclusive_scan_algorithm {
  template <class Backend, class Input, class Output, class Operator = op::plus>
  Output operator()(Backend& backend, Input first, Input last, Output out, Operator function = {}) const {
    const auto source = source_of(first);
    return scan_in<scan_kind::inclusive, typename decltype(source)::value_type>(backend, length_of(first, last), source,
                                                                                out, function);
  }

  template <class Backend, class Input, class Output, class Init, class Operator>
  Output operator()(Backend& backend, Input first, Input last, Output out, const Init& init, Operator function) const {
    using sum = accumulated_t<element_t<Input>, Init>;
    return scan_in<scan_kind::inclusive, sum>(backend, length_of(first, last), source_of(first), out, function, init);
  }
};

struct exclusive_scan_algorithm {
  template <class Backend, class Input, class Output, class Init = element_t<Input>, class Operator = op::plus>
  Output operator()(Backend& backend, Input first, Input last, Output out, const Init& init = zero<Init>(),
                    Operator function = {}) const {
    using sum = accumulated_t<element_t<Input>, Init>;
    return scan_in<scan_kind::exclusive, sum>(backend, length_of(first, last), source_of(first), out, function, init);
  }
};

struct transform_inclusive_scan_algorithm {
  template <class Backend, class Input, class Output, class Transform, class Operator = op::plus>
  Output operator()(Backend& backend, Input first, Input last, Output out, Transform transform,
                    Operator function = {}) const {
    const auto values = transformed<kernel_t<stored_t<Output>>>(backend, transform, source_of(first));
    return scan_in<scan_kind::inclusive, typename decltype(values)::value_type>(backend, length_of(first, last), values,
                                                                                out, function);
  }

  template <class Backend, class Input, class Output, class Transform, class Init, class Operator>
  Output operator()(Backend& backend, Input first, Input last, Output out, Transform transform, const Init& init,
                    Operator function) const {
    const auto values = transformed<Init>(backend, transform, source_of(first));
    using sum = accumulated_t<typename decltype(values)::value_type, Init>;
    return scan_in<scan_kind::inclusive, sum>(backend, length_of(first, last), values, out, function, init);
  }
};

} // namespace detail

/// inclusive_scan([policy,] first, last, out [, [init,] op]). Each sum is within 4 eps of the sum of the moduli so
/// far, and has the same bits on every run. Returns the end of the output.
inline constexpr detail::algorithm<detail::inclusive_scan_algorithm> inclusive_scan{};

/// exclusive_scan([policy,] first, last, out [, init [, op]])
inline constexpr detail::algorithm<detail::exclusive_scan_algorithm> exclusive_scan{};

/// transform_inclusive_scan([policy,] first, last, out, f [, [init,] op])
inline constexpr detail::algorithm<detail::transform_inclusive_scan_algorithm> transform_inclusive_scan{};

} // namespace argand
