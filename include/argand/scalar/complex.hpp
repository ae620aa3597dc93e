// argand::complex, for code that cannot have global operators on float2.
#pragma once

#include <argand/scalar/arithmetic.hpp>

namespace argand {

template <class T> class complex;

namespace detail {

template <class T> inline constexpr bool is_own_complex_v = false;
template <class T> inline constexpr bool is_own_complex_v<complex<T>> = true;

template <class Z, class = void> inline constexpr int precision_bytes = 0;
template <class Z>
inline constexpr int precision_bytes<Z, enable_if_t<is_precision_v<typename complex_traits<Z>::real_type>>> =
    sizeof(part_t<Z>);

template <class From, class To>
using if_widens = enable_if_t<(precision_bytes<From> != 0 && precision_bytes<From> <= precision_bytes<To>), int>;
template <class From, class To>
using if_narrows = enable_if_t<(precision_bytes<To> != 0 && precision_bytes<From> > precision_bytes<To>), int>;

template <class Z> using if_other_complex = enable_if_t<is_complex_v<Z> && !is_own_complex_v<Z>, int>;

template <class A, class B>
using if_own_operands =
    enable_if_t<(is_own_complex_v<remove_cv_t<A>> || is_own_complex_v<remove_cv_t<B>>), if_numbers<A, B>>;

} // namespace detail

/// std::complex's interface on the layout of cuComplex or cuDoubleComplex. Like them it is trivial, so
/// `complex<T> z;` is uninitialised and `complex<T> z{};` is zero.
template <class T> class alignas(2 * sizeof(T)) complex {
  static_assert(detail::is_precision_v<detail::part_t<T>>, "argand: complex<T> takes float or double");

public:
  using value_type = T;

  complex() = default;
  constexpr ARGAND_INLINE complex(T re, T im = T{0}) : re_(re), im_(im) {}

  template <class Z, detail::if_widens<Z, complex> = 0>
  constexpr ARGAND_INLINE complex(const Z& z) : complex(complex_cast<complex>(z)) {}
  template <class Z, detail::if_narrows<Z, complex> = 0>
  constexpr ARGAND_INLINE explicit complex(const Z& z) : complex(complex_cast<complex>(z)) {}

  template <class Z, detail::if_widens<complex, Z> = 0, detail::if_other_complex<Z> = 0>
  constexpr ARGAND_INLINE operator Z() const {
    return complex_cast<Z>(*this);
  }
  template <class Z, detail::if_narrows<complex, Z> = 0, detail::if_other_complex<Z> = 0>
  constexpr ARGAND_INLINE explicit operator Z() const {
    return complex_cast<Z>(*this);
  }

  // Access through volatile. These are templates so that the copy operations stay trivial.
  template <class = void> ARGAND_INLINE complex(const volatile complex& z) : re_(z.re_), im_(z.im_) {}
  // NOLINTBEGIN(misc-unconventional-assign-operator): an unused volatile reference would be a warning.
  template <class Z, detail::enable_if_t<detail::is_number_v<Z>, int> = 0>
  ARGAND_INLINE void operator=(const Z& z) volatile {
    const auto value = complex_cast<complex>(z);
    re_ = value.re_;
    im_ = value.im_;
  }
  // NOLINTEND(misc-unconventional-assign-operator)

  template <class Z, detail::if_numbers<Z> = 0> constexpr ARGAND_INLINE complex& operator=(const Z& z) {
    *this = complex_cast<complex>(z);
    return *this;
  }

  [[nodiscard]] constexpr ARGAND_INLINE T real() const { return re_; }
  [[nodiscard]] constexpr ARGAND_INLINE T imag() const { return im_; }
  [[nodiscard]] ARGAND_INLINE T real() const volatile { return re_; }
  [[nodiscard]] ARGAND_INLINE T imag() const volatile { return im_; }
  constexpr ARGAND_INLINE void real(T re) { re_ = re; }
  constexpr ARGAND_INLINE void imag(T im) { im_ = im; }
  ARGAND_INLINE void real(T re) volatile { re_ = re; }
  ARGAND_INLINE void imag(T im) volatile { im_ = im; }
  [[nodiscard]] constexpr ARGAND_INLINE T& re() { return re_; }
  [[nodiscard]] constexpr ARGAND_INLINE T& im() { return im_; }
  [[nodiscard]] constexpr ARGAND_INLINE const T& re() const { return re_; }
  [[nodiscard]] constexpr ARGAND_INLINE const T& im() const { return im_; }
  [[nodiscard]] ARGAND_INLINE volatile T& re() volatile { return re_; }
  [[nodiscard]] ARGAND_INLINE volatile T& im() volatile { return im_; }
  [[nodiscard]] ARGAND_INLINE const volatile T& re() const volatile { return re_; }
  [[nodiscard]] ARGAND_INLINE const volatile T& im() const volatile { return im_; }

private:
  T re_;
  T im_;
};

template <class T> struct complex_traits<complex<T>> {
  using real_type = T;
  static constexpr bool is_interleaved = true;
  static constexpr ARGAND_INLINE T real(complex<T> z) { return z.real(); }
  static constexpr ARGAND_INLINE T imag(complex<T> z) { return z.imag(); }
  static constexpr ARGAND_INLINE complex<T> make(T re, T im) { return {re, im}; }
};

// thrust::complex has operators that take any other operand for a real. The two forms on Family<U> make those
// ambiguous, and so an error, where they would give a wrong result.
#define ARGAND_BINARY(symbol, result)                                                                   \
  template <class A, class B, detail::if_own_operands<A, B> = 0>                                        \
  constexpr ARGAND_INLINE auto operator symbol(const A& a, const B& b) {                                \
    return result;                                                                                      \
  }                                                                                                     \
  template <class T, template <class> class Family, class U, class A = complex<T>, class B = Family<U>, \
            detail::if_other_complex<B> = 0>                                                            \
  constexpr ARGAND_INLINE auto operator symbol(const complex<T>& a, const Family<U>& b) {               \
    return result;                                                                                      \
  }                                                                                                     \
  template <class T, template <class> class Family, class U, class A = Family<U>, class B = complex<T>, \
            detail::if_other_complex<A> = 0>                                                            \
  constexpr ARGAND_INLINE auto operator symbol(const Family<U>& a, const complex<T>& b) {               \
    return result;                                                                                      \
  }

// The operands promote by the table, so complex<float> * double is complex<double>.
#define ARGAND_ARITHMETIC(symbol, Rule)                                                                         \
  ARGAND_BINARY(symbol, detail::compute<detail::rule::Rule>(a, b))                                              \
  template <class A, class B, detail::if_own_operands<A, B> = 0, detail::enable_if_t<is_complex_v<A>, int> = 0> \
  constexpr ARGAND_INLINE A& operator symbol## = (A & a, const B& b) {                                          \
    a = complex_cast<A>(detail::compute<detail::rule::Rule>(a, b));                                             \
    return a;                                                                                                   \
  }
ARGAND_ARITHMETIC(+, add)
ARGAND_ARITHMETIC(-, subtract)
ARGAND_ARITHMETIC(*, multiply)
ARGAND_ARITHMETIC(/, divide)
ARGAND_BINARY(==, (detail::equal_as<detail::common_t<A, B>>(a, b)))
ARGAND_BINARY(!=, (!detail::equal_as<detail::common_t<A, B>>(a, b)))
#undef ARGAND_ARITHMETIC
#undef ARGAND_BINARY

template <class T> constexpr ARGAND_INLINE complex<T> operator+(const complex<T>& z) { return z; }
template <class T> constexpr ARGAND_INLINE complex<T> operator-(const complex<T>& z) { return detail::negated(z); }

} // namespace argand
