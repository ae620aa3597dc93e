// Rows for broadcasts, transposes and kron. frameworks.py adds peers to them by name.
#include <peers.hpp>
#include <shapes.hpp>

#include <argand/argand.hpp>

#include <thrust/tabulate.h>

namespace bench {
namespace {

using thrust::device;

// The peers index in 32 bits, which is their best.
template <class Z> struct by_vector {
  const Z* matrix;
  const Z* vector;
  unsigned columns;
  bool along_rows;
  __device__ Z operator()(unsigned i) const { return matrix[i] * vector[along_rows ? i % columns : i / columns]; }
};

template <class Z> struct cropped {
  const Z* matrix;
  unsigned columns;
  unsigned pitch;
  __device__ Z operator()(unsigned i) const { return matrix[i / columns * pitch + i % columns]; }
};

/// An element of a row-major array's copy with its three axes in the opposite order.
template <class Z> struct reversed {
  const Z* array;
  unsigned first;
  unsigned middle;
  unsigned last;
  __device__ Z operator()(unsigned i) const {
    return array[(i % first * middle + i / first % middle) * last + i / first / middle];
  }
};

template <class Z> struct kron_entry {
  const Z* a;
  const Z* b;
  unsigned m;
  unsigned p;
  __device__ Z operator()(unsigned i) const {
    const unsigned y = i / (m * p);
    const unsigned x = i % (m * p);
    return a[y / p * m + x / p] * b[y % p * p + x % p];
  }
};

template <class Z, class Entry>
row tabulated_row(double elements_moved, index_t n, std::function<void()> ours, Entry entry) {
  const auto data = arrays_of<Z>();
  return writing_row(elements_moved * sizeof(Z),
                     {{"argand", std::move(ours)},
                      {"Thrust", [=] { thrust::tabulate(device, data.reference, data.reference + n, entry); }}},
                     data.out, data.reference, n);
}

template <class Z, bool ByRow> row multiply_row(index_t height, index_t width) {
  const auto data = arrays_of<Z>();
  const auto vector = row_major(data.y, ByRow ? 1 : height, ByRow ? width : 1);
  const auto ours = [=] {
    argand::transform(device, row_major(data.x, height, width), vector, row_major(data.out, height, width),
                      argand::op::multiplies{});
  };
  return tabulated_row<Z>(static_cast<double>(2 * height * width + (ByRow ? width : height)), height * width, ours,
                          by_vector<Z>{data.x, data.y, static_cast<unsigned>(width), ByRow});
}

template <class Z> row crop_row(index_t height, index_t pitch) {
  const auto data = arrays_of<Z>();
  const index_t width = pitch - 2;
  using extents = cuda::std::dextents<index_t, 2>;
  const cuda::std::mdspan<const Z, extents, cuda::std::layout_stride> block(
      data.x + 1, {extents(height, width), cuda::std::array<index_t, 2>{pitch, 1}});
  return tabulated_row<Z>(
      static_cast<double>(2 * height * width), height * width,
      [=] { argand::copy(device, block, row_major(data.out, height, width)); },
      cropped<Z>{data.x + 1, static_cast<unsigned>(width), static_cast<unsigned>(pitch)});
}

template <class Z> row transpose_row(index_t height, index_t width) {
  const auto data = arrays_of<Z>();
  const cuda::std::mdspan<const Z, cuda::std::dextents<index_t, 2>, cuda::std::layout_left> transposed(data.x, width,
                                                                                                       height);
  const auto geam = [=, h = static_cast<int>(height), w = static_cast<int>(width)] {
    const Z one{1, 0};
    const Z zero{};
    check(for_precision<Z>(cublasCgeam, cublasZgeam)(blas(), CUBLAS_OP_T, CUBLAS_OP_N, h, w, &one, data.x, w, &zero,
                                                     data.reference, h, data.reference, h));
    wait();
  };
  return writing_row(
      bytes_in<Z>(2, height * width),
      {{"argand", [=] { argand::copy(device, transposed, row_major(data.out, width, height)); }}, {"cuBLAS", geam}},
      data.out, data.reference, height * width);
}

template <class Z> row reverse_axes_row(const shape& extents) {
  const auto data = arrays_of<Z>();
  const cuda::std::mdspan<const Z, cuda::std::dextents<index_t, 3>, cuda::std::layout_left> in(data.x, extents[2],
                                                                                               extents[1], extents[0]);
  const auto out = row_major(data.out, extents[2], extents[1], extents[0]);
  const index_t n = product_of(extents);
  return tabulated_row<Z>(
      static_cast<double>(2 * n), n, [=] { argand::copy(device, in, out); },
      reversed<Z>{data.x, static_cast<unsigned>(extents[0]), static_cast<unsigned>(extents[1]),
                  static_cast<unsigned>(extents[2])});
}

template <class Z> void add_broadcasts() {
  auto sizes = large_sizes;
  const auto add = [&](const std::string& op, const std::vector<shape>& patterns, auto make) {
    for (const shape& pattern : patterns) {
      add_rows(op + " " + text_of(pattern), name_of<Z>, sizes,
               [=](index_t n) { return make(resolved(pattern, n)[0], resolved(pattern, n)[1]); });
    }
  };
  add("multiply_by_row", {{rest, 3}, {rest, 1000}, {16, rest}}, multiply_row<Z, true>);
  add("multiply_by_column", {{rest, 3}, {rest, 1000}}, multiply_row<Z, false>);
  add("crop", {{rest, 130}}, crop_row<Z>);
  add("transpose", {{rest, 4096}, {rest, 1001}, {rest, 3}, {3, rest}, {rest, 16}, {16, rest}}, transpose_row<Z>);
  sizes = odd_tensor_sizes;
  add("multiply_by_row", {{rest, 37}}, multiply_row<Z, true>);
  add("crop", {{rest, 13}, {rest, 777}}, crop_row<Z>);
  add("transpose", {{rest, 45}, {45, rest}, {rest, 7777}}, transpose_row<Z>);
  for (const shape& pattern : std::vector<shape>{{3, 70, rest}, {rest, 70, 3}, {40, rest, 30}}) {
    add_rows("reverse_axes " + text_of(pattern), name_of<Z>, sizes,
             [=](index_t n) { return reverse_axes_row<Z>(resolved(pattern, n)); });
  }

  for (const shape& sides : std::vector<shape>{{128, 64}, {4096, 2}, {3, 3001}}) {
    const index_t m = sides[0];
    const index_t p = sides[1];
    add_rows("kron " + text_of({m, m}) + " " + text_of({p, p}), name_of<Z>, {m * m * p * p}, [=](index_t n) {
      const auto data = arrays_of<Z>();
      const auto ours = [=] {
        argand::kron(device, row_major(data.x, m, m), row_major(data.y, p, p), row_major(data.out, m * p, m * p));
      };
      return tabulated_row<Z>(static_cast<double>(n + m * m + p * p), n, ours,
                              kron_entry<Z>{data.x, data.y, static_cast<unsigned>(m), static_cast<unsigned>(p)});
    });
  }
}

template <class Z> void add_drawn_broadcasts(shape_source& source) {
  const auto add = [&](const std::string& op, int count, row (*make)(index_t, index_t)) {
    for (shape extents : source.draw(count, 2)) {
      if (make == crop_row<Z> && extents[1] < 3) {
        std::swap(extents[0], extents[1]);
      }
      add_rows(op + " " + text_of(extents), name_of<Z>, {product_of(extents)},
               [=](index_t /*n*/) { return make(extents[0], extents[1]); });
    }
  };
  add("multiply_by_row", 6, multiply_row<Z, true>);
  add("multiply_by_column", 6, multiply_row<Z, false>);
  add("crop", 6, crop_row<Z>);
  add("transpose", 12, transpose_row<Z>);
  for (const shape& extents : source.draw(8, 3)) {
    add_rows("reverse_axes " + text_of(extents), name_of<Z>, {product_of(extents)},
             [=](index_t /*n*/) { return reverse_axes_row<Z>(extents); });
  }
}

const rows registered([] {
  add_broadcasts<cuComplex>();
  add_broadcasts<cuDoubleComplex>();
  shape_source source;
  add_drawn_broadcasts<cuComplex>(source);
  add_drawn_broadcasts<cuDoubleComplex>(source);
});

} // namespace
} // namespace bench
