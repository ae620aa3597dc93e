// Running sums. The operator must be associative, and need not commute. The output may be the input itself.
#pragma once

#include <argand/algorithm/accumulation.hpp>
#include <argand/algorithm/dispatch.hpp>

namespace argand {
namespace detail {

template <scan_kind Kind, class Backend, class Accumulation, class Output>
Output scan_into(Backend& backend, index_t n, const Accumulation& work, Output out) {
  if constexpr (!is_misuse_v<Accumulation>) {
    backend.template scan<Kind>(n, work.source, work.accumulator, sink_of(out));
  }
  return advanced(out, n);
}

template <scan_kind Kind, class Backend, class Input, class Output, class Operator, class... Init>
Output scan_range(Backend& backend, Input first, Input last, Output out, Operator function, const Init&... init) {
  const auto source = tree_of(first);
  using value = value_t<decltype(source)>;
  return scan_into<Kind>(backend, length_of(first, last),
                         accumulate<value>(backend, into<stored_t<Output>>{}, source, function, init...), out);
}

template <scan_kind Kind, class Backend, class Input, class Output, class Transform, class Operator, class... Init>
Output scan_terms(Backend& backend, Input first, Input last, Output out, Transform transform, Operator function,
                  const Init&... init) {
  const auto work = accumulate_terms<void>(backend, into<stored_t<Output>>{}, transform,
                                           std::make_tuple(tree_of(first)), function, init...);
  return scan_into<Kind>(backend, length_of(first, last), work, out);
}

struct inclusive_scan_algorithm {
  ARGAND_USAGE("inclusive_scan([policy,] first, last, out [, [init,] op])")

  template <class Backend, class Input, class Output, class Operator = op::plus, if_iterators<Input, Output> = 0,
            enable_if_t<!is_number_v<Operator>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, Operator function = {}) const {
    return scan_range<scan_kind::inclusive>(backend, first, last, out, function);
  }

  template <class Backend, class Input, class Output, class Init, class Operator, if_iterators<Input, Output> = 0,
            enable_if_t<!is_number_v<Operator>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, const Init& init, Operator function) const {
    return scan_range<scan_kind::inclusive>(backend, first, last, out, function, init);
  }
};

struct exclusive_scan_algorithm {
  ARGAND_USAGE("exclusive_scan([policy,] first, last, out [, init [, op]])")

  template <class Backend, class Input, class Output, if_iterators<Input, Output> = 0, class Init = element_t<Input>,
            class Operator = op::plus>
  Output operator()(Backend& backend, Input first, Input last, Output out, const Init& init = zero<Init>(),
                    Operator function = {}) const {
    return scan_range<scan_kind::exclusive>(backend, first, last, out, function, init);
  }
};

struct transform_inclusive_scan_algorithm {
  ARGAND_USAGE("transform_inclusive_scan([policy,] first, last, out, f [, [init,] op])")

  template <class Backend, class Input, class Output, class Transform, class Operator = op::plus,
            if_iterators<Input, Output> = 0, enable_if_t<!is_number_v<Operator>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, Transform transform,
                    Operator function = {}) const {
    return scan_terms<scan_kind::inclusive>(backend, first, last, out, transform, function);
  }

  template <class Backend, class Input, class Output, class Transform, class Init, class Operator,
            if_iterators<Input, Output> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, Transform transform, const Init& init,
                    Operator function) const {
    return scan_terms<scan_kind::inclusive>(backend, first, last, out, transform, function, init);
  }
};

struct transform_exclusive_scan_algorithm {
  ARGAND_USAGE("transform_exclusive_scan([policy,] first, last, out, f, init [, op])")

  template <class Backend, class Input, class Output, class Transform, class Init, class Operator = op::plus,
            if_iterators<Input, Output> = 0, enable_if_t<!is_number_v<Transform>, int> = 0>
  Output operator()(Backend& backend, Input first, Input last, Output out, Transform transform, const Init& init,
                    Operator function = {}) const {
    return scan_terms<scan_kind::exclusive>(backend, first, last, out, transform, function, init);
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

/// transform_exclusive_scan([policy,] first, last, out, f, init [, op])
inline constexpr detail::algorithm<detail::transform_exclusive_scan_algorithm> transform_exclusive_scan{};

} // namespace argand
