// Broadcasts, crops, transposes and kron. frameworks.py adds peers to them by name.
#include <harness/contenders.hpp>

#include <thrust/tabulate.h>

namespace bench {
namespace {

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

template <class Z, class Entry> row tabulated_row(index_t read, index_t n, const contender& our, Entry entry) {
  Z* const out = arrays_of<Z>().out;
  return writing_row(moving<Z>(read, n),
                     {our, thrust_peer([=](auto policy) { thrust::tabulate(policy, out, out + n, entry); })}, out, n);
}

template <class Z, bool ByRow> row multiply_row(const shape& extents) {
  const auto data = arrays_of<Z>();
  const index_t height = extents[0];
  const index_t width = extents[1];
  const auto our = ours([=](auto policy) {
    argand::transform(policy, row_major(data.x, height, width),
                      row_major(data.y, ByRow ? 1 : height, ByRow ? width : 1), row_major(data.out, height, width),
                      argand::op::multiplies{});
  });
  const auto dgmm = blas_peer([=, h = static_cast<int>(height), w = static_cast<int>(width)](cublasHandle_t handle) {
    return for_precision<Z>(cublasCdgmm, cublasZdgmm)(handle, ByRow ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT, w, h,
                                                      data.x, w, data.y, 1, data.out, w);
  });
  return with_peers(tabulated_row<Z>(height * width + (ByRow ? width : height), height * width, our,
                                     by_vector<Z>{data.x, data.y, static_cast<unsigned>(width), ByRow}),
                    {dgmm});
}

/// All but the first and the last column. Those share sectors with the rest, in c64.
template <class Z> row crop_row(const shape& extents) {
  const auto data = arrays_of<Z>();
  const index_t height = extents[0];
  const index_t pitch = extents[1];
  const index_t width = pitch - 2;
  using sides = cuda::std::dextents<index_t, 2>;
  const cuda::std::mdspan<const Z, sides, cuda::std::layout_stride> block(
      data.x + 1, {sides(height, width), cuda::std::array<index_t, 2>{pitch, 1}});
  const auto copy_2d = peer("cudaMemcpy2D", [=](call how) {
    check(cudaMemcpy2DAsync(data.out, width * sizeof(Z), data.x + 1, pitch * sizeof(Z), width * sizeof(Z), height,
                            cudaMemcpyDeviceToDevice, how.stream));
  });
  return with_peers(
      tabulated_row<Z>(height * (is_single<Z> ? pitch : width), height * width,
                       ours([=](auto policy) { argand::copy(policy, block, row_major(data.out, height, width)); }),
                       cropped<Z>{data.x + 1, static_cast<unsigned>(width), static_cast<unsigned>(pitch)}),
      {in_toolkit_build(copy_2d)});
}

template <class Z> row transpose_row(const shape& extents) {
  const auto data = arrays_of<Z>();
  const auto height = static_cast<int>(extents[0]);
  const auto width = static_cast<int>(extents[1]);
  const cuda::std::mdspan<const Z, cuda::std::dextents<index_t, 2>, cuda::std::layout_left> in(data.x, width, height);
  const auto geam = blas_peer([=](cublasHandle_t handle) {
    const Z one{1, 0};
    const Z zero{};
    return for_precision<Z>(cublasCgeam, cublasZgeam)(handle, CUBLAS_OP_T, CUBLAS_OP_N, height, width, &one, data.x,
                                                      width, &zero, data.out, height, data.out, height);
  });
  const index_t n = product_of(extents);
  return with_peers(
      tabulated_row<Z>(n, n, ours([=](auto policy) { argand::copy(policy, in, row_major(data.out, width, height)); }),
                       reversed<Z>{data.x, static_cast<unsigned>(height), 1, static_cast<unsigned>(width)}),
      {geam});
}

template <class Z> row reverse_axes_row(const shape& extents) {
  const auto data = arrays_of<Z>();
  const cuda::std::mdspan<const Z, cuda::std::dextents<index_t, 3>, cuda::std::layout_left> in(data.x, extents[2],
                                                                                               extents[1], extents[0]);
  const auto out = row_major(data.out, extents[2], extents[1], extents[0]);
  const index_t n = product_of(extents);
  return tabulated_row<Z>(n, n, ours([=](auto policy) { argand::copy(policy, in, out); }),
                          reversed<Z>{data.x, static_cast<unsigned>(extents[0]), static_cast<unsigned>(extents[1]),
                                      static_cast<unsigned>(extents[2])});
}

template <class Z> row kron_row(index_t m, index_t p) {
  const auto data = arrays_of<Z>();
  const auto our = ours([=](auto policy) {
    argand::kron(policy, row_major(data.x, m, m), row_major(data.y, p, p), row_major(data.out, m * p, m * p));
  });
  return tabulated_row<Z>(m * m + p * p, m * m * p * p, our,
                          kron_entry<Z>{data.x, data.y, static_cast<unsigned>(m), static_cast<unsigned>(p)});
}

template <class Z> void add_all(family& rows) {
  const auto add = [&](const std::string& op, row (*make)(const shape&), const std::vector<shape>& patterns,
                       int drawn) {
    for (const shape& pattern : patterns) {
      rows.add(op + " " + text_of(pattern), name_of<Z>, {rows.drawn.large},
               [=](index_t n) { return make(resolved(pattern, n)); });
    }
    for (shape extents : rows.drawn.shapes(drawn, patterns.front().size())) {
      if (make == crop_row<Z> && extents[1] < 3) {
        std::swap(extents[0], extents[1]);
      }
      rows.add(op + " " + text_of(extents), name_of<Z>, {product_of(extents)},
               [=](index_t /*n*/) { return make(extents); });
    }
  };
  add("multiply_by_row", multiply_row<Z, true>, {{rest, 3}, {rest, 1000}, {16, rest}}, 2);
  add("multiply_by_column", multiply_row<Z, false>, {{rest, 3}, {rest, 1000}}, 2);
  add("crop", crop_row<Z>, {{rest, 13}, {rest, 777}}, 2);
  add("transpose", transpose_row<Z>, {{rest, 4096}, {rest, 1001}, {rest, 3}, {3, rest}, {rest, 45}, {16, rest}}, 6);
  add("reverse_axes", reverse_axes_row<Z>, {{3, 70, rest}, {rest, 70, 3}, {40, rest, 30}}, 4);
  // Each of these needs one of the special cases in plan/walk.hpp.
  for (const shape& sides : std::vector<shape>{{1428, 700}, {5, 400000}, {185, 700}}) {
    rows.add("transpose " + text_of(sides), name_of<Z>, {product_of(sides)},
             [=](index_t /*n*/) { return transpose_row<Z>(sides); });
  }
  for (const shape& sides : std::vector<shape>{{128, 64}, {4096, 2}, {3, 3001}}) {
    const index_t m = sides[0];
    const index_t p = sides[1];
    rows.add("kron " + text_of({m, m}) + " " + text_of({p, p}), name_of<Z>, {m * m * p * p},
             [=](index_t /*n*/) { return kron_row<Z>(m, p); });
  }
}

family registered("broadcasts", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
