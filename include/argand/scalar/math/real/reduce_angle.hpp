// An angle as whole quarter turns and a remainder that keeps its relative accuracy beside every multiple of pi / 2.
#pragma once

#include <argand/scalar/math/real/constants.hpp>
#include <argand/scalar/math/real/double_word.hpp>

namespace argand::detail::math {

/// quarters * pi / 2 + remainder, modulo 2 pi.
template <class R> struct reduced_angle {
  double_word<R> remainder;
  unsigned quarters;
};

/// Below this, three words of pi / 2 are enough, and the remainder stays within reach of the series.
template <class R> inline constexpr R ordinary_angle = by_precision<R>(0x1p20F, 0x1p40);

/// For 0 <= angle < ordinary_angle (Cody and Waite). Both subtractions from `first` are exact or compensated.
template <class R> ARGAND_INLINE reduced_angle<R> reduce_ordinary_angle(R angle) {
  const auto quarters = round_product(angle, two_over_pi<R>);
  const R first = exact_fma(-quarters.real, half_pi<R>, angle);
  const R high = first - lone_product(quarters.real, half_pi_low<R>);
  const R low = exact_fma(-quarters.real, half_pi_low<R>, first - high);
  return {{high, exact_fma(-quarters.real, half_pi_lowest<R>, low)}, quarters.last_bits};
}

/// 64 bits of 2 / pi, starting with the one that is worth 2^(63 - position).
ARGAND_HOST_DEVICE inline cuda::std::uint64_t bits_of_two_over_pi(int position) {
  static constexpr cuda::std::uint64_t words[] = {
      0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
      0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  const int word = position / 64;
  const int shift = position % 64;
  return words[word] << shift | words[word + 1] >> 1 >> (63 - shift);
}

ARGAND_INLINE cuda::std::uint64_t high_half_of_product(cuda::std::uint64_t a, cuda::std::uint64_t b) {
#ifdef __CUDA_ARCH__
  return __umul64hi(a, b);
#else
  return static_cast<cuda::std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
#endif
}

/// For any finite angle >= 0 (Payne and Hanek). The bits of 2 / pi before a window that depends on the exponent
/// give whole turns, and the bits after it give less than 2^-126 of a quarter turn.
template <class R> ARGAND_RARE reduced_angle<R> reduce_any_angle(R angle) {
  using cuda::std::int64_t;
  using cuda::std::uint64_t;
  if (angle < ordinary_angle<R>) {
    return reduce_ordinary_angle(angle);
  }
  const int last_place = exponent_of(angle) - (significand_bits<R> - 1);
  const auto significand = static_cast<uint64_t>(angle * power_of_two<R>(-last_place));
  const uint64_t middle = bits_of_two_over_pi(last_place + 126);
  const uint64_t carried = high_half_of_product(significand, bits_of_two_over_pi(last_place + 190));
  // upper and lower make a fixed-point number of quarter turns, with two bits before the point.
  const uint64_t lower = significand * middle + carried;
  const uint64_t upper = significand * bits_of_two_over_pi(last_place + 62) +
                         high_half_of_product(significand, middle) + (lower < carried ? 1 : 0);
  const uint64_t quarters = (upper + (uint64_t{1} << 61)) >> 62;
  const auto fraction = static_cast<int64_t>(upper - (quarters << 62));

  const auto head = static_cast<R>(fraction);
  const R next = static_cast<R>(fraction - static_cast<int64_t>(head)) + static_cast<R>(lower >> 32) * R{0x1p-32};
  auto sum = ordered_sum(head, next);
  sum.low += static_cast<R>(lower & 0xffffffffU) * R{0x1p-64};
  const double_word<R> unit{half_pi<R> * R{0x1p-62}, half_pi_low<R> * R{0x1p-62}};
  return {normalised(wide_product(sum, unit)), static_cast<unsigned>(quarters)};
}

} // namespace argand::detail::math
