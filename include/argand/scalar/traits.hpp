// What counts as a complex type, and how to read and make one.
#pragma once

#include <argand/scalar/config.hpp>

#include <cuComplex.h>
#include <cuda/std/complex>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

#ifndef __CUDACC_RTC__
#include <complex>
#endif

namespace argand {
namespace detail {

using cuda::std::conditional_t;
using cuda::std::declval;
using cuda::std::enable_if_t;
using cuda::std::is_same_v;
using cuda::std::remove_cv_t;
using cuda::std::void_t;

template <class...> inline constexpr bool never = false;

template <class T> inline constexpr bool is_precision_v = is_same_v<T, float> || is_same_v<T, double>;

template <class Member> struct member_pointer;
template <class Owner, class Field> struct member_pointer<Field Owner::*> {
  using owner = Owner;
  using field = Field;
};

// Gives the members of a T addresses in a constant expression, without constructing one.
template <class T> union unconstructed {
  char nothing;
  T value;
  constexpr ARGAND_HOST_DEVICE unconstructed() : nothing(0) {} // NOLINT(modernize-use-default-member-init)
};
template <class T> inline constexpr unconstructed<T> layout_probe{};

template <template <class> class Family, class R> struct traits_like_std {
  using real_type = R;
  static constexpr bool is_interleaved = sizeof(Family<R>) == 2 * sizeof(R);
  static constexpr ARGAND_INLINE R real(const Family<R>& z) { return z.real(); }
  static constexpr ARGAND_INLINE R imag(const Family<R>& z) { return z.imag(); }
  static constexpr ARGAND_INLINE Family<R> make(R re, R im) { return Family<R>(re, im); }
};

template <class Z, class = void> struct traits_from_interface {};
template <class R>
struct traits_from_interface<cuda::std::complex<R>, enable_if_t<cuda::std::is_floating_point_v<R>>>
    : traits_like_std<cuda::std::complex, R> {};

#ifndef __CUDACC_RTC__
// thrust::complex is known as a drop-in for std::complex, so that this header needs no Thrust. The test is a constant
// of its own, because nvcc drops a void_t inside another alias when it writes the host's code.
template <class Z, class R, class = void> inline constexpr bool is_like_std = false;
template <class Z, class R>
inline constexpr bool is_like_std<
    Z, R,
    void_t<typename Z::value_type, decltype(declval<Z>().imag()), decltype(declval<Z>().operator std::complex<R>())>> =
    true;

template <template <class> class Family, class R>
struct traits_from_interface<
    Family<R>, enable_if_t<cuda::std::is_floating_point_v<R> && !is_same_v<Family<R>, cuda::std::complex<R>>>>
    : conditional_t<is_like_std<Family<R>, R>, traits_like_std<Family, R>, traits_from_interface<void>> {};
#endif

} // namespace detail

/// Specialise this to make `Z` a complex type. Derive from `complex_members`, or give `real_type`, the static
/// host-and-device functions `real(z)`, `imag(z)` and `make(re, im)`, and `is_interleaved`: whether a `Z` is
/// in memory just its real part followed by its imaginary part.
template <class Z> struct complex_traits : detail::traits_from_interface<Z> {};

/// The traits of a struct with public parts:
/// `template <> struct argand::complex_traits<cplx> : argand::complex_members<&cplx::re, &cplx::im> {};`
template <auto Re, auto Im> struct complex_members {
private:
  using owner = typename detail::member_pointer<decltype(Re)>::owner;
  static_assert(detail::is_same_v<decltype(Re), decltype(Im)>, "argand: both parts must have the same type");

public:
  using real_type = typename detail::member_pointer<decltype(Re)>::field;
  static constexpr bool is_interleaved =
      sizeof(owner) == 2 * sizeof(real_type) &&
      &(detail::layout_probe<owner>.value.*Re) < &(detail::layout_probe<owner>.value.*Im);
  static constexpr ARGAND_INLINE real_type real(const owner& z) { return z.*Re; }
  static constexpr ARGAND_INLINE real_type imag(const owner& z) { return z.*Im; }
  static constexpr ARGAND_INLINE owner make(real_type re, real_type im) {
    if constexpr (cuda::std::is_default_constructible_v<owner>) {
      owner z{};
      z.*Re = re;
      z.*Im = im;
      return z;
    } else {
      return owner(re, im);
    }
  }
};

template <> struct complex_traits<cuComplex> : complex_members<&cuComplex::x, &cuComplex::y> {};
template <> struct complex_traits<cuDoubleComplex> : complex_members<&cuDoubleComplex::x, &cuDoubleComplex::y> {};

#ifndef __CUDACC_RTC__
// The members of std::complex are host functions, so device code goes by the layout that the standard fixes.
template <class R> struct complex_traits<std::complex<R>> {
  using real_type = R;
  static constexpr bool is_interleaved = true;

  ARGAND_CALLS_EITHER_SIDE
  static constexpr ARGAND_INLINE R real(const std::complex<R>& z) {
    return by_layout() ? overlay(z).parts[0] : z.real();
  }
  ARGAND_CALLS_EITHER_SIDE
  static constexpr ARGAND_INLINE R imag(const std::complex<R>& z) {
    return by_layout() ? overlay(z).parts[1] : z.imag();
  }
  ARGAND_CALLS_EITHER_SIDE
  static constexpr ARGAND_INLINE std::complex<R> make(R re, R im) {
    if (by_layout()) {
      return overlay(re, im).whole;
    }
    return {re, im};
  }

private:
  union overlay {
    R parts[2];
    std::complex<R> whole;
    constexpr ARGAND_INLINE overlay(R re, R im) : parts{re, im} {}
    constexpr ARGAND_INLINE explicit overlay(const std::complex<R>& z) : whole(z) {}
  };

  static constexpr ARGAND_INLINE bool by_layout() {
#ifdef __CUDA_ARCH__
    return !__builtin_is_constant_evaluated();
#else
    return false;
#endif
  }
};
#endif

namespace detail {

template <class T, class = void> inline constexpr bool has_complex_traits = false;
template <class T> inline constexpr bool has_complex_traits<T, void_t<typename complex_traits<T>::real_type>> = true;

} // namespace detail

template <class T> inline constexpr bool is_complex_v = detail::has_complex_traits<detail::remove_cv_t<T>>;

namespace detail {

/// A complex type, a real or an integer.
template <class T> inline constexpr bool is_number_v = is_complex_v<T> || cuda::std::is_arithmetic_v<T>;

template <class... T> using if_numbers = enable_if_t<(is_number_v<T> && ...), int>;

template <class From, class To> using with_const_of = conditional_t<cuda::std::is_const_v<From>, const To, To>;

template <class T, bool = is_complex_v<T>> struct real_of {
  static_assert(!is_same_v<T, long double>, "argand: long double is not supported; GPUs do not have it");
  using type = T;
};
template <class Z> struct real_of<Z, true> {
  using type = typename real_of<typename complex_traits<Z>::real_type>::type;
  static_assert(cuda::std::is_floating_point_v<type>, "argand: the parts of a complex type must be float or double");
};

/// The type of a part, without const.
template <class T> using part_t = typename real_of<remove_cv_t<T>>::type;
template <class T> inline constexpr int parts_in = is_complex_v<T> ? 2 : 1;

template <class T> inline constexpr bool is_cu_complex_v = is_same_v<T, cuComplex> || is_same_v<T, cuDoubleComplex>;

template <class R> using cu_complex_t = conditional_t<is_same_v<R, float>, cuComplex, cuDoubleComplex>;

template <class T, template <class> class Family>
using in_family_t = conditional_t<is_complex_v<T>, with_const_of<T, Family<part_t<T>>>, T>;

/// The form in which all arithmetic is done, whatever type the caller has.
template <class R> struct cartesian {
  R re;
  R im;
};

} // namespace detail

template <class R>
struct complex_traits<detail::cartesian<R>> : complex_members<&detail::cartesian<R>::re, &detail::cartesian<R>::im> {};

/// The type of one part. Each of these four keeps const, and is the identity on reals and integers.
template <class T> using real_t = detail::with_const_of<T, detail::part_t<T>>;
template <class T> using to_cuda_t = detail::in_family_t<T, cuda::std::complex>;
template <class T> using to_cu_t = detail::in_family_t<T, detail::cu_complex_t>;
#ifndef __CUDACC_RTC__
template <class T> using to_std_t = detail::in_family_t<T, std::complex>;
#endif

} // namespace argand
