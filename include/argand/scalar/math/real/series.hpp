// Minimax polynomials, written by tests/math/fit_series.py. u is 2^-24 for float and 2^-53 for double.
#pragma once

#include <argand/scalar/math/real/polynomial.hpp>

namespace argand::detail::math {

/// sin r = r + r^3 P(r^2) for |r| <= 0.83, to 0.1 u.
ARGAND_INLINE float sin_series(float square) {
  return polynomial(square, -0.166666493F, 0.00833184738F, -0.000194751061F);
}
/// sin r = r + r^3 P(r^2) for |r| <= 0.786, to 0.034 u.
ARGAND_DOUBLE_POLYNOMIAL(sin_series, -0.1666666666666663, 0.0083333333333219031, -0.00019841269829437105,
                         2.7557313572471781e-06, -2.5050740488400534e-08, 1.5895822911378975e-10)

/// cos r = 1 - r^2 / 2 + r^4 P(r^2) for |r| <= 0.83, to 0.0036 u.
ARGAND_INLINE float cos_series(float square) {
  return polynomial(square, 0.0416666381F, -0.00138869509F, 2.43922368e-05F);
}
/// cos r = 1 - r^2 / 2 + r^4 P(r^2) for |r| <= 0.786, to 0.00052 u.
ARGAND_DOUBLE_POLYNOMIAL(cos_series, 0.041666666666666595, -0.0013888888888873316, 2.4801587288974347e-05,
                         -2.7557314206507218e-07, 2.0875703690394475e-09, -1.135864913302618e-11)

/// sinh r = r + r^3 P(r^2) for |r| <= 0.347, to 0.22 u.
ARGAND_INLINE float sinh_series(float square) { return polynomial(square, 0.166665435F, 0.00836655777F); }
/// sinh r = r + r^3 P(r^2) for |r| <= 0.347, to 0.0024 u.
ARGAND_DOUBLE_POLYNOMIAL(sinh_series, 0.16666666666666677, 0.0083333333333214365, 0.00019841269886602695,
                         2.7557243731592265e-06, 2.5109205180205951e-08)

/// cosh r = 1 + r^2 P(r^2) for |r| <= 0.347, to 0.0016 u.
ARGAND_INLINE float cosh_series(float square) { return polynomial(square, 0.5F, 0.0416664593F, 0.00139354391F); }
/// cosh r = 1 + r^2 P(r^2) for |r| <= 0.347, to 0.032 u.
ARGAND_DOUBLE_POLYNOMIAL(cosh_series, 0.50000000000000133, 0.041666666666511684, 0.0013888888947849458,
                         2.4801489161838817e-05, 2.7631541744511568e-07)

/// 2 atanh r = 2 r + r^3 P(r^2) for |r| <= 0.172, to 0.014 u.
ARGAND_INLINE float log_series(float square) { return polynomial(square, 0.666667759F, 0.399775147F, 0.298738837F); }
/// 2 atanh r = 2 r + r^3 P(r^2) for |r| <= 0.172, to 0.012 u.
ARGAND_DOUBLE_POLYNOMIAL(log_series, 0.66666666666667362, 0.39999999999400077, 0.28571428746092181, 0.22222198151539385,
                         0.1818358820715183, 0.1531339280352611, 0.14802970525343528)

/// atan r = r + r^3 P(r^2) for |r| <= 1, to 0.28 u.
ARGAND_INLINE float atan_series(float square) {
  return polynomial(square, -0.333331525F, 0.199937686F, -0.142110243F, 0.106658921F, -0.0755198896F, 0.0432093292F,
                    -0.0163664315F, 0.00292033004F);
}
/// atan r = r + r^3 P(r^2) for |r| <= 1, to 0.043 u.
ARGAND_DOUBLE_POLYNOMIAL(atan_series, -0.33333333333333071, 0.19999999999951745, -0.14285714282587758,
                         0.11111111007330554, -0.090909070075753037, 0.076922798861636332, -0.066664044002912079,
                         0.058805296700492359, -0.052535261709803875, 0.047223463270579198, -0.042192383822241636,
                         0.036643057542242813, -0.029905590825647459, 0.021986892345717296, -0.013902408487227045,
                         0.0071977678113110226, -0.0028855496628929539, 0.00083153862821921487, -0.00015220664533473796,
                         1.3229555448194439e-05)

} // namespace argand::detail::math
