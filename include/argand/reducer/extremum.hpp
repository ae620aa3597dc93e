// The least or the greatest element, or its index. The first index wins a tie.
#pragma once

#include <argand/reducer/accumulator.hpp>
#include <argand/reducer/pairwise.hpp>
#include <argand/scalar/less_abs.hpp>

namespace argand::detail {

enum class extreme { least, greatest };

/// Whether `challenger` is strictly more extreme than `holder`, by the caller's `less`.
template <extreme Which, class Less> struct by_comparator {
  static constexpr extreme which = Which;
  Less less;

  ARGAND_CALLS_EITHER_SIDE
  template <class T> ARGAND_INLINE bool operator()(const T& challenger, const T& holder) const {
    if constexpr (Which == extreme::least) {
      return less(challenger, holder);
    } else {
      return less(holder, challenger);
    }
  }

  template <class Side> [[nodiscard]] auto in_form(for_side<Side> form) const {
    return by_comparator<Which, decltype(less.in_form(form))>{less.in_form(form)};
  }
};

/// The same by `<` on reals and the modulus on complex values. A value with a NaN part beats every number, in
/// either direction.
template <extreme Which> struct by_size {
  static constexpr extreme which = Which;

  template <class T> ARGAND_INLINE bool operator()(const T& challenger, const T& holder) const {
    const T& low = Which == extreme::least ? challenger : holder;
    const T& high = Which == extreme::least ? holder : challenger;
    if constexpr (is_complex_v<T>) {
      return !argand::isnan(holder) && (argand::isnan(challenger) || op::less_abs{}(low, high));
    } else if constexpr (is_precision_v<T>) {
      return !(low >= high) && !is_nan(holder);
    } else {
      return low < high;
    }
  }

  /// Higher is more extreme. It is rounded, so only `is_clear_lead` may be trusted.
  template <class Z> static ARGAND_INLINE auto score(const Z& z) {
    return Which == extreme::least ? -argand::norm(z) : argand::norm(z);
  }
  template <class R> static ARGAND_INLINE bool is_clear_lead(R first, R second) {
    return Which == extreme::least ? is_clearly_smaller(-first, -second) : is_clearly_smaller(second, first);
  }
};

template <class T> struct extremum_state {
  room<T> best;
  index_t index; ///< -1 if there was no element.
};

template <class Slots> using columns_in_t = decltype(Slots::columns);

enum class giving { index, element };

template <class T, class Beats, giving What> struct extremum_accumulator {
  static constexpr bool is_portable =
      is_same_v<Beats, by_size<extreme::least>> || is_same_v<Beats, by_size<extreme::greatest>>;
  static constexpr bool is_costly = true;
  static constexpr bool has_scores = is_portable && is_complex_v<T>;
  static constexpr bool uses_indices = true;
  using state = extremum_state<T>;
  Beats beats;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state identity() const { return {{}, -1}; }
  [[nodiscard]] ARGAND_INLINE state initial() const { return identity(); }

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values>
  ARGAND_INLINE void add(state& leader, const Slots& slots, const Values& values) const {
#ifdef __CUDA_ARCH__
    const auto held = evaluate<T>(slots, values);
#else
    const auto held = [&](int k) __attribute__((always_inline)) { return convert<T>(values(k)); };
#endif
    if constexpr (has_scores) {
      if (__builtin_expect(add_by_score(leader, slots, held), 1)) {
        return;
      }
    }
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k) && (leader.index < 0 || displaces<Slots>(held(k), slots.index(k), leader))) {
        leader.best.set(held(k));
        leader.index = slots.index(k);
      }
    }
  }

  // A back end may interleave the elements of two states, so the indices say which came first.
  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE state merge(const state& a, const state& b) const {
    if constexpr (has_scores) {
      const bool a_leads = b.index < 0 || Beats::is_clear_lead(score_of(a), score_of(b));
      if (__builtin_expect(a_leads || Beats::is_clear_lead(score_of(b), score_of(a)), 1)) {
        return a_leads ? a : b;
      }
    }
    const bool in_order = static_cast<std::uint64_t>(a.index) <= static_cast<std::uint64_t>(b.index);
    const state early = in_order ? a : b;
    const state late = in_order ? b : a;
    return late.index >= 0 && beats(late.best.value, early.best.value) ? late : early;
  }

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE conditional_t<What == giving::index, index_t, T> finish(const state& leader) const {
    if constexpr (What == giving::index) {
      return leader.index;
    } else {
      return leader.index < 0 ? beaten_by_all() : leader.best.value;
    }
  }

  static ARGAND_INLINE void shift(state& leader, index_t distance) { leader.index += leader.index < 0 ? 0 : distance; }

  template <class Side> [[nodiscard]] auto in_form(for_side<Side> /*form*/) const {
    return extremum_accumulator<T, typename formed_type<for_side<Side>, Beats>::type, What>{
        formed<for_side<Side>>(beats)};
  }

  static ARGAND_INLINE auto score_of(const state& leader) {
    return leader.index < 0 ? -infinity<part_t<T>>() : Beats::score(leader.best.value);
  }

  /// Whether a state may hold the extremum of several, of which the highest score that is not NaN is `top`.
  template <class R> static ARGAND_INLINE bool may_lead(const state& leader, R top) {
    return leader.index >= 0 && !Beats::is_clear_lead(top, score_of(leader));
  }

