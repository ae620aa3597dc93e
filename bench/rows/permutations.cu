// Drawn permutations of rank 2 to 28, with many extents of 2. frameworks.py adds peers to them by name.
#include <harness/contenders.hpp>

#include <thrust/tabulate.h>

namespace bench {
namespace {

constexpr int highest_rank = 28;

template <class Z> struct permuted {
  const Z* array;
  int rank;
  unsigned extents[highest_rank]; ///< Of the output, the fastest first.
  unsigned strides[highest_rank];

  __device__ Z operator()(unsigned i) const {
    unsigned place = 0;
    for (int axis = 0; axis < rank; ++axis) {
      place += i % extents[axis] * strides[axis];
      i /= extents[axis];
    }
    return array[place];
  }
};

template <class Z> row permutation_row(const shape& extents, const shape& order) {
  const auto data = arrays_of<Z>();
  const index_t n = product_of(extents);
  permuted<Z> element{data.x, 0, {}, {}};
  shape result;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis, ++element.rank) {
    result.insert(result.begin(), extents[*axis]);
    element.extents[element.rank] = static_cast<unsigned>(result.front());
    element.strides[element.rank] = static_cast<unsigned>(product_of({extents.begin() + *axis + 1, extents.end()}));
  }
  const auto our = ours([=](auto policy) {
    argand::copy(policy, argand::view(data.x, extents).permute(order), argand::view(data.out, result));
  });
  // The peer takes milliseconds, so these rows are timed in one way.
  return writing_row(
      moving<Z>(n, n),
      {only_waiting(our), thrust_peer([=](auto policy) { thrust::tabulate(policy, data.out, data.out + n, element); })},
      data.out, n);
}

template <class Z> void add_all(family& rows) {
  constexpr int count = 50;
  auto& engine = rows.drawn.engine;
  for (int i = 0; i < count; ++i) {
    const std::size_t rank = 2 + i * (highest_rank - 1) / count;
    // The arrays hold 2^27 elements, so the highest rank has an extent of 1.
    shape extents(rank, 2);
    extents[engine() % rank] = rank == highest_rank ? 1 : 2;
    while (product_of(extents) < 1 << 26) {
      index_t& extent = extents[engine() % rank];
      extent += 1 + static_cast<index_t>(engine()) % extent / 2;
    }
    shape order(rank);
    std::iota(order.begin(), order.end(), 0);
    while (std::is_sorted(order.begin(), order.end())) {
      std::shuffle(order.begin(), order.end(), engine);
    }
    rows.add("permute " + text_of(extents) + " " + text_of(order), name_of<Z>, {product_of(extents)},
             [=](index_t /*n*/) { return permutation_row<Z>(extents, order); });
  }
}

family registered("permutations", [](family& rows) {
  add_all<cuComplex>(rows);
  add_all<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
