// Rows for the reductions along the middle axis of outer x length x inner. frameworks.py adds peers to them by name.
#include <newest_cub.hpp>
#include <peers.hpp>
#include <shapes.hpp>

#include <argand/argand.hpp>

#include <thrust/fill.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/reduce.h>
#include <thrust/tabulate.h>

namespace bench {
namespace {

using thrust::device;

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

  /// Element j of a result's axis.
  [[nodiscard]] __host__ __device__ index_t at(index_t result, index_t j) const {
    return (result / inner * length + j) * inner + result % inner;
  }
};

/// A thread for each result, in double. It is a peer where the axis is short. With Kahan's compensation it is a
/// reference, whose error does not grow with the axis.
template <class Z, bool Compensated = false> struct loop_sum {
  box shape;
  const Z* x;
  const Z* y;
  __device__ Z operator()(index_t result) const {
    cuDoubleComplex sum{};
    cuDoubleComplex excess{};
    for (index_t j = 0, i = shape.at(result, 0); j < shape.length; ++j, i += shape.inner) {
      const cuDoubleComplex term =
          argand::complex_cast<cuDoubleComplex>(y == nullptr ? x[i] : conjugate_product<Z>{}(x[i], y[i])) - excess;
      const cuDoubleComplex next = sum + term;
      if constexpr (Compensated) {
        excess = (next - sum) - term;
      }
      sum = next;
    }
    return argand::complex_cast<Z>(sum);
  }
};

template <class Z> struct loop_argmax {
  box shape;
  const Z* x;
  __device__ index_t operator()(index_t result) const {
    real_of<Z> largest = -1;
    index_t found = 0;
    for (index_t j = 0, i = shape.at(result, 0); j < shape.length; ++j, i += shape.inner) {
      const auto norm = squared_modulus<Z>{}(x[i]);
      found = norm > largest ? j : found;
      largest = max(largest, norm);
    }
    return found;
  }
};

template <class Z> struct norm_found {
  box shape;
  const Z* x;
  const index_t* found;
  __device__ real_of<Z> operator()(index_t result) const {
    return squared_modulus<Z>{}(x[shape.at(result, found[result])]);
  }
};

template <class T, class Loop> contender loop_peer(T* out, const box& shape, Loop loop) {
  return {"Thrust", [=] { thrust::tabulate(device, out, out + shape.results(), loop); }};
}

template <class Z> const Z* ones() {
  static const Z* const memory = [] {
    Z* allocated = nullptr;
    check(cudaMalloc(&allocated, most_elements * sizeof(Z)));
    thrust::fill_n(device, allocated, most_elements, Z{1, 0});
    return allocated;
  }();
  return memory;
}

template <class Z> contender gemv_peer(const box& shape, const Z* x, Z* out) {
  return {"cuBLAS", [=, vector = ones<Z>()] {
            const Z one{1, 0};
            const Z zero{};
            const auto length = static_cast<int>(shape.length);
            const auto outer = static_cast<int>(shape.outer);
            const auto inner = static_cast<int>(shape.inner);
            const auto gemv = for_precision<Z>(cublasCgemv, cublasZgemv);
            if (inner == 1) {
              check(gemv(blas(), CUBLAS_OP_T, length, outer, &one, x, length, vector, 1, &zero, out, 1));
            } else if (outer == 1) {
              check(gemv(blas(), CUBLAS_OP_N, inner, length, &one, x, inner, vector, 1, &zero, out, 1));
            } else {
              check(for_precision<Z>(cublasCgemvStridedBatched, cublasZgemvStridedBatched)(
                  blas(), CUBLAS_OP_N, inner, length, &one, x, inner, shape.length * inner, vector, 1, 0, &zero, out, 1,
                  inner, outer));
            }
            wait();
          }};
}

constexpr index_t longest_loop = 20000;

template <class Z> row sum_row(const box& shape) {
  const auto data = arrays_of<Z>();
  std::vector<contender> contenders{
      {"argand", [=] { argand::reduce_axis(device, shape.in(data.x), 1, shape.out(data.out)); }},
      gemv_peer(shape, data.x, data.reference)};
  if (shape.length <= 16) {
    contenders.push_back(loop_peer(data.reference, shape, loop_sum<Z>{shape, data.x, nullptr}));
  }
  const auto cub = [=] {
    return newest_cub_sum_rows(peer_scratch(), peer_scratch_bytes, data.x, data.reference, shape.outer,
                               static_cast<int>(shape.length));
  };
  if (shape.inner == 1 && shape.length <= longest_loop && cub() != cudaErrorNotSupported) {
    contenders.push_back({"CUB fixed-size", [=] {
                            check(cub());
                            wait();
                          }});
  }
  const double peer_error = 4 * std::sqrt(static_cast<double>(shape.length));
  return writing_row(bytes_in<Z>(1, shape.size() + shape.results()), contenders, data.out, data.reference,
                     shape.results(), peer_error);
}

template <class Z> row dotc_row(const box& shape) {
  const auto data = arrays_of<Z>();
  const auto ours = [=] {
    argand::transform_reduce_axis(device, shape.in(data.x), shape.in(data.y), 1, shape.out(data.out),
                                  argand::op::conj_multiplies{});
  };
  const loop_sum<Z> loop{shape, data.x, data.y};
  row checked =
      writing_row(bytes_in<Z>(1, 2 * shape.size() + shape.results()),
                  {{"argand", ours}, loop_peer(data.reference, shape, loop_sum<Z, true>{shape, data.x, data.y})},
                  data.out, data.reference, shape.results(), 16);
  checked.contenders.back() = loop_peer(data.reference, shape, loop); // Only the plain loop is timed.
  return checked;
}

template <class Z> row argmax_row(const box& shape) {
  using R = real_of<Z>;
  const auto data = arrays_of<Z>();
  auto* const found = reinterpret_cast<index_t*>(data.out);
  auto* const expected = reinterpret_cast<index_t*>(data.reference);
  const contender ours{"argand", [=] { argand::argmax_axis(device, shape.in(data.x), 1, shape.out(found)); }};
  const contender theirs = loop_peer(expected, shape, loop_argmax<Z>{shape, data.x});
  // The loop ranks by a rounded norm, so the check is on the size of what was found.
  return {bytes_in<Z>(1, shape.size()) + bytes_in<index_t>(1, shape.results()), {ours, theirs}, [=] {
            arena memory;
            const auto norms_at = [&](const contender& finder, const index_t* indices) {
              R* const norms = memory.take<R>(shape.results());
              finder.run();
              loop_peer(norms, shape, norm_found<Z>{shape, data.x, indices}).run();
              return norms;
            };
            return agree(norms_at(ours, found), norms_at(theirs, expected), shape.results(), 2);
          }};
}

template <class Z> void add_axes() {
  auto sizes = large_sizes;
  const auto add = [&](const std::string& op, const std::vector<shape>& patterns, row (*make)(const box&)) {
    for (const shape& pattern : patterns) {
      add_rows(op + " " + text_of(pattern), name_of<Z>, sizes, [=](index_t n) { return make(box(pattern, n)); });
    }
  };
  add("reduce_axis",
      {{rest, 2, 1},
       {rest, 3, 1},
       {rest, 8, 1},
       {rest, 21, 1},
       {rest, 64, 1},
       {rest, 100, 1},
       {rest, 1500, 1},
       {rest, 1 << 24, 1},
       {1, rest, 3},
       {1, rest, 64},
       {1, rest, 5000},
       {1, 2, rest},
       {1, 16, rest},
       {rest, 100, 3},
       {rest, 50, 200}},
      sum_row<Z>);
  add("dotc_axis", {{rest, 64, 1}, {1, 16, rest}}, dotc_row<Z>);
  add("argmax_axis", {{rest, 8, 1}, {rest, 16384, 1}, {1, 64, rest}}, argmax_row<Z>);

  sizes = odd_tensor_sizes;
  add("reduce_axis",
      {{rest, 5, 1}, {rest, 37, 1}, {rest, 333, 1}, {7, rest, 1}, {1, rest, 45}, {rest, 9, 11}, {5, rest, 129}},
      sum_row<Z>);
  add("argmax_axis", {{rest, 37, 1}, {rest, 9, 11}}, argmax_row<Z>);
}

template <class Z> void add_drawn_axes(shape_source& source) {
  const auto add = [&](const std::string& op, int count, std::size_t rank, row (*make)(const box&)) {
    for (shape extents : source.draw(count, rank)) {
      extents.resize(3, 1);
      if (make != sum_row<Z> && extents[1] > longest_loop) {
        std::swap(extents[0], extents[1]);
      }
      add_rows(op + " " + text_of(extents), name_of<Z>, {product_of(extents)},
               [=](index_t n) { return make(box(extents, n)); });
    }
  };
  add("reduce_axis", 12, 2, sum_row<Z>);
  add("reduce_axis", 16, 3, sum_row<Z>);
  add("dotc_axis", 6, 3, dotc_row<Z>);
  add("argmax_axis", 6, 3, argmax_row<Z>);
}

const rows registered([] {
  add_axes<cuComplex>();
  add_axes<cuDoubleComplex>();
  shape_source source;
  add_drawn_axes<cuComplex>(source);
  add_drawn_axes<cuDoubleComplex>(source);
});

} // namespace
} // namespace bench