private:
  ARGAND_CALLS_EITHER_SIDE
  static ARGAND_INLINE T beaten_by_all() {
    constexpr bool is_least = Beats::which == extreme::least;
    if constexpr (std::is_integral_v<T>) {
      return is_least ? limits<T>::max() : limits<T>::lowest();
    } else if constexpr (is_number_v<T>) {
      using R = part_t<T>;
      const R lowest = is_complex_v<T> ? R{0} : -infinity<R>();
      return complex_cast<T>(is_least ? infinity<R>() : lowest);
    } else {
      return T{};
    }
  }

  /// Only a range's elements are sure to come in the order of their indices.
  ARGAND_CALLS_EITHER_SIDE
  template <class Slots> ARGAND_INLINE bool displaces(const T& value, index_t index, const state& leader) const {
    if (has_v<columns_in_t, Slots> && index < leader.index) {
      return !beats(leader.best.value, value);
    }
    return beats(value, leader.best.value);
  }

#ifdef __CUDA_ARCH__
  /// The usual batch, with no branch: the best score is clear of the second best. Otherwise it changes nothing.
  template <class Slots, class Values>
  static ARGAND_INLINE bool add_by_score(state& leader, const Slots& slots, const Values& held) {
    auto first = score_of(leader);
    auto second = -infinity<part_t<T>>();
    bool any_nan = is_nan(first);
    room<T> best = leader.best;
    int where = -1;
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (!are_loose_v<Slots> && k == Slots::count / 2 && !slots.holds(k)) {
        break; // Nor do those after it.
      }
      const auto score = slots.holds(k) ? Beats::score(held(k)) : -infinity<part_t<T>>();
      const bool leads = score > first;
      any_nan |= is_nan(score);
      second = larger(second, leads ? first : score);
      first = leads ? score : first;
      best.set(leads ? held(k) : best.value);
      where = leads ? k : where;
    }
    if (any_nan || !Beats::is_clear_lead(first, second)) {
      return !are_loose_v<Slots> && !slots.holds(0);
    }
    leader = {best, where < 0 ? leader.index : slots.index(where)};
    return true;
  }
#else
  /// A CPU predicts that the leader stays, where the lanes of a warp would part ways.
  template <class Values> static ARGAND_INLINE bool stays_ahead(const state& leader, const Values& held) {
    using R = part_t<T>;
    packed<R, largest_batch> scores;
    for (int k = 0; k < largest_batch; ++k) {
      scores.items[k] = Beats::score(held(k));
    }
    pack<R> tops = scores(0);
    for (int which = 1; which < scores.packs; ++which) {
      tops = tops > scores(which) ? tops : scores(which);
    }
    R top = tops[0];
    for (int lane = 1; lane < pack_length<R>; ++lane) {
      top = larger<R>(top, tops[lane]);
    }
    return Beats::is_clear_lead(score_of(leader), top) && !is_nan(scores.sum());
  }

  /// The usual batch: the best score is clear of the second best. Otherwise it changes nothing. Scores have one sign,
  /// so their sum is NaN only if one of them is.
  template <class Slots, class Values>
  static ARGAND_INLINE bool add_by_score(state& leader, const Slots& slots, const Values& held) {
    if constexpr (Slots::count == largest_batch && !is_partial_v<Slots>) {
      if (leader.index >= 0 && stays_ahead(leader, held)) {
        return true;
      }
    }
    auto second = -infinity<part_t<T>>();
    __asm__("" : "+m"(second)); // GCC would branch where it compares with a constant.
    auto first = leader.index < 0 ? second : Beats::score(leader.best.value);
    auto sum = leader.index < 0 ? 0 : first;
    unsigned leads = 0; // A bit for each score that took the lead, which needs no branch.
    for (int k = 0; k < Slots::count && slots.holds(k); ++k) {
      const auto score = Beats::score(held(k));
      sum += score;
      leads |= static_cast<unsigned>(score >= first) << k;
      second = larger(second, smaller(first, score));
      first = larger(first, score);
    }
    if (is_nan(sum) || !Beats::is_clear_lead(first, second)) {
      return false;
    }
    if (leads != 0) {
      const int where = 31 - __builtin_clz(leads);
      leader.best.set(held(where));
      leader.index = slots.index(where);
    }
    return true;
  }
#endif
};

} // namespace argand::detail
