// Two accumulators on the same values.
#pragma once

#include <argand/reducer/sum.hpp>

namespace argand::detail {

template <class First, class Second> struct two_of {
  First first;
  Second second;
};

template <class A, class B> struct both_accumulator {
  static constexpr bool is_portable = A::is_portable && B::is_portable;
  static constexpr bool is_costly = is_costly_v<A> || is_costly_v<B>;
  using state = two_of<typename A::state, typename B::state>;
  A a;
  B b;

  [[nodiscard]] ARGAND_INLINE state identity() const { return {a.identity(), b.identity()}; }
  [[nodiscard]] ARGAND_INLINE state initial() const { return {a.initial(), b.initial()}; }
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& two, const Slots& slots, const Values& values) const {
    const auto once = evaluate<value_in_t<Values>>(slots, values);
    a.add(two.first, slots, once);
    b.add(two.second, slots, once);
  }
  [[nodiscard]] ARGAND_INLINE state merge(const state& x, const state& y) const {
    return {a.merge(x.first, y.first), b.merge(x.second, y.second)};
  }
  [[nodiscard]] ARGAND_INLINE auto finish(const state& two) const {
    return two_of<decltype(a.finish(two.first)), decltype(b.finish(two.second))>{a.finish(two.first),
                                                                                 b.finish(two.second)};
  }
};

template <class A, class B> both_accumulator<A, B> both_of(const A& a, const B& b) { return {a, b}; }

} // namespace argand::detail
