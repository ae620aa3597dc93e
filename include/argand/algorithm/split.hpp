// Between interleaved complex values and separate arrays of parts.
#pragma once

#include <argand/algorithm/dispatch.hpp>

#include <thrust/pair.h>

namespace argand {
namespace detail {

struct parts_as_tuple {
  template <class T> ARGAND_INLINE auto operator()(const T& z) const {
    return make_tuple{}(argand::real(z), argand::imag(z));
  }
};

struct split_algorithm {
  ARGAND_USAGE("split([policy,] first, last, re_out, im_out), on numbers")

  template <class Backend, class Input, class Re, class Im, if_of_numbers<Input> = 0, if_iterators<Re, Im> = 0>
  thrust::pair<Re, Im> operator()(Backend& backend, Input first, Input last, Re re, Im im) const {
    const index_t n = length_of(first, last);
    backend.map(n, applied(parts_as_tuple{}, tree_of(first)), applied(make_tuple{}, sink_of(re), sink_of(im)));
    return {advanced(re, n), advanced(im, n)};
  }
};

struct parts_as_complex {
  template <class Re, class Im> ARGAND_INLINE auto operator()(const Re& re, const Im& im) const {
    using part = inexact_t<common_t<Re, Im>>;
    return complex_traits<cu_complex_t<part>>::make(complex_cast<part>(re), complex_cast<part>(im));
  }
};

struct interleave_algorithm {
  ARGAND_USAGE("interleave([policy,] re_first, re_last, im_first, out), on numbers")

  template <class Backend, class Re, class Im, class Output, if_of_numbers<Re> = 0, if_of_numbers<Im> = 0,
            if_iterators<Output> = 0>
  Output operator()(Backend& backend, Re first, Re last, Im im, Output out) const {
    const index_t n = length_of(first, last);
    backend.map(n, applied(parts_as_complex{}, tree_of(first), tree_of(im)), sink_of(out));
    return advanced(out, n);
  }
};

} // namespace detail

/// split([policy,] first, last, re_out, im_out) returns the ends of both outputs.
inline constexpr detail::algorithm<detail::split_algorithm> split{};

/// interleave([policy,] re_first, re_last, im_first, out) returns the end of the output.
inline constexpr detail::algorithm<detail::interleave_algorithm> interleave{};

} // namespace argand
