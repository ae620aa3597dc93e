// Exact reductions. No peer is exact, so the peer is the plain sum that a user would otherwise call.
#include <rows/vector_rows.hpp>

#include <thrust/tabulate.h>

namespace bench {
namespace {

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

/// Overwrites `to` with parts from 1e-3 to 1e3, or from the least subnormal to the greatest number.
template <class Z> const Z* spread_out(spread over, const Z* uniform, index_t n, double echo, Z* to) {
  using R = real_of<Z>;
  using limits = std::numeric_limits<R>;
  spread_part<R> part{reinterpret_cast<const R*>(uniform), n - 2, echo, std::log2(1e-3), std::log2(1e3)};
  if (over == spread::whole_range) {
    part.least = limits::min_exponent - limits::digits;
    part.most = limits::max_exponent - 1e-3;
  }
  thrust::tabulate(thrust::device, reinterpret_cast<R*>(to), reinterpret_cast<R*>(to + n), part);
  return to;
}

template <class Z> row exact_row(traffic bytes, const contender& our, const contender& plain, Z expected) {
  row made = writing_row<Z>(bytes, {our, unchecked(plain)}, nullptr, 1, 0);
  made.reference = [=](call how) { *result_of<Z>(how) = expected; };
  return made;
}

template <class Z> row sum_row(spread over, index_t n) {
  const Z* x = spread_out(over, arrays_of<Z>().x, n, -1, arrays_of<Z>().spare);
  return exact_row<Z>(
      moving<Z>(n, 0),
      ours_giving<Z>([=](auto policy) { return argand::reduce(policy, x, x + n, argand::exact); },
                     [=](auto policy, Z* to) { argand::reduce_into(policy, x, x + n, to, argand::exact); }),
      cub_sum_peer<Z>(x, n), {4, 6});
}

template <class Z> row dotc_row(spread over, index_t n) {
  const auto data = arrays_of<Z>();
  const Z* x = spread_out(over, data.x, n, -1, data.spare);
  const Z* y = spread_out(over, data.y, n, 1, data.second_spare);
  return exact_row<Z>(
      moving<Z>(2 * n, 0),
      ours_giving<Z>([=](auto policy) { return argand::dotc(policy, x, x + n, y, argand::exact); },
                     [=](auto policy, Z* to) { argand::dotc_into(policy, x, x + n, y, to, argand::exact); }),
      cub_sum_peer<Z>(products_of(x, y, conjugate_product<Z>{}), n), {30, 0});
}

template <class Z> void add_all(const family& rows) {
  const std::vector<index_t> even_sizes{1 << 16, rows.drawn.middle + 1, 1 << 26};
  for (const spread over : {spread::six_decades, spread::whole_range}) {
    const std::string data = over == spread::whole_range ? " whole range" : "";
    rows.add("exact reduce" + data, name_of<Z>, even_sizes, [=](index_t n) { return sum_row<Z>(over, n); });
    rows.add("exact dotc" + data, name_of<Z>, even_sizes, [=](index_t n) { return dotc_row<Z>(over, n); });
  }
}

family registered("exact", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
