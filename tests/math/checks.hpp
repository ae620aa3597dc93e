// The checks that every function passes on the host and on the GPU.
#pragma once

#include "samples.hpp"

#include <vector>

namespace math_test {

/// Gives f's result for each argument.
template <class R> using evaluator = std::vector<point<R>> (*)(function, const std::vector<arguments<R>>&);

/// Each function is within its bound, with the right signs of zero, on 2 * 10^5 arguments.
template <class R> void check_accuracy(evaluator<R> evaluate);

/// Zeros, infinities and NaNs give what Annex G of the C standard asks for, and pow what the manual says.
template <class R> void check_special_values(evaluator<R> evaluate);

/// Inputs that other libraries get wrong, and results that must be exact.
template <class R> void check_known_values(evaluator<R> evaluate);

} // namespace math_test
