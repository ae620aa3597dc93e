// Writing a range from nothing but its indices.
#pragma once

#include <argand/algorithm/dispatch.hpp>

namespace argand {
namespace detail {

struct fill_algorithm {
  ARGAND_USAGE("fill([policy,] first, last, value)")

  template <class Backend, class Iterator, class T, if_iterators<Iterator> = 0>
  void operator()(Backend& backend, Iterator first, Iterator last, const T& value) const {
    using element = stored_t<Iterator>;
    backend.map(length_of(first, last), constant(convert<conditional_t<is_number_v<element>, element, T>>(value)),
                sink_of(first));
  }
};

struct tabulate_algorithm {
  ARGAND_USAGE("tabulate([policy,] first, last, f)")

  template <class Backend, class Iterator, class Function, if_iterators<Iterator> = 0>
  void operator()(Backend& backend, Iterator first, Iterator last, Function function) const {
    backend.map(length_of(first, last), mapped(backend.bind(function), index_source{}), sink_of(first));
  }
};

/// init + step * i, with neither the index nor the product rounded first.
ARGAND_INLINE float float_term(float init, float step, index_t i) {
#ifndef __CUDA_ARCH__
  return static_cast<float>(init + static_cast<double>(step) * static_cast<double>(i));
#else
  // Many GPUs are slow at doubles, so an index that no float holds is cut into exact pieces.
  const auto most = static_cast<float>(i);
  const float nearly = exact_fma(step, most, init);
  if (i <= index_t{1} << limits<float>::digits) {
    return nearly;
  }
  const auto large = two_product(step, most);
  const auto small = two_product(step, static_cast<float>(i - static_cast<index_t>(most)));
  const auto first = two_sum(large.high, init);
  const auto second = two_sum(large.low, small.high);
  const auto both = two_sum(first.high, second.high);
  const float term = both.high + (both.low + (first.low + (second.low + small.low)));
  return is_finite(term) ? term : nearly;
#endif
}

template <class T> struct sequence_term {
  ARGAND_CALLS_EITHER_SIDE
  template <class Init, class Step> ARGAND_INLINE auto operator()(const Init& init, const Step& step, index_t i) const {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(static_cast<std::uint64_t>(init) +
                            static_cast<std::uint64_t>(step) * static_cast<std::uint64_t>(i));
    } else if constexpr (is_number_v<T>) {
      using term = decltype(argand::fma(step, part_t<T>{}, init));
      if constexpr (is_same_v<term, float>) {
        return float_term(init, step, i);
      } else if constexpr (is_same_v<part_t<T>, float>) {
        const float im =
            is_complex_v<Step> ? float_term(argand::imag(init), argand::imag(step), i) : argand::imag(init);
        return complex_traits<term>::make(float_term(argand::real(init), argand::real(step), i), im);
      } else {
        return argand::fma(step, static_cast<part_t<T>>(i), init);
      }
    } else {
      return init + step * i;
    }
  }
};

struct sequence_algorithm {
  ARGAND_USAGE("sequence([policy,] first, last [, init [, step]])")

  template <class Backend, class Iterator, class Init = int, class Step = int, if_iterators<Iterator> = 0>
  void operator()(Backend& backend, Iterator first, Iterator last, const Init& init = 0, const Step& step = 1) const {
    const auto write = [&](auto term, const auto& start, const auto& increment) {
      backend.map(length_of(first, last), mapped(term, constant(start), constant(increment), index_source{}),
                  sink_of(first));
    };
    if constexpr (is_number_v<Init> && is_number_v<Step>) {
      using element = conditional_t<is_number_v<stored_t<Iterator>>, stored_t<Iterator>, Init>;
      using common = common_t<element, common_t<Init, Step>>;
      write(sequence_term<common>{}, operand<common>(init), operand<common>(step));
    } else {
      write(backend.bind(sequence_term<Init>{}), init, step);
    }
  }
};

} // namespace detail

/// fill([policy,] first, last, value)
inline constexpr detail::algorithm<detail::fill_algorithm> fill{};

/// tabulate([policy,] first, last, f) writes f(i) to element i. The index is an int64_t.
inline constexpr detail::algorithm<detail::tabulate_algorithm> tabulate{};

/// sequence([policy,] first, last [, init = 0 [, step = 1]]) writes init + step * i to element i, in the promotion of
/// the three types.
inline constexpr detail::algorithm<detail::sequence_algorithm> sequence{};

} // namespace argand
