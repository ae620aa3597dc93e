// What each exact reduction sums. A `Terms` type has a `format`, and `for_each(value, add)`, which calls
// `add(part, x)` for each real term of the value, or `add(part, a, b)` for a term that is a product of doubles.
#pragma once

#include <argand/reducer/exact_digits.hpp>
#include <argand/scalar/parts.hpp>

#include <algorithm>

namespace argand::detail {

/// The narrowest precision that holds every value of the types.
template <class... T> auto exact_precision() {
  constexpr int digits = std::max({limits<part_t<T>>::digits...});
  static_assert(digits <= limits<double>::digits,
                "argand: a double cannot hold every 64-bit integer, so argand::exact does not mix them with reals");
  return conditional_t<(digits <= limits<float>::digits), float, double>{};
}
template <class... T> using exact_precision_t = decltype(exact_precision<T...>());

template <class R> ARGAND_INLINE double as_double(R x) { return static_cast<double>(x); }

/// It keeps a subnormal, which a plain conversion loses under nvcc's -ftz=true and its like on a CPU.
ARGAND_INLINE double as_double(float x) {
#ifdef __CUDA_ARCH__
  double wide;
  asm("cvt.f64.f32 %0, %1;" : "=d"(wide) : "f"(x));
  return wide;
#else
  return times_power_of_two(x, 0);
#endif
}

/// Calls `visit(part, x)` on each part of a number.
template <class T, class Visit> ARGAND_INLINE void for_each_part_of(const T& z, Visit&& visit) {
  visit(0, as_double(argand::real(z)));
  if constexpr (is_complex_v<T>) {
    visit(1, as_double(argand::imag(z)));
  }
}

template <class Format, class Add> ARGAND_INLINE void add_product(Add& add, int part, double a, double b) {
  if constexpr (Format::has_long_products) {
    add(part, a, b);
  } else {
    add(part, unfused_product(a, b));
  }
}

/// The values themselves, for a result of type T.
template <class T, class Value> struct plain_terms {
  using format = exact_format<exact_precision_t<T, Value>, 1, parts_in<T>>;
  template <class Z, class Add> static ARGAND_INLINE void for_each(const Z& z, Add& add) { for_each_part_of(z, add); }
};

/// The initial value of a sum of sizes, which keeps its sign.
template <class R> struct signed_term {
  R value;
};

/// |re| and |im|.
template <class R, class Value> struct size_terms {
  using format = exact_format<exact_precision_t<R, Value>, 1, 1>;
  template <class Z, class Add> static ARGAND_INLINE void for_each(const Z& z, Add& add) {
    for_each_part_of(z, [&](int /*part*/, double x) { add(0, magnitude(x)); });
  }
  template <class Add> static ARGAND_INLINE void for_each(const signed_term<R>& term, Add& add) {
    for_each_part_of(term.value, add);
  }
};

/// re² and im².
template <class R, class Value> struct square_terms {
  using format = exact_format<exact_precision_t<R, Value>, 2, 1>;
  template <class Z, class Add> static ARGAND_INLINE void for_each(const Z& z, Add& add) {
    for_each_part_of(z, [&](int /*part*/, double x) { add_product<format>(add, 0, x, x); });
  }
};

template <class X, class Y> struct factors {
  X x;
  Y y;
};

struct as_factors {
  template <class X, class Y> ARGAND_INLINE auto operator()(const X& x, const Y& y) const {
    return factors<working_t<X>, working_t<Y>>{operand<X>(x), operand<Y>(y)};
  }
};

/// The real products in x * y, or in conj(x) * y.
template <class T, class X, class Y, bool Conjugate> struct product_terms {
  using format = exact_format<exact_precision_t<T, X, Y>, 2, parts_in<T>>;
  template <class Factors, class Add> static ARGAND_INLINE void for_each(const Factors& pair, Add& add) {
    double y[2];
    for_each_part_of(pair.y, [&](int j, double b) { y[j] = b; });
    for_each_part_of(pair.x, [&](int i, double a) {
      ARGAND_UNROLL
      for (int j = 0; j < parts_in<decltype(pair.y)>; ++j) {
        const bool negated = i == 1 && (j == 1) != Conjugate;
        add_product<format>(add, i ^ j, negated ? -a : a, y[j]);
      }
    });
  }
};

} // namespace argand::detail
