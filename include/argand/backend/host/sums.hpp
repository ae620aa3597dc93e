// The forms that a sum takes in the host's own loops.
#pragma once

#include <argand/accumulator/sum.hpp>

namespace argand::detail::host {

/// From zero, three batches need no compensation: their two roundings take the place of the one to take a batch in and
/// the one to finish.
inline constexpr index_t longest_plain_sum = 3 * largest_batch;

/// An accumulator with the same results, for states that do not leave the back end.
template <class Accumulator> Accumulator fastest_form(const Accumulator& accumulator) { return accumulator; }

/// An accumulator within the same bound, for at most `longest_plain_sum` elements and an initial value of zero.
template <class Accumulator> Accumulator short_form(const Accumulator& accumulator) { return accumulator; }

#ifndef __CUDA_ARCH__
/// `sum_accumulator`, with both parts of each complex value of its `Running` state in one register.
template <class T, template <class> class Running> struct sum_in_registers {
  using value_type = working_t<T>;
  using held = decltype(in_register(value_type{}));
  using state = Running<held>;
  held init;

  [[nodiscard]] state identity() const { return state::of(held{}); }
  [[nodiscard]] state initial() const { return state::of(init); }
  template <class Slots, class Values>
  __attribute__((always_inline)) void add(state& sum, const Slots& slots, const Values& values) const {
    sum.add(sum_as<value_type>(slots, values));
  }
  [[nodiscard]] state merge(const state& a, const state& b) const { return a.merged(b); }
  [[nodiscard]] T finish(const state& sum) const { return complex_cast<T>(from_register<value_type>(sum.value())); }

  [[nodiscard]] value_type combine(const value_type& a, const value_type& b) const { return plain_sum(a, b); }
  [[nodiscard]] T extend(const state& sum, const value_type& x) const {
    return complex_cast<T>(from_register<value_type>(sum.value() + in_register(x)));
  }
};

template <class T, enable_if_t<!std::is_integral_v<T>, int> = 0>
sum_in_registers<T, compensated> fastest_form(const sum_accumulator<T>& sum) {
  return {in_register(sum.init)};
}

template <class T> sum_in_registers<T, counted> short_form(const sum_in_registers<T, compensated>& sum) {
  return {sum.init};
}
#endif

} // namespace argand::detail::host
