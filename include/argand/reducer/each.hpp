// Several accumulators in one pass.
#pragma once

#include <argand/reducer/accumulator.hpp>

namespace argand::detail {

template <class Path, std::size_t I> struct field_after {
  template <class T> ARGAND_INLINE auto operator()(const T& value) const { return detail::field<I>(Path{}(value)); }
};

template <class Accumulator, class = void> struct scanned_type : identity<misuse> {};
template <class Accumulator>
struct scanned_type<Accumulator, void_t<typename Accumulator::value_type>>
    : identity<typename Accumulator::value_type> {};

/// If it `Splits` the values, they are tuples and part i takes field i. Otherwise every part takes them whole.
template <bool Splits, class Order, class... Parts> struct each_accumulator;

template <bool Splits, class... Parts> auto each_of(const Parts&... parts) {
  return each_accumulator<Splits, std::index_sequence_for<Parts...>, Parts...>{{{parts}...}};
}

template <bool Splits, std::size_t... I, class... Parts>
struct each_accumulator<Splits, std::index_sequence<I...>, Parts...> {
  static constexpr bool is_portable = (is_portable_v<Parts> && ...);
  static constexpr bool finishes_on_its_side = (finishes_on_its_side_v<Parts> || ...);
  static constexpr bool is_costly = (is_costly_v<Parts> || ...) || sizeof...(Parts) > 2;
  static constexpr bool uses_indices = (uses_indices_v<Parts> || ...);
  static constexpr bool may_be_unsettled = (may_be_unsettled_v<Parts> || ...);
  static constexpr bool has_lane_merge = true;
  using state = members<typename Parts::state...>;
  using result = cuda::std::tuple<typename finished_type<Parts>::type...>;
  using value_type = cuda::std::tuple<typename scanned_type<Parts>::type...>;
  members<Parts...> parts;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state identity() const { return {{member_at<I>(parts).identity()}...}; }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state initial() const { return {{member_at<I>(parts).initial()}...}; }

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& all, const Slots& slots, const Values& values) const {
    const auto once = evaluate<value_in_t<Values>>(slots, values);
    if constexpr (Splits) {
      (member_at<I>(parts).add(member_at<I>(all), slots, members_of<I, decltype(once)>{once}), ...);
    } else {
      (member_at<I>(parts).add(member_at<I>(all), slots, once), ...);
    }
  }

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    return {{member_at<I>(parts).merge(member_at<I>(a), member_at<I>(b))}...};
  }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE result finish(const state& all) const {
    return detail::tuple_of<result>(member_at<I>(parts).finish(member_at<I>(all))...);
  }

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE value_type combine(const value_type& a, const value_type& b) const {
    return detail::tuple_of<value_type>(member_at<I>(parts).combine(detail::field<I>(a), detail::field<I>(b))...);
  }
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE result extend(const state& all, const value_type& x) const {
    return detail::tuple_of<result>(member_at<I>(parts).extend(member_at<I>(all), detail::field<I>(x))...);
  }

  // Each optional member goes to the parts that have it.

  ARGAND_CALLS_EITHER_SIDE
  template <class Lanes> [[nodiscard]] ARGAND_INLINE state merge_lanes(const state& all, Lanes lanes) const {
    return {{lanes.merged(member_at<I>(parts), member_at<I>(all))}...};
  }

  template <class Form> [[nodiscard]] auto in_form(Form /*form*/) const {
    return detail::each_of<Splits>(detail::formed<Form>(member_at<I>(parts))...);
  }

  ARGAND_INLINE void shift(state& all, index_t distance) const {
    (detail::shift_indices(member_at<I>(parts), member_at<I>(all), distance), ...);
  }

  [[nodiscard]] ARGAND_INLINE bool is_settled(const state& all) const {
    return (is_part_settled(member_at<I>(parts), member_at<I>(all)) && ...);
  }
  template <class Path, class Again> ARGAND_INLINE void settle(state& all, Path /*path*/, const Again& again) const {
    (settle_part(member_at<I>(parts), member_at<I>(all), path_to<I, Path>{}, again), ...);
  }
  template <class Path, class Again>
  [[nodiscard]] auto exported(const state& all, Path /*path*/, const Again& again) const {
    const auto joined = [](const auto&... each) { return members<std::decay_t<decltype(each)>...>{{each}...}; };
    return joined(detail::exported_state(member_at<I>(parts), member_at<I>(all), path_to<I, Path>{}, again)...);
  }

private:
  template <std::size_t Part, class Path> using path_to = conditional_t<Splits, field_after<Path, Part>, Path>;

  ARGAND_CALLS_EITHER_SIDE
  template <class Part, class State> static ARGAND_INLINE bool is_part_settled(const Part& part, const State& own) {
    if constexpr (may_be_unsettled_v<Part>) {
      return part.is_settled(own);
    } else {
      return true;
    }
  }

  ARGAND_CALLS_EITHER_SIDE
  template <class Part, class State, class Path, class Again>
  static ARGAND_INLINE void settle_part(const Part& part, State& own, Path path, const Again& again) {
    if constexpr (may_be_unsettled_v<Part>) {
      part.settle(own, path, again);
    }
  }
};

} // namespace argand::detail
