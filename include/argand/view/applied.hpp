// The inner nodes of a tree that pass their slots on as they are.
#pragma once

#include <argand/view/callers_function.hpp>
#include <argand/view/leaves.hpp>

#include <cuda/std/tuple>
#include <thrust/tuple.h>

#include <utility>

namespace argand::detail {

template <class Function> inline constexpr bool is_callers_v = false;
template <class Function, class Assumed> inline constexpr bool is_callers_v<callers_function<Function, Assumed>> = true;

template <class Side, class Function, class Order, class... Values> struct applied_values;
template <class Side, class Function, std::size_t... I, class... Values>
struct applied_values<Side, Function, std::index_sequence<I...>, Values...> {
  const Function& function;
  cuda::std::tuple<Values...> arguments;

  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE auto operator()(int k) const {
    if constexpr (is_callers_v<Function>) {
      return function.template on<Side>(cuda::std::get<I>(arguments)(k)...);
    } else if constexpr (is_misuse_v<value_in_t<Values>...>) {
      return misuse{};
    } else {
      return function(cuda::std::get<I>(arguments)(k)...);
    }
  }
};

/// Whether values take arithmetic each time that they are called for.
template <class Values> inline constexpr bool is_computed_v = false;
template <class... Parameters> inline constexpr bool is_computed_v<applied_values<Parameters...>> = true;

/// Member `I` of each of the tuples.
template <std::size_t I, class Tuples> struct members_of {
  const Tuples& tuples;
  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE auto operator()(int k) const { return detail::field<I>(tuples(k)); }
};

/// The first column of child `I`.
template <std::size_t I, class... Children> constexpr ARGAND_HOST_DEVICE int column_of_child() {
  int column = 0;
  int child = 0;
  ((column += child++ < int{I} ? Children::columns : 0), ...);
  return column;
}

/// A function of other trees.
template <class Function, class... Children> struct applied_node : facts_of<Children...> {
  Function function;
  cuda::std::tuple<Children...> children;

  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    return fetch<Column>(slots, std::index_sequence_for<Children...>{});
  }

  /// For a zip: member i of each tuple goes to child i.
  template <int Column = 0, class Slots, class Values>
  ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    static_assert(!is_tuple_v<value_in_t<Values>> || fields_v<value_in_t<Values>> == sizeof...(Children),
                  "argand: a zip of outputs needs one output for each field");
    static_assert(!is_number_v<value_in_t<Values>>, "argand: a zip of outputs takes tuples");
    store<Column>(slots, evaluate<value_in_t<Values>>(slots, values), std::index_sequence_for<Children...>{});
  }

  template <class Node, class Site, class Visit> static void visit_leaves(Node& self, const Site& at, Visit& visit) {
    int before = 0;
    const auto next = [&](auto& child) {
      detail::for_each_leaf(child, at.after(std::exchange(before, before + child.columns)), visit);
    };
    cuda::std::apply([&](auto&... each) { (next(each), ...); }, self.children);
  }

private:
  template <std::size_t I, int Column, class Slots> ARGAND_INLINE auto fetch_child(const Slots& slots) const {
    return cuda::std::get<I>(children).template fetch<Column + column_of_child<I, Children...>()>(slots);
  }

  ARGAND_CALLS_EITHER_SIDE
  template <int Column, class Slots, std::size_t... I>
  ARGAND_INLINE auto fetch(const Slots& slots, std::index_sequence<I...> order) const {
    using values =
        applied_values<typename Slots::side, Function, decltype(order), decltype(fetch_child<I, Column>(slots))...>;
    return values{function, {fetch_child<I, Column>(slots)...}};
  }

  template <int Column, class Slots, class Tuples, std::size_t... I>
  ARGAND_INLINE void store(const Slots& slots, const Tuples& tuples, std::index_sequence<I...> /*order*/) const {
    (cuda::std::get<I>(children).template store<Column + column_of_child<I, Children...>()>(
         slots, members_of<I, Tuples>{tuples}),
     ...);
  }
};

template <class Function, class... Children>
struct value_of<applied_node<Function, Children...>> : result_of<Function, value_t<Children>...> {};

/// A function of the caller's comes wrapped in `callers`.
template <class Function, class... Children> auto applied(Function function, Children... children) {
  return applied_node<Function, Children...>{{}, function, {children...}};
}

struct make_tuple {
  ARGAND_CALLS_EITHER_SIDE
  template <class... T> ARGAND_INLINE thrust::tuple<T...> operator()(const T&... members) const {
    return detail::tuple_of<thrust::tuple<T...>>(members...);
  }
};

/// A source whose columns follow the `Before` columns of a sink.
template <int Before, class Source> struct after_columns : facts_of<Source> {
  static constexpr int columns = Before + Source::columns;
  Source source;

  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    return source.template fetch<Column + Before>(slots);
  }
  template <class Node, class Site, class Visit> static void visit_leaves(Node& self, const Site& at, Visit& visit) {
    detail::for_each_leaf(self.source, at.after(Before), visit);
  }
};

template <int Before, class Source> struct value_of<after_columns<Before, Source>> : value_of<Source> {};

/// A source over a range that also stores each value that it gives.
template <class Source, class Sink> struct storing_node : facts_of<Source, Sink> {
  using value_type = value_t<Source>;
  static constexpr bool stores = true;
  Source source;
  Sink sink;

  template <int Column = 0, class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    const auto fetched = source.fetch(slots);
    const auto values = evaluate<kernel_t<value_in_t<decltype(fetched)>>>(slots, fetched);
    sink.store(slots, values);
    return values;
  }
  template <class Node, class Site, class Visit> static void visit_leaves(Node& self, const Site& at, Visit& visit) {
    detail::for_each_leaf(self.source, at, visit);
    detail::for_each_leaf(self.sink, at, visit);
  }
};

} // namespace argand::detail
