// The forms that a sum takes in the host's own loops.
#pragma once

#include <argand/reducer/sum.hpp>

namespace argand::detail::host {

/// From zero, three batches need no compensation: their two roundings take the place of the one to take a batch in and
/// the one to finish.
inline constexpr index_t longest_plain_sum = 3 * largest_batch;

/// An accumulator with the same results, for states that do not leave the back end.
template <class Accumulator> Accumulator fastest_form(const Accumulator& accumulator) { return accumulator; }

/// An accumulator without compensation. Its caller must bound the roundings.
template <class Accumulator> Accumulator plain_form(const Accumulator& accumulator) { return accumulator; }

#ifndef __CUDA_ARCH__
template <class T> using in_register_t = decltype(in_register(working_t<T>{}));

template <class T, enable_if_t<!std::is_integral_v<T>, int> = 0>
sum_accumulator<T, compensated<in_register_t<T>>> fastest_form(const sum_accumulator<T>& sum) {
  return {in_register(sum.init)};
}

template <class T, class Held>
sum_accumulator<T, counted<Held>> plain_form(const sum_accumulator<T, compensated<Held>>& sum) {
  return {sum.init};
}
#endif

} // namespace argand::detail::host
