// What back ends know of a reducer. Once the types of the values and the output are known, it becomes an *accumulator*,
// which has a `state` that is moved as bytes, and:
//   identity()                  the state of no elements
//   initial()                   the state of the initial value, which comes before every element
//   add(state, slots, values)   takes in a batch
//   merge(a, b)                 the state of a's elements followed by b's
//   finish(state)               the result
// One that can scan also has a `value_type`, `combine(x, y)` on two values, and `extend(state, x)`: the result of the
// state's elements followed by x. All else is optional, and is listed here.
#pragma once

#include <argand/view/applied.hpp>

/// Defines `flag_v<Accumulator>`, which is false unless the accumulator sets that flag.
#define ARGAND_FLAG(flag)                                                            \
  template <class Accumulator, class = void> inline constexpr bool flag##_v = false; \
  template <class Accumulator> inline constexpr bool flag##_v<Accumulator, enable_if_t<Accumulator::flag>> = true

namespace argand::detail {

/// It calls nothing of the caller's, so the host may merge states that a kernel made.
ARGAND_FLAG(is_portable);
/// Even the result of no elements must come from its own back end.
ARGAND_FLAG(finishes_on_its_side);
/// It needs far more instructions and registers than a sum.
ARGAND_FLAG(is_costly);
/// A scan must not interleave its elements. `of(value)` is the state of one.
ARGAND_FLAG(may_not_commute);
/// Merging after anything leaves a state as it is if `hides_earlier(state)`, so a scan need not wait for those before
/// it.
ARGAND_FLAG(forgets);
/// It reads `slots.index(k)`, and `shift(state, distance)` adds to the indices in a state.
ARGAND_FLAG(uses_indices);
/// A warp first compares the `score_of` its states, and merges them only if more than one `may_lead`.
ARGAND_FLAG(has_scores);
/// `merge_lanes(state, lanes)` is a faster merge across a warp.
ARGAND_FLAG(has_lane_merge);
/// Its state is the digits of its `terms`, which the threads of a block share. Its `finisher` rounds them.
ARGAND_FLAG(keeps_digits);
/// A state that is not `is_settled(state)` cannot tell its result. `settle(state, path, again)` has the back end go
/// through the elements once more, by `again(accumulator, path)`, where `path` picks what to take of each value.
/// `exported(state, path, again)` is the state for its form on the host.
ARGAND_FLAG(may_be_unsettled);

// `in_form(form)` gives an accumulator with the same results that suits some use better. The forms are `for_side`, and:

/// Its states never leave the host back end.
struct for_host_loops {};
/// It need not compensate, since the caller bounds the roundings.
struct for_few_terms {};

template <class T, class Form, class = void> inline constexpr bool has_form_v = false;
template <class T, class Form>
inline constexpr bool has_form_v<T, Form, void_t<decltype(declval<const T&>().in_form(Form{}))>> = true;

template <class Form, class T> auto formed(const T& given) {
  if constexpr (has_form_v<T, Form>) {
    return given.in_form(Form{});
  } else {
    return given;
  }
}
template <class Form, class T> struct formed_type {
  using type = decltype(detail::formed<Form>(declval<const T&>()));
};

template <class Accumulator> struct finished_type {
  using type = decltype(declval<const Accumulator&>().finish(declval<const typename Accumulator::state&>()));
};

/// The path to the values themselves.
struct whole_value {
  template <class T> ARGAND_INLINE T operator()(const T& value) const { return value; }
};

template <class Accumulator, class State>
ARGAND_INLINE void shift_indices(const Accumulator& accumulator, State& state, index_t by) {
  if constexpr (uses_indices_v<Accumulator>) {
    accumulator.shift(state, by);
  }
}

template <class Accumulator, class State, class Path, class Again>
auto exported_state(const Accumulator& accumulator, const State& state, Path path, const Again& again) {
  if constexpr (may_be_unsettled_v<Accumulator>) {
    return accumulator.exported(state, path, again);
  } else {
    return state;
  }
}

} // namespace argand::detail

#undef ARGAND_FLAG
