// Rows for the exact reductions. No peer is exact, so the peer is the plain sum that a user would otherwise call.
#include <peers.hpp>

#include <argand/algorithm/exact.hpp>
#include <argand/thrust.hpp>

#include <thrust/inner_product.h>
#include <thrust/tabulate.h>

namespace bench {
namespace {

using thrust::device;

enum class spread : std::uint8_t { six_decades, whole_range };

/// Parts of either sign, whose logarithms are uniform. The second half is the first times `echo`, and the last four
/// are 1, 2, 3 and 4. So all else can be made to cancel, and any bit that is lost shows in the result.
template <class R> struct spread_part {
  const R* uniform;
  index_t half;
  double echo;
  double least;
  double most;

  __host__ __device__ R operator()(index_t i) const {
    if (i >= 2 * half) {
      return static_cast<R>(i - 2 * half + 1);
    }
    const double drawn = uniform[i % half];
    const double part = copysign(exp2(least + (most - least) * fabs(drawn) / 4), drawn);
    return static_cast<R>(i < half ? part : echo * part);
  }
};

/// Overwrites `to` with parts from 1e-3 to 1e3, or from the least subnormal to the greatest number. n is even.
template <class Z> const Z* spread_out(spread over, const Z* uniform, index_t n, double echo, Z* to) {
  using R = real_of<Z>;
  using limits = std::numeric_limits<R>;
  spread_part<R> part{reinterpret_cast<const R*>(uniform), n - 2, echo, std::log2(1e-3), std::log2(1e3)};
  if (over == spread::whole_range) {
    part.least = limits::min_exponent - limits::digits;
    part.most = limits::max_exponent - 1e-3;
  }
  thrust::tabulate(device, reinterpret_cast<R*>(to), reinterpret_cast<R*>(to + n), part);
  return to;
}

template <class Z, class Ours, class Theirs>
void add_exact(const std::string& op, int inputs, Z expected, Ours ours, Theirs theirs) {
  for (const spread over : {spread::six_decades, spread::whole_range}) {
    add_rows(op + (over == spread::whole_range ? " whole range" : ""), name_of<Z>, few_sizes, [=](index_t n) {
      const auto data = arrays_of<Z>();
      const Z* x = spread_out(over, data.x, n, -1, data.out);
      const Z* y = spread_out(over, data.y, n, 1, data.reference);
      return row{bytes_in<Z>(inputs, n),
                 {{"argand", [=] { ours(x, n, y); }}, {"Thrust", [=] { theirs(x, n, y); }}},
                 [=] { return ours(x, n, y) == expected; }};
    });
  }
}

template <class Z> void add_all() {
  add_exact<Z>(
      "exact reduce", 1, {4, 6},
      [](const Z* x, index_t n, const Z* /*y*/) { return argand::reduce(device, x, x + n, argand::exact); },
      [](const Z* x, index_t n, const Z* /*y*/) { return thrust::reduce(device, x, x + n); });
  add_exact<Z>(
      "exact dotc", 2, {30, 0},
      [](const Z* x, index_t n, const Z* y) { return argand::dotc(device, x, x + n, y, argand::exact); },
      [](const Z* x, index_t n, const Z* y) {
        return thrust::inner_product(device, x, x + n, y, Z{}, thrust::plus<Z>{}, conjugate_product<Z>{});
      });
}

const rows registered([] {
  add_all<cuComplex>();
  add_all<cuDoubleComplex>();
});

} // namespace
} // namespace bench
