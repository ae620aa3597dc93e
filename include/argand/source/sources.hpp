// A source maps an index to a value, and keeps its pointers visible so that a back end can check and load them.
//
// Each has `fetch(slots)`, which starts every load and returns the values; `for_each_buffer(n, visit)`; and
// `widest`, the size in bytes of the largest element that it loads.
#pragma once

#include <argand/source/buffer.hpp>

#include <cuda/std/tuple>

#include <algorithm>
#include <utility>

namespace argand::detail {

struct without_buffers {
  template <class Visit> void for_each_buffer(index_t /*n*/, Visit /*visit*/) const {}
};

template <class T> struct array_source {
  using value_type = T;
  static constexpr int widest = sizeof(T);
  const char* bytes;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const { return slots.template load<T>(bytes); }
  template <class Visit> void for_each_buffer(index_t n, Visit visit) const { visit(buffer::of<T>(bytes, n)); }
};

/// One that `HasFootprints` may overlap an output. Its values are then read from a copy.
template <class T, class Iterator, bool HasFootprints> struct iterator_source : without_buffers {
  using value_type = T;
  static constexpr int widest = sizeof(T);
  static constexpr bool may_be_copied = HasFootprints && std::is_trivially_destructible_v<T>;
  Iterator first;
  const char* copy = nullptr;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    if constexpr (may_be_copied) {
      return slots.read(first, copy);
    } else {
      return slots.read(first);
    }
  }
};

/// Each element's own index.
struct index_source : without_buffers {
  using value_type = index_t;
  static constexpr int widest = 1;

  template <class Slots> struct indices {
    Slots slots;
    ARGAND_INLINE index_t operator()(int k) const { return slots.index(k); }
  };
  template <class Slots> ARGAND_INLINE indices<Slots> fetch(const Slots& slots) const { return {slots}; }
};

/// One value for every element.
template <class T> struct constant_source : without_buffers {
  using value_type = T;
  static constexpr int widest = 1;
  T value;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots> ARGAND_INLINE repeated<T> fetch(const Slots& /*slots*/) const { return {value}; }
};

/// The first value of another source for every element: a coefficient in the policy's memory.
template <class Source> struct first_value_source {
  using value_type = typename Source::value_type;
  static constexpr int widest = 1;
  Source source;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots> ARGAND_INLINE repeated<value_type> fetch(const Slots& /*slots*/) const {
    return {source.fetch(typename Slots::single{0})(0)};
  }
  template <class Visit> void for_each_buffer(index_t /*n*/, Visit visit) const { source.for_each_buffer(1, visit); }
};

template <class Function, class Order, class... Values> struct mapped_values;
template <class Function, std::size_t... I, class... Values>
struct mapped_values<Function, std::index_sequence<I...>, Values...> {
  const Function& function;
  cuda::std::tuple<Values...> arguments;

  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE auto operator()(int k) const { return function(cuda::std::get<I>(arguments)(k)...); }
};

template <class Values> inline constexpr bool is_computed_v = false;
template <class... Parameters> inline constexpr bool is_computed_v<mapped_values<Parameters...>> = true;

/// A function of other sources. `T` is its result type, or void where the host does not need to know.
template <class T, class Function, class... Sources> struct mapped_source {
  using value_type = T;
  static constexpr int widest = std::max({Sources::widest...});
  Function function;
  cuda::std::tuple<Sources...> sources;

  template <class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    return fetch(slots, std::index_sequence_for<Sources...>{});
  }
  template <class Visit> void for_each_buffer(index_t n, Visit visit) const {
    cuda::std::apply([&](const auto&... source) { (source.for_each_buffer(n, visit), ...); }, sources);
  }

private:
  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, std::size_t... I>
  ARGAND_INLINE auto fetch(const Slots& slots, std::index_sequence<I...> order) const {
    using values = mapped_values<Function, decltype(order), decltype(cuda::std::get<I>(sources).fetch(slots))...>;
    return values{function, {cuda::std::get<I>(sources).fetch(slots)...}};
  }
};

/// What a source loads from arrays for each element.
template <class Source> inline constexpr int loaded_bytes_v = 0;
template <class T> inline constexpr int loaded_bytes_v<array_source<T>> = sizeof(T);
template <class T, class Function, class... Sources>
inline constexpr int loaded_bytes_v<mapped_source<T, Function, Sources...>> = (loaded_bytes_v<Sources> + ...);

template <class T = void, class Function, class... Sources> auto mapped(Function function, Sources... sources) {
  return mapped_source<T, Function, Sources...>{function, {sources...}};
}

/// `mapped` for a function whose result type the host can deduce, as it can for all of the library's own.
template <class Function, class... Sources> auto computed(Function function, Sources... sources) {
  using result = decltype(function(declval<const typename Sources::value_type&>()...));
  return mapped<result>(function, sources...);
}

template <class T> constant_source<kernel_t<T>> constant(const T& value) { return {{}, convert<kernel_t<T>>(value)}; }

} // namespace argand::detail
