// Writing a range from nothing but its indices.
#pragma once

#include <argand/algorithm/assign.hpp>

namespace argand {
namespace detail {

struct fill_algorithm {
  ARGAND_USAGE("fill([policy,] first, last, value), or fill(policy, out, value)")

  template <class Backend, class Out, class T, if_shaped<Out> = 0, enable_if_t<!has_shape_v<T>, int> = 0>
  void operator()(Backend& backend, const Out& out, const T& value) const {
    using element = stored_by<shaped_t<Out>>;
    assign(backend, everywhere(constant(convert<conditional_t<is_number_v<element>, element, T>>(value))),
           as_shaped(out));
  }
  template <class Backend, class Iterator, class T, if_iterators<Iterator> = 0>
  void operator()(Backend& backend, Iterator first, Iterator last, const T& value) const {
    (*this)(backend, range_of(first, length_of(first, last)), value);
  }
};

struct fill_n_algorithm {
  ARGAND_USAGE("fill_n([policy,] first, n, value)")

  template <class Backend, class Iterator, class Size, class T, if_iterators<Iterator> = 0, if_integers<Size> = 0>
  Iterator operator()(Backend& backend, Iterator first, Size n, const T& value) const {
    fill_algorithm{}(backend, range_of(first, count_from(n)), value);
    return advanced(first, count_from(n));
  }
};

struct tabulate_algorithm {
  ARGAND_USAGE("tabulate([policy,] first, last, f)")

  template <class Backend, class Iterator, class Function, if_iterators<Iterator> = 0>
  void operator()(Backend& backend, Iterator first, Iterator last, Function function) const {
    backend.map(length_of(first, last), applied(callers(function), index_leaf{}), sink_of(first));
  }
};

/// init + step * i, with neither the index nor the product rounded first.
ARGAND_INLINE float float_term(float init, float step, index_t i) {
#ifndef __CUDA_ARCH__
  return static_cast<float>(init + static_cast<double>(step) * static_cast<double>(i));
#else
  // Many GPUs are slow at doubles, so an index that no float holds is cut in two. Where the first sum cancels it is
  // exact, so the result is within 1 ulp.
  constexpr int low_bits = 16;
  const bool is_far = i >= index_t{1} << limits<float>::digits;
  const float high = is_far ? static_cast<float>(static_cast<int>(i >> low_bits)) * (1 << low_bits) : 0;
  const auto low = static_cast<float>(static_cast<int>(i) & (is_far ? (1 << low_bits) - 1 : -1));
  return exact_fma(step, low, is_far ? exact_fma(step, high, init) : init);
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
      backend.map(length_of(first, last), applied(term, constant(start), constant(increment), index_leaf{}),
                  sink_of(first));
    };
    if constexpr (is_number_v<Init> && is_number_v<Step>) {
      using element = conditional_t<is_number_v<stored_t<Iterator>>, stored_t<Iterator>, Init>;
      using common = common_t<element, common_t<Init, Step>>;
      write(sequence_term<common>{}, operand<common>(init), operand<common>(step));
    } else {
      write(callers(sequence_term<Init>{}), init, step);
    }
  }
};

} // namespace detail

/// fill([policy,] first, last, value), or fill(policy, out, value) on a view.
inline constexpr detail::algorithm<detail::fill_algorithm> fill{};

/// fill_n([policy,] first, n, value) returns first + n.
inline constexpr detail::algorithm<detail::fill_n_algorithm> fill_n{};

/// tabulate([policy,] first, last, f) writes f(i) to element i. The index is an int64_t.
inline constexpr detail::algorithm<detail::tabulate_algorithm> tabulate{};

/// sequence([policy,] first, last [, init = 0 [, step = 1]]) writes init + step * i to element i, in the promotion of
/// the three types.
inline constexpr detail::algorithm<detail::sequence_algorithm> sequence{};

} // namespace argand
