// Stream input and output in std::complex's format: "(re,im)", and on input also "(re)" and "re".
#pragma once

#include <argand/scalar/complex.hpp>

#include <complex>
#include <istream>
#include <ostream>

namespace argand {
namespace detail {

template <class Stream, class Z> Stream& print(Stream& out, const Z& z) { return out << complex_cast<to_std_t<Z>>(z); }

/// Malformed input sets failbit and leaves `z` alone.
template <class Stream, class Z> Stream& parse(Stream& in, Z& z) {
  to_std_t<Z> value;
  if (in >> value) {
    z = complex_cast<Z>(value);
  }
  return in;
}

} // namespace detail

template <class Char, class Traits, class T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  return detail::print(out, z);
}

template <class Char, class Traits, class T>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  return detail::parse(in, z);
}

} // namespace argand

// Templates, so that a program's own operator for float2 wins over them.
inline namespace argand_global {
template <class Char, class Traits, class Z, std::enable_if_t<argand::detail::is_cu_complex_v<Z>, int> = 0>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Z& z) {
  return argand::detail::print(out, z);
}

template <class Char, class Traits, class Z, std::enable_if_t<argand::detail::is_cu_complex_v<Z>, int> = 0>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Z& z) {
  return argand::detail::parse(in, z);
}

} // namespace argand_global
