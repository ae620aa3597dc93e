// The unit of work that trees, accumulators and back ends share.
//
// A back end hands each thread some *slots*: a fixed `count` of elements, of which element k exists if `holds(k)`, and
// lies at `position<Column>(k)` in a leaf. Its `index(k)` is its position in a range, or in the last column. Slots
// `load` and `store` arrays in the way that suits their back end, and their `side` does the rest. A tree turns slots
// into *values*, which are called with k.
#pragma once

#include <argand/core/index.hpp>
#include <argand/core/misuse.hpp>
#include <argand/core/tuples.hpp>
#include <argand/scalar/complex_cast.hpp>

#include <new>
#include <type_traits>

namespace argand::detail {

/// Room for a T, whether or not T can be default-constructed.
template <class T, bool = std::is_default_constructible_v<T>> struct room {
  T value;
  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE void set(const T& other) { value = other; }
};
template <class T> struct room<T, false> {
  union {
    T value;
  };
  ARGAND_INLINE room() {} // NOLINT(modernize-use-equals-default): T's constructors would delete it.
  ARGAND_CALLS_EITHER_SIDE
  ARGAND_INLINE void set(const T& other) { ::new (static_cast<void*>(&value)) T(other); }
};

/// Values that are held, in registers, and not computed when called.
template <class T, int Count> struct batch {
  room<T> items[Count];
  ARGAND_INLINE const T& operator()(int k) const { return items[k].value; }
};

template <class T> struct repeated {
  T value;
  ARGAND_INLINE const T& operator()(int /*k*/) const { return value; }
};

/// One slot, for adding a single value to an accumulator.
struct lone_slot {
  static constexpr int count = 1;
  static constexpr ARGAND_INLINE bool holds(int /*k*/) { return true; }
};

/// The host's slots may say more. Unless `is_whole`, they hold their first `held` elements and not all. If
/// `is_adjacent`, the elements are neighbours in memory.
template <class Slots, class = void> inline constexpr bool is_partial_v = false;
template <class Slots> inline constexpr bool is_partial_v<Slots, enable_if_t<!Slots::is_whole>> = true;
template <class Slots, class = void> inline constexpr bool is_adjacent_v = false;
template <class Slots> inline constexpr bool is_adjacent_v<Slots, enable_if_t<Slots::is_adjacent>> = true;

/// Slots that `are_loose` may have gaps, and elements in any order.
template <class Slots, class = void> inline constexpr bool are_loose_v = false;
template <class Slots> inline constexpr bool are_loose_v<Slots, enable_if_t<Slots::are_loose>> = true;

template <class Slots> ARGAND_INLINE int count_held(const Slots& slots) {
  int held = 0;
  ARGAND_UNROLL
  for (int k = 0; k < Slots::count; ++k) {
    held += slots.holds(k) ? 1 : 0;
  }
  return held;
}

/// The type that a kernel or a functor gets for an element of type T.
template <class T> struct kernel_type {
  using type = T;
};
template <class R> struct kernel_type<std::complex<R>> {
  using type = to_cuda_t<std::complex<R>>;
};
template <class T> using kernel_t = typename kernel_type<std::remove_cv_t<T>>::type;

template <class To, class From, class = void> inline constexpr bool casts_v = false;
template <class To, class From>
inline constexpr bool casts_v<To, From, void_t<decltype(static_cast<To>(declval<const From&>()))>> = true;

ARGAND_CALLS_EITHER_SIDE
template <class To, class From, std::size_t... I>
ARGAND_INLINE To convert_fields(const From& tuple, std::index_sequence<I...> /*order*/);

/// Converts as assignment would, between any number types, and field by field between any tuples.
ARGAND_CALLS_EITHER_SIDE
template <class To, class From> ARGAND_INLINE To convert(const From& value) {
  if constexpr (is_number_v<To> && is_number_v<From>) {
    return complex_cast<To>(value);
  } else if constexpr (is_misuse_v<From>) {
    return value;
  } else if constexpr (is_tuple_v<To> && fields_v<To> == fields_v<From> && !is_same_v<To, From>) {
    return convert_fields<To>(value, std::make_index_sequence<fields_v<To>>{});
  } else if constexpr (casts_v<To, From>) {
    return static_cast<To>(value);
  } else {
    static_assert(never<To, From>, "argand: the values do not convert to the type of the output or the initial value");
    return misuse{};
  }
}

ARGAND_CALLS_EITHER_SIDE
template <class To, class From, std::size_t... I>
ARGAND_INLINE To convert_fields(const From& tuple, std::index_sequence<I...> /*order*/) {
  return detail::tuple_of<To>(convert<typename field_type<I, To>::type>(detail::field<I>(tuple))...);
}

/// Whether converting between the types leaves the bytes as they are.
template <class A, class B> constexpr bool has_same_bytes() {
  if constexpr (is_complex_v<A> && is_complex_v<B>) {
    return is_same_v<A, B> ||
           (is_same_v<part_t<A>, part_t<B>> && complex_traits<A>::is_interleaved && complex_traits<B>::is_interleaved);
  } else {
    return is_same_v<A, B>;
  }
}

template <class To> struct convert_to {
  template <class From> ARGAND_INLINE To operator()(const From& value) const { return convert<To>(value); }
};

/// Computes each of the values once, as a T.
ARGAND_CALLS_EITHER_SIDE
template <class T, class Slots, class Values> ARGAND_INLINE auto evaluate(const Slots& slots, const Values& values) {
#ifdef __CUDA_ARCH__
  batch<T, Slots::count> result;
#else
  batch<T, Slots::count> result{}; // GCC cannot see that the empty slots are never read.
#endif
  ARGAND_UNROLL
  for (int k = 0; k < Slots::count; ++k) {
    if (slots.holds(k)) {
      result.items[k].set(convert<T>(values(k)));
    }
  }
  return result;
}

template <class Values> using value_in_t = std::decay_t<decltype(declval<const Values&>()(0))>;

} // namespace argand::detail
