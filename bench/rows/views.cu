// Chains of members and expressions. The peer is the index arithmetic that a Thrust user writes, in 32 bits.
// frameworks.py adds peers to them by name.
#include <rows/vector_rows.hpp>

#include <thrust/gather.h>
#include <thrust/tabulate.h>

namespace bench {
namespace {

using argand::view;

template <class Z> struct matrices {
  const Z *x, *y, *z, *w;
  const int* indices;
  unsigned height;
  unsigned width;

  [[nodiscard]] auto of(const Z* first) const { return view(first, height, width); }
  [[nodiscard]] __device__ Z at(const Z* first, unsigned row, unsigned column) const {
    return first[row * width + column];
  }
};

__device__ unsigned rolled(unsigned i, unsigned shift, unsigned n) { return i >= shift ? i - shift : i + n - shift; }

// Each has the view for argand, the `element` for a peer, and how many `arrays` of the output's size it reads.

struct fftshift {
  static constexpr int arrays = 1;
  template <class M> static auto of(const M& m) { return m.of(m.x).fftshift(); }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    return m.at(m.x, rolled(row, m.height / 2, m.height), rolled(column, m.width / 2, m.width));
  }
};

struct roll {
  static constexpr int arrays = 1;
  template <class M> static auto of(const M& m) { return m.of(m.x).roll(1, 7); }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    return m.at(m.x, row, rolled(column, 7, m.width));
  }
};

struct flip {
  static constexpr int arrays = 1;
  template <class M> static auto of(const M& m) { return m.of(m.x).flip(1); }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    return m.at(m.x, row, m.width - 1 - column);
  }
};

struct pad {
  static constexpr int arrays = 1;
  template <class M> static auto of(const M& m) {
    return view(m.x, m.height - 2, m.width - 7).pad(1, 3, 4).pad(0, 1, 1);
  }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    const bool is_inside = row - 1 < m.height - 2 && column - 3 < m.width - 7;
    return is_inside ? m.x[(row - 1) * (m.width - 7) + column - 3] : std::decay_t<decltype(*m.x)>{};
  }
};

/// It touches every sector of an array twice the size.
struct every_second {
  static constexpr int arrays = 2;
  template <class M> static auto of(const M& m) {
    return view(m.x, m.height, 2 * m.width - 1).slice(1, 0, 2 * m.width, 2);
  }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    return m.x[row * (2 * m.width - 1) + 2 * column];
  }
};

struct windowed_product {
  static constexpr int arrays = 2;
  template <class M> static auto of(const M& m) { return m.of(m.x) * conj(m.of(m.y)) * view(m.z, m.width); }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    return m.at(m.x, row, column) * argand::conj(m.at(m.y, row, column)) * m.z[column];
  }
};

struct four_arrays {
  static constexpr int arrays = 4;
  template <class M> static auto of(const M& m) {
    return (m.of(m.x) * conj(m.of(m.y)) + m.of(m.z).flip(0) * m.of(m.w)).fftshift();
  }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    const unsigned i = rolled(row, m.height / 2, m.height);
    const unsigned j = rolled(column, m.width / 2, m.width);
    return m.at(m.x, i, j) * argand::conj(m.at(m.y, i, j)) + m.at(m.z, m.height - 1 - i, j) * m.at(m.w, i, j);
  }
};

struct plus_transpose {
  static constexpr int arrays = 2;
  template <class M> static auto of(const M& m) { return m.of(m.x) + view(m.y, m.width, m.height).permute({1, 0}); }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    return m.at(m.x, row, column) + m.y[column * m.height + row];
  }
};

template <int Axis> struct take {
  static constexpr int arrays = 1;
  template <class M> static auto of(const M& m, std::uint64_t* rejected = nullptr) {
    return m.of(m.x).take(Axis, view(m.indices, Axis == 0 ? m.height : m.width), rejected);
  }
  template <class M> static __device__ auto element(const M& m, unsigned row, unsigned column) {
    return m.at(m.x, Axis == 0 ? m.indices[row] : row, Axis == 0 ? column : m.indices[column]);
  }
};

template <class Work, class Z> struct element_of {
  matrices<Z> m;
  __device__ Z operator()(unsigned i) const { return Work::element(m, i / m.width, i % m.width); }
};

