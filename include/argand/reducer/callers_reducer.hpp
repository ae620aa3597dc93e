// A reducer that the caller wrote, which takes one value at a time.
#pragma once

#include <argand/reducer/accumulator.hpp>

namespace argand::detail {

template <class Reducer> using callers_state_t = std::decay_t<decltype(declval<const Reducer&>().identity())>;
template <class Reducer, class State = callers_state_t<Reducer>>
using callers_result_in = std::decay_t<decltype(declval<const Reducer&>().finish(
    declval<const Reducer&>().merge(declval<const State&>(), declval<const State&>())))>;
template <class Reducer> using callers_result_t = callers_result_in<Reducer>;

template <class Reducer, class Value, class = void> inline constexpr bool adds_v = false;
template <class Reducer, class Value>
inline constexpr bool
    adds_v<Reducer, Value,
           enable_if_t<std::is_convertible_v<decltype(declval<const Reducer&>().add(
                                                 declval<const callers_state_t<Reducer>&>(), declval<const Value&>())),
                                             callers_state_t<Reducer>>>> = true;

/// Calls from code for one side alone, so that a member for the other side is an error and not an empty kernel.
template <bool OnDevice> struct member_calls;

// NOLINTBEGIN(bugprone-macro-parentheses): `space` is a specifier.
#define ARGAND_MEMBER_CALLS(on_device, space)                                                                          \
  template <> struct member_calls<on_device> {                                                                         \
    template <class S, class R> static space S identity(const R& own) { return own.identity(); }                       \
    template <class R, class S, class T> static space S add(const R& own, const S& a, const T& x) {                    \
      return own.add(a, x);                                                                                            \
    }                                                                                                                  \
    template <class R, class S> static space S merge(const R& own, const S& a, const S& b) { return own.merge(a, b); } \
    template <class T, class R, class S> static space T finish(const R& own, const S& a) {                             \
      return convert<T>(own.finish(a));                                                                                \
    }                                                                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)
ARGAND_MEMBER_CALLS(false, inline);
#ifdef __CUDACC__
ARGAND_MEMBER_CALLS(true, __device__ __forceinline__);
#endif
#undef ARGAND_MEMBER_CALLS

template <class Side, class Reducer, class Value> struct callers_accumulator {
  static constexpr bool finishes_on_its_side = true;
  using state = room<callers_state_t<Reducer>>;
  using result = kernel_t<callers_result_t<Reducer>>;
  Reducer reducer;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state identity() const {
    state none;
    none.set(calls::template identity<callers_state_t<Reducer>>(reducer));
    return none;
  }
  [[nodiscard]] ARGAND_INLINE state initial() const { return identity(); }

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& own, const Slots& slots, const Values& values) const {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k)) {
        own.set(calls::add(reducer, own.value, convert<Value>(values(k))));
      }
    }
  }

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state merge(state a, const state& b) const {
    a.set(calls::merge(reducer, a.value, b.value));
    return a;
  }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE result finish(const state& own) const {
    return calls::template finish<result>(reducer, own.value);
  }

  template <class Other>
  [[nodiscard]] callers_accumulator<Other, Reducer, Value> in_form(for_side<Other> /*form*/) const {
    return {reducer};
  }

private:
  using calls = member_calls<Side::is_device>;
};

} // namespace argand::detail
