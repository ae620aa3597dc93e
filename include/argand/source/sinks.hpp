// A sink is where values go. Each has `store(slots, values)`, and `for_each_buffer` and `widest` as a source does.
#pragma once

#include <argand/source/sources.hpp>

#include <thrust/tuple.h>

namespace argand::detail {

template <class T> struct array_sink {
  using value_type = T;
  static constexpr int widest = sizeof(T);
  char* bytes;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values> ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    slots.store(bytes, evaluate<T>(slots, values));
  }
  template <class Visit> void for_each_buffer(index_t n, Visit visit) const { visit(buffer::of<T>(bytes, n)); }
};

/// A number is converted to `T` if that is one too. Anything else is left to the iterator's assignment.
template <class T, class Iterator> struct iterator_sink : without_buffers {
  using value_type = T;
  static constexpr int widest = 1;
  Iterator first;

  ARGAND_CALLS_EITHER_SIDE
  template <class Slots, class Values> ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    using given = value_in_t<Values>;
    slots.write(first, evaluate<conditional_t<is_number_v<T> && is_number_v<given>, T, given>>(slots, values));
  }
};

/// Member `I` of each of the tuples.
template <std::size_t I, class Tuples> struct members_of {
  const Tuples& tuples;
  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE auto operator()(int k) const { return thrust::get<I>(tuples(k)); }
};

/// Sends member i of each tuple to sink i.
template <class... Sinks> struct zip_sink {
  using value_type = void;
  static constexpr int widest = std::max({Sinks::widest...});
  cuda::std::tuple<Sinks...> sinks;

  template <class Slots, class Values> ARGAND_INLINE void store(const Slots& slots, const Values& values) const {
    store(slots, evaluate<value_in_t<Values>>(slots, values), std::index_sequence_for<Sinks...>{});
  }
  template <class Visit> void for_each_buffer(index_t n, Visit visit) const {
    cuda::std::apply([&](const auto&... sink) { (sink.for_each_buffer(n, visit), ...); }, sinks);
  }

private:
  template <class Slots, class Tuples, std::size_t... I>
  ARGAND_INLINE void store(const Slots& slots, const Tuples& tuples, std::index_sequence<I...> /*order*/) const {
    (cuda::std::get<I>(sinks).store(slots, members_of<I, Tuples>{tuples}), ...);
  }
};

template <class... Sinks> zip_sink<Sinks...> zipped(const Sinks&... sinks) { return {{sinks...}}; }

/// A source that also stores each value that it gives.
template <class Source, class Sink> struct storing_source {
  using value_type = typename Source::value_type;
  static constexpr int widest = larger(Source::widest, Sink::widest);
  Source source;
  Sink sink;

  template <class Slots> ARGAND_INLINE auto fetch(const Slots& slots) const {
    const auto fetched = source.fetch(slots);
    const auto values = evaluate<kernel_t<value_in_t<decltype(fetched)>>>(slots, fetched);
    sink.store(slots, values);
    return values;
  }
  template <class Visit> void for_each_buffer(index_t n, Visit visit) const {
    source.for_each_buffer(n, visit);
    sink.for_each_buffer(n, visit);
  }
};

template <class Source> inline constexpr bool stores_v = false;
template <class Source, class Sink> inline constexpr bool stores_v<storing_source<Source, Sink>> = true;
template <class T, class Function, class... Sources>
inline constexpr bool stores_v<mapped_source<T, Function, Sources...>> = (stores_v<Sources> || ...);

} // namespace argand::detail
