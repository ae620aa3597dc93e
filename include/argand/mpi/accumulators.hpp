// The forms that an accumulator takes when its elements lie on several ranks.
#pragma once

#include <argand/backend/host/backend.hpp>
#include <argand/reducer/exact.hpp>
#include <argand/reducer/extremum.hpp>
#include <argand/reducer/fold.hpp>

namespace argand::detail {

/// Starts from a given state.
template <class Accumulator> struct resumed : Accumulator {
  typename Accumulator::state earlier;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE auto initial() const { return earlier; }
};

/// Gives its state as its result.
template <class Accumulator> struct unfinished : resumed<Accumulator> {
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE auto finish(const typename Accumulator::state& reached) const { return reached; }
};

struct keep_digits {
  template <class State> ARGAND_INLINE State operator()(const State& balanced) const { return balanced; }
};

/// The accumulator whose result is one rank's state. Only the first rank counts the initial value.
template <class Accumulator> unfinished<Accumulator> for_one_rank(const Accumulator& accumulator, bool is_first) {
  return {{accumulator, is_first ? accumulator.initial() : accumulator.identity()}};
}
template <class Terms, class Init, class Finish>
exact_accumulator<Terms, Init, keep_digits> for_one_rank(const exact_accumulator<Terms, Init, Finish>& accumulator,
                                                         bool is_first) {
  return {is_first ? accumulator.init : Init{}};
}

/// A functor that either back end has bound, bound to the host.
template <class Side, class Function>
bound_function<host::host_side, Function> on_host(const bound_function<Side, Function>& bound) {
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
  static_assert(!__nv_is_extended_device_lambda_closure_type(Function),
                "argand: ranks are merged on the host, so this operator must be __host__ __device__");
#endif
  return {bound.call};
}

/// Merges two states on the host, whichever back end the accumulator was made for.
template <class Accumulator, class State>
State merge_on_host(const Accumulator& accumulator, const State& a, const State& b) {
  return accumulator.merge(a, b);
}

template <class T, class Bound, class State>
State merge_on_host(const fold_accumulator<T, Bound>& fold, const State& a, const State& b) {
  if (!a.any || !b.any) {
    return b.any ? b : a;
  }
  return fold.of(convert<T>(on_host(fold.function)(a.folded.value, b.folded.value)));
}

template <class T, extreme Which, class Bound, class State>
State merge_on_host(const extremum_accumulator<T, by_comparator<Which, Bound>>& extremum, const State& a,
                    const State& b) {
  const auto less = on_host(extremum.beats.less);
  const extremum_accumulator<T, by_comparator<Which, remove_cv_t<decltype(less)>>> rebound{{less}};
  const auto leader = rebound.merge({a.best, a.index}, {b.best, b.index});
  return {leader.best, leader.index};
}

} // namespace argand::detail
