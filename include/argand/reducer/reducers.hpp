// The reducers that reduce, reduce_into, reduce_axis and mpi::reduce take as their last argument.
//
//   using namespace argand::reducer;
//   auto [average, peak] = argand::reduce(policy, a, each{mean{}, argmax{}});
#pragma once

#include <argand/reducer/callers_reducer.hpp>

namespace argand::reducer {

template <class Reducer, class Function> struct followed_by;

// Nothing that may hold a lambda is constexpr, or nvcc fails on one that is written in the call.

/// Gives a reducer its `then`. One of the caller's own may derive from it too.
template <class Reducer> struct base { // NOLINT(bugprone-crtp-constructor-accessibility): aggregates need it public.
  /// f of the result, in the same kernel.
  template <class Function> [[nodiscard]] followed_by<Reducer, Function> then(Function f) const {
    return {{}, static_cast<const Reducer&>(*this), f};
  }
};

template <class Reducer, class Function> struct followed_by : base<followed_by<Reducer, Function>> {
  Reducer first;
  Function function;
};

// These five take a tuple field by field.

/// Within 4 eps of the sum of the moduli, at any length.
struct sum : base<sum> {};
/// The true sum, rounded once.
struct exact_sum : base<exact_sum> {};
/// NaN if there is no element. That of integers is a double.
struct mean : base<mean> {};
/// The root of Σ|z|², with no overflow or underflow on the way.
struct nrm2 : base<nrm2> {};
/// The real Σ|z - mean|² / (n - ddof). A mean far larger than the spread costs it no accuracy.
struct variance : base<variance> {
  std::int64_t ddof = 0;

  constexpr variance() = default;
  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  constexpr explicit variance(Integer fewer) : ddof(static_cast<std::int64_t>(fewer)) {}
};

// In the order of max_element: complex values compare by modulus, a NaN wins, and so does the first of a tie.

/// The element. If there is none, the value that every element would beat.
struct min : base<min> {};
struct max : base<max> {};
/// The element's index, row-major over the reduced axes, or -1.
struct argmin : base<argmin> {};
struct argmax : base<argmax> {};

/// Any operator that is associative and commutative. `init` counts once in each result.
template <class Init, class Operator> struct fold : base<fold<Init, Operator>> {
  Init init;
  Operator op;

  fold(Init start, Operator function) : init(start), op(function) {}
};

/// A tuple of results. Of tuples, reducer i takes field i. Of anything else, all take the same values.
template <class... Reducers> struct each : base<each<Reducers...>> {
  detail::members<Reducers...> reducers;

  explicit each(Reducers... all) : reducers{{all}...} {}
};

} // namespace argand::reducer

namespace argand::detail {

template <class T> inline constexpr bool is_callers_reducer_v = has_v<callers_result_t, T>;
template <class T>
inline constexpr bool is_reducer_v = std::is_base_of_v<reducer::base<T>, T> || is_callers_reducer_v<T>;
template <class T> using if_reducer = enable_if_t<is_reducer_v<T>, int>;

} // namespace argand::detail