/// Each index below n once, far from its neighbours.
struct scrambled {
  index_t n;
  __device__ int operator()(index_t i) const { return static_cast<int>(i * 2654435761 % n); }
};

template <class Z> matrices<Z> matrices_of(const shape& extents, index_t indices) {
  const auto data = arrays_of<Z>();
  int* const chosen = reinterpret_cast<int*>(data.spare);
  thrust::tabulate(thrust::device, chosen, chosen + indices, scrambled{indices});
  return {
      data.x, data.y, data.z, data.spare, chosen, static_cast<unsigned>(extents[0]), static_cast<unsigned>(extents[1])};
}

template <class Work, class Z> row copying_row(const matrices<Z>& m, const contender& our) {
  Z* const out = arrays_of<Z>().out;
  const index_t n = index_t{m.height} * m.width;
  return writing_row(
      moving<Z>(Work::arrays * n, n),
      {our, thrust_peer([=](auto policy) { thrust::tabulate(policy, out, out + n, element_of<Work, Z>{m}); })}, out, n);
}

template <class Work, class Z> row view_row(const shape& extents) {
  const auto m = matrices_of<Z>(extents, 0);
  Z* const out = arrays_of<Z>().out;
  if constexpr (Work::arrays == 4) {
    check(cudaMemcpy(arrays_of<Z>().spare, m.x + 1, product_of(extents) * sizeof(Z), cudaMemcpyDefault));
  }
  return copying_row<Work>(m,
                           ours([=](auto policy) { argand::copy(policy, Work::of(m), view(out, m.height, m.width)); }));
}

/// A call that waits tests its indices first, and one that does not counts the bad ones.
template <int Axis, class Z> row take_row(const shape& extents) {
  const auto m = matrices_of<Z>(extents, extents[Axis]);
  const auto data = arrays_of<Z>();
  const auto to = view(data.out, extents);
  auto* const rejected = reinterpret_cast<std::uint64_t*>(data.second_spare);
  const row made =
      copying_row<take<Axis>>(m, ours([=](auto policy) { argand::copy(policy, take<Axis>::of(m), to); },
                                      [=](auto policy) { argand::copy(policy, take<Axis>::of(m, rejected), to); }));
  const auto gather =
      thrust_peer([=](auto policy) { thrust::gather(policy, m.indices, m.indices + m.width, m.x, data.out); });
  return with_peers(made, {m.height == 1 ? gather : contender{}});
}

template <class Z> row strided_sum_row(const shape& extents) {
  const auto m = matrices_of<Z>({extents[0], (extents[1] + 1) / 2}, 0);
  const index_t n = index_t{m.height} * m.width;
  const auto terms =
      thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0), element_of<every_second, Z>{m});
  return summing_row<Z>(
      moving<Z>(2 * n, 0),
      {ours_giving<Z>([=](auto policy) { return argand::reduce(policy, every_second::of(m)); },
                      [=](auto policy, Z* to) { argand::reduce_into(policy, every_second::of(m), to); }),
       cub_sum_peer<Z>(terms, n)},
      n);
}

template <class Z> void add_all(family& rows) {
  const index_t width = 4001 + 2 * static_cast<index_t>(rows.drawn.engine() % 4000);
  const shape large = resolved({rest, width}, rows.drawn.large);
  const auto add = [&](const std::string& op, row (*make)(const shape&), const std::vector<shape>& shapes) {
    for (const shape& extents : shapes) {
      rows.add(op + " " + text_of(extents), name_of<Z>, {product_of(extents)},
               [=](index_t /*n*/) { return make(extents); });
    }
  };
  add("fftshift", view_row<fftshift, Z>, {{256, 256}, {8192, 8192}, large});
  add("roll", view_row<roll, Z>, {large});
  add("flip", view_row<flip, Z>, {large});
  add("pad", view_row<pad, Z>, {large});
  add("every_second", view_row<every_second, Z>, {resolved({rest, width}, 1 << 26)});
  add("windowed_product", view_row<windowed_product, Z>, {{256, 256}, large});
  add("four_arrays", view_row<four_arrays, Z>, {large});
  add("plus_transpose", view_row<plus_transpose, Z>, {large});
  add("take_rows", take_row<0, Z>, {large});
  add("take_columns", take_row<1, Z>, {large, {1, 1 << 26}});
  add("sum_every_second", strided_sum_row<Z>, {large});
}

family registered("views", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
