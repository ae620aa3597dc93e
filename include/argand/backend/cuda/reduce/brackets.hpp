// An exact sum with a state that is small enough for every thread to have one.
#pragma once

#include <argand/backend/cuda/reduce/exact_block.hpp>

namespace argand::detail::gpu {

/// high + low as the nearest R. A float is rounded from the neighbouring double that is odd, so it is rounded once.
template <class R> __device__ __forceinline__ R rounded_once(double high, double low) {
  if constexpr (is_same_v<R, double>) {
    return unfused_sum(high, low);
  } else {
    const double up = __dadd_ru(high, low);
    const double down = __dadd_rd(high, low);
    float narrow; // A plain conversion would lose a subnormal under -ftz=true.
    asm("cvt.rn.f32.f64 %0, %1;" : "=f"(narrow) : "d"((math::trailing_word(down) & 1U) != 0 ? down : up));
    return narrow;
  }
}

template <class Path, class R, int Part> struct part_after {
  template <class T> __device__ __forceinline__ R operator()(const T& value) const {
    const auto z = complex_cast<cartesian<R>>(Path{}(value));
    return Part == 0 ? z.re : z.im;
  }
};

/// Keeps two bounds on each part of the sum, about 100 bits below its largest partial sum. If both round to the same
/// number, the true sum does too. So a result is unsettled only by an overflow on the way, by extreme cancellation, or
/// by being next to a tie.
template <class T> struct bracket_accumulator {
  static constexpr bool finishes_on_its_side = true;
  static constexpr bool is_costly = true;
  static constexpr bool may_be_unsettled = true;
  using R = part_t<T>;
  struct part {
    bracketed_sum sum;
    double scaled; ///< Too small to overflow, so it is not finite only if a term is not.
  };
  struct state {
    part parts[parts_in<T>];
  };

  static __device__ __forceinline__ state identity() { return {}; }
  static __device__ __forceinline__ state initial() { return {}; }

  template <class Slots, class Values>
  static __device__ __forceinline__ void add(state& sums, const Slots& slots, const Values& values) {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      for_each_part_of(terms_of<working_t<T>, Slots, Values>{slots, values}(k), [&](int i, double x) {
        sums.parts[i].sum.add(x);
        sums.parts[i].scaled = exact_fma(x, 0x1p-80, sums.parts[i].scaled);
      });
    }
  }

  static __device__ __forceinline__ state merge(state a, const state& b) {
    ARGAND_UNROLL
    for (int i = 0; i < parts_in<T>; ++i) {
      bracketed_sum& sum = a.parts[i].sum;
      sum.add(b.parts[i].sum.high);
      sum.up = __dadd_ru(sum.up, b.parts[i].sum.up);
      sum.down = __dadd_rd(sum.down, b.parts[i].sum.down);
      a.parts[i].scaled += b.parts[i].scaled;
    }
    return a;
  }

  static __device__ __forceinline__ T finish(const state& sums) {
    if constexpr (is_complex_v<T>) {
      return complex_traits<T>::make(value_of(sums.parts[0]), value_of(sums.parts[1]));
    } else {
      return value_of(sums.parts[0]);
    }
  }

  static __device__ __forceinline__ bool is_settled(const state& sums) {
    bool agree = true;
    ARGAND_UNROLL
    for (const part& each : sums.parts) {
      // As bits, which tell the zeros apart and which no flag flushes.
      const auto bits = [&](double low) {
        return __double_as_longlong(as_double(rounded_once<R>(each.sum.high, low)));
      };
      agree &= !is_finite(each.scaled) || (is_finite(each.sum.up) && bits(each.sum.up) == bits(each.sum.down));
    }
    return agree;
  }

  /// A part at a time, which halves the shared memory that every block must set aside.
  template <class Path, class Again>
  static __device__ __forceinline__ void settle(state& sums, Path /*path*/, const Again& again) {
    // Adding -0 changes nothing, not even the sign of a zero.
    const auto of = [](R exact) { return part{{as_double(exact), -0.0, -0.0}, as_double(exact)}; };
    sums.parts[0] = of(again(exact_sum_accumulator<R>{}, part_after<Path, R, 0>{}));
    if constexpr (is_complex_v<T>) {
      sums.parts[1] = of(again(exact_sum_accumulator<R>{}, part_after<Path, R, 1>{}));
    }
  }

  template <class Side> static exact_sum_accumulator<T> in_form(for_side<Side> /*form*/) { return {}; }

  /// The digits come from the bounds if those are equal.
  template <class Path, class Again> static auto exported(const state& sums, Path path, const Again& again) {
    using exact = exact_sum_accumulator<T>;
    typename exact::state digits{};
    const digit_adder<typename exact::format, private_cells> to_digits{{digits.cells}};
    for (int i = 0; i < parts_in<T>; ++i) {
      const bracketed_sum& sum = sums.parts[i].sum;
      if (!is_finite(sum.up) || !are_equal(sum.up, sum.down)) {
        return again(exact{}, path);
      }
      to_digits.add_double(i, sum.high);
      to_digits.add_double(i, sum.up);
    }
    return digits;
  }

private:
  /// Even on a CPU that is set to read subnormals as zero.
  static bool are_equal(double a, double b) {
    const auto is_zero = [](double x) { return math::leading_word(magnitude(x)) == 0 && math::trailing_word(x) == 0; };
    return bytes_of(a) == bytes_of(b) || (is_zero(a) && is_zero(b));
  }

  static __device__ __forceinline__ R value_of(const part& each) {
    if (is_nan(each.scaled)) {
      return math::not_a_number<R>();
    }
    return is_finite(each.scaled) ? rounded_once<R>(each.sum.high, each.sum.up) : static_cast<R>(each.scaled);
  }
};

} // namespace argand::detail::gpu
