// Reductions along the middle axis of outer x length x inner. frameworks.py adds peers to them by name.
#include <rows/cub_rows.hpp>
#include <rows/vector_rows.hpp>

#include <thrust/fill.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/tabulate.h>

namespace bench {
namespace {

struct box {
  index_t outer;
  index_t length;
  index_t inner;

  box(const shape& pattern, index_t n) {
    const shape extents = resolved(pattern, n);
    outer = extents[0];
    length = extents[1];
    inner = extents[2];
  }
  [[nodiscard]] index_t results() const { return outer * inner; }
  [[nodiscard]] index_t size() const { return results() * length; }
  template <class T> auto in(const T* data) const { return row_major(data, outer, length, inner); }
  template <class T> auto out(T* data) const { return row_major(data, outer, inner); }

  /// The start of a result's axis.
  [[nodiscard]] __host__ __device__ index_t first_of(unsigned result) const {
    const auto width = static_cast<unsigned>(inner);
    return result / width * length * width + result % width;
  }
};

/// A thread for each result.
template <class Z, class Terms> struct loop_sum {
  box shape;
  Terms terms;
  __device__ Z operator()(unsigned result) const {
    Z sum{};
    for (index_t j = 0, i = shape.first_of(result); j < shape.length; ++j, i += shape.inner) {
      sum += terms[i];
    }
    return sum;
  }
};

template <class Z> struct loop_argmax {
  box shape;
  const Z* x;
  __device__ index_t operator()(unsigned result) const {
    real_of<Z> largest = -1;
    index_t found = 0;
    for (index_t j = 0, i = shape.first_of(result); j < shape.length; ++j, i += shape.inner) {
      const auto norm = squared_modulus<Z>{}(x[i]);
      found = norm > largest ? j : found;
      largest = max(largest, norm);
    }
    return found;
  }
};

struct store_index {
  index_t* out;
  template <class R> __device__ void operator()(index_t row, cub::KeyValuePair<int, R> found) const {
    out[row] = found.key;
  }
  template <class Pair> __device__ void operator()(index_t row, Pair found) const { out[row] = found.first; }
};

/// Longer axes would keep a thread for each result busy for seconds.
constexpr index_t longest_loop = 20000;

template <class T, class Loop> contender loop_peer(T* out, const box& shape, Loop loop) {
  return shape.length > longest_loop
             ? contender{}
             : thrust_peer([=](auto policy) { thrust::tabulate(policy, out, out + shape.results(), loop); });
}

template <class Reduce> contender rows_peer(const box& shape, Reduce reduce) {
  const auto queue = [=](void* scratch, std::size_t& bytes, call how) {
    return with_rows(shape.outer, shape.length, [&](auto... rows) { return reduce(scratch, bytes, how, rows...); });
  };
  return shape.inner == 1 ? cub_peer(queue) : contender{};
}

template <class Z> contender gemv_peer(const box& shape) {
  const auto data = arrays_of<Z>();
  Z* const ones = data.spare;
  thrust::fill_n(thrust::device, ones, shape.length, Z{1, 0});
  return blas_peer([=](cublasHandle_t handle) {
    const Z one{1, 0};
    const Z zero{};
    const auto length = static_cast<int>(shape.length);
    const auto outer = static_cast<int>(shape.outer);
    const auto inner = static_cast<int>(shape.inner);
    const auto gemv = for_precision<Z>(cublasCgemv, cublasZgemv);
    if (inner == 1) {
      return gemv(handle, CUBLAS_OP_T, length, outer, &one, data.x, length, ones, 1, &zero, data.out, 1);
    }
    if (outer == 1) {
      return gemv(handle, CUBLAS_OP_N, inner, length, &one, data.x, inner, ones, 1, &zero, data.out, 1);
    }
    return for_precision<Z>(cublasCgemvStridedBatched, cublasZgemvStridedBatched)(
        handle, CUBLAS_OP_N, inner, length, &one, data.x, inner, shape.length * inner, ones, 1, 0, &zero, data.out, 1,
        inner, outer);
  });
}

template <class Z, class Terms> row sums_of(const box& shape, int inputs, const contender& our, Terms terms) {
  Z* const out = arrays_of<Z>().out;
  const auto segmented = [=](void* scratch, std::size_t& bytes, call how, auto... rows) {
    return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, terms, out, rows..., cuda::std::plus<>{}, Z{},
                                              how.stream);
  };
  const double peer_ulps = 4 * std::sqrt(static_cast<double>(shape.length));
  return writing_row(moving<Z>(inputs * shape.size(), shape.results()),
                     {our, loop_peer(out, shape, loop_sum<Z, Terms>{shape, terms}), rows_peer(shape, segmented)}, out,
                     shape.results(), peer_ulps);
}

template <class Z> row sum_row(const box& shape) {
  const auto data = arrays_of<Z>();
  const auto our = ours([=](auto policy) { argand::reduce_axis(policy, shape.in(data.x), 1, shape.out(data.out)); });
  return with_peers(sums_of<Z>(shape, 1, our, data.x), {gemv_peer<Z>(shape)});
}

template <class Z> row dotc_row(const box& shape) {
  const auto data = arrays_of<Z>();
  const auto our = ours([=](auto policy) {
    argand::transform_reduce_axis(policy, shape.in(data.x), shape.in(data.y), 1, shape.out(data.out),
                                  argand::op::conj_multiplies{});
  });
  return sums_of<Z>(shape, 2, our, products_of(data.x, data.y, conjugate_product<Z>{}));
}

template <class Z> row argmax_row(const box& shape) {
  const Z* x = arrays_of<Z>().x;
  auto* const out = reinterpret_cast<index_t*>(arrays_of<Z>().out);
  const auto segmented = [=](void* scratch, std::size_t& bytes, call how, auto... rows) {
    return cub::DeviceSegmentedReduce::ArgMax(scratch, bytes, thrust::make_transform_iterator(x, squared_modulus<Z>{}),
                                              thrust::make_tabulate_output_iterator(store_index{out}), rows...,
                                              how.stream);
  };
  row made = writing_row({moving<Z>(shape.size(), 0).read, moving<index_t>(0, shape.results()).written},
                         {ours([=](auto policy) { argand::argmax_axis(policy, shape.in(x), 1, shape.out(out)); }),
                          loop_peer(out, shape, loop_argmax<Z>{shape, x}), rows_peer(shape, segmented)},
                         out, shape.results());
  // The peers rank by a rounded norm, so among many results a few ties may go the other way.
  made.relative_error = shape.results() > 1000 ? 0.03 : 0;
  return made;
}

template <class Z> void add_all(family& rows) {
  const auto add = [&](const std::string& op, row (*make)(const box&), const std::vector<shape>& patterns) {
    for (const shape& pattern : patterns) {
      rows.add(op + " " + text_of(pattern), name_of<Z>, {rows.drawn.large},
               [=](index_t n) { return make(box(pattern, n)); });
    }
  };
  add("reduce_axis", sum_row<Z>, {{rest, 2, 1}, {rest, 3, 1}, {rest, 8, 1}, {rest, 21, 1}, {rest, 100, 1}});
  add("reduce_axis", sum_row<Z>, {{rest, 333, 1}, {rest, 1500, 1}, {rest, 70001, 1}, {7, rest, 1}});
  add("reduce_axis", sum_row<Z>, {{1, rest, 3}, {1, rest, 45}, {1, rest, 5000}, {1, 2, rest}, {1, 16, rest}});
  add("reduce_axis", sum_row<Z>, {{rest, 100, 3}, {rest, 9, 11}, {rest, 50, 200}, {5, rest, 129}});
  add("dotc_axis", dotc_row<Z>, {{rest, 64, 1}, {1, 16, rest}});
  add("argmax_axis", argmax_row<Z>, {{rest, 8, 1}, {rest, 37, 1}, {rest, 16384, 1}, {1, 64, rest}});

  // Each of these needs one of the special cases in plan/axis.hpp.
  const auto add_exactly = [&](const std::string& op, row (*make)(const box&), const std::vector<shape>& shapes) {
    for (const shape& extents : shapes) {
      rows.add(op + " " + text_of(extents), name_of<Z>, {product_of(extents)},
               [=](index_t n) { return make(box(extents, n)); });
    }
  };
  add_exactly("reduce_axis", sum_row<Z>, {{167, 161439, 1}, {1, 33333, 45}, {1, 3576, 24}, {6, 1359, 65}});
  add_exactly("reduce_axis", sum_row<Z>, {{58807, 39, 1}, {95919, 34, 1}, {15151, 9, 11}});
  add_exactly("argmax_axis", argmax_row<Z>, {{60000, 1500, 1}, {750000, 2, 1}, {1, 1, 1029203}});

  const auto add_drawn = [&](const std::string& op, row (*make)(const box&), int count, std::size_t rank) {
    for (shape extents : rows.drawn.shapes(count, rank)) {
      extents.resize(3, 1);
      if (make != sum_row<Z> && extents[1] > longest_loop) {
        std::swap(extents[1], *std::min_element(extents.begin(), extents.end()));
      }
      add_exactly(op, make, {extents});
    }
  };
  add_drawn("reduce_axis", sum_row<Z>, 6, 2);
  add_drawn("reduce_axis", sum_row<Z>, 8, 3);
  add_drawn("dotc_axis", dotc_row<Z>, 2, 3);
  add_drawn("argmax_axis", argmax_row<Z>, 4, 3);
}

family registered("axes", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
