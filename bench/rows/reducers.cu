// Statistics in one pass, and sums over sets of axes. frameworks.py adds peers to them by name.
#include <rows/axis_set_peer.hpp>
#include <rows/vector_rows.hpp>

namespace bench {
namespace {

namespace reducer = argand::reducer;
using argand::view;
using cuda::std::get;

constexpr double peer_ulps = 1024; ///< The peers round as they go.

/// What the peers sum where there are several sums.
template <class Z> struct sums {
  Z complex;
  real_of<Z> first;
  real_of<Z> second;

  __host__ __device__ sums operator+(const sums& other) const {
    return {complex + other.complex, first + other.first, second + other.second};
  }
};

template <class Z> struct cross_and_norms {
  __host__ __device__ sums<Z> operator()(Z a, Z b) const {
    return {conjugate_product<Z>{}(b, a), argand::norm(a), argand::norm(b)};
  }
};

template <class T> struct store_as_it_is {
  T* out;
  __device__ void operator()(index_t i, T sum) const { out[i] = sum; }
};

template <class Z, class Reducer = reducer::sum> row sum_row(const axis_set& set) {
  const auto data = arrays_of<Z>();
  const auto our = ours([=](auto policy) {
    argand::reduce_axis(policy, view(data.x, set.extents), set.axes, view(data.out, set.result), Reducer{});
  });
  return with_peers(writing_row(moving<Z>(set.size(), set.kept.size), {our}, data.out, set.kept.size, peer_ulps),
                    axis_set_peers<Z>(set, data.x, store_as_it_is<Z>{data.out}));
}

template <class Z> row marginal_row(const axis_set& set) {
  using R = real_of<Z>;
  const Z* x = arrays_of<Z>().x;
  R* const out = &arrays_of<Z>().out->x;
  const auto our = ours(
      [=](auto policy) { argand::reduce_axis(policy, norm(view(x, set.extents)), set.axes, view(out, set.result)); });
  return with_peers(
      writing_row(moving<Z>(set.size(), 0), {our}, out, set.kept.size, peer_ulps),
      axis_set_peers<R>(set, thrust::make_transform_iterator(x, squared_modulus<Z>{}), store_as_it_is<R>{out}));
}

template <class Z> struct coherence {
  real_of<Z>* out;

  __host__ __device__ real_of<Z> operator()(const cuda::std::tuple<Z, real_of<Z>, real_of<Z>>& all) const {
    return argand::abs(get<0>(all)) / std::sqrt(get<1>(all) * get<2>(all));
  }
  __device__ void operator()(index_t i, const sums<Z>& all) const {
    out[i] = (*this)({all.complex, all.first, all.second});
  }
};

template <class Z> row coherence_row(const axis_set& set) {
  const auto data = arrays_of<Z>();
  const coherence<Z> last{&data.out->x};
  const auto our = ours([=](auto policy) {
    const auto a = view(data.x, set.extents);
    const auto b = view(data.y, set.extents);
    argand::reduce_axis(policy, argand::zip(a * conj(b), norm(a), norm(b)), set.axes, view(last.out, set.result),
                        reducer::sum{}.then(last));
  });
  return with_peers(
      writing_row(moving<Z>(2 * set.size(), set.kept.size / 2), {our}, last.out, set.kept.size, peer_ulps),
      axis_set_peers<sums<Z>>(set, products_of(data.x, data.y, cross_and_norms<Z>{}), last));
}

/// The peers take the variance from the sum of squares, which is fastest, and wrong if the mean is large.
template <class Z> struct plain_moments {
  Z* means;
  real_of<Z>* variances;
  real_of<Z> count;

  __host__ __device__ sums<Z> operator()(Z z) const { return {z, argand::norm(z), 0}; }
  __device__ void operator()(index_t i, const sums<Z>& all) const {
    means[i] = all.complex / count;
    variances[i] = all.first / count - argand::norm(all.complex / count);
  }
};

template <class Z> row moments_row(const axis_set& set) {
  const auto data = arrays_of<Z>();
  const index_t results = set.kept.size;
  const plain_moments<Z> plain{data.out, &data.out[results].x, static_cast<real_of<Z>>(set.reduced.size)};
  const auto our = ours([=](auto policy) {
    argand::reduce_axis(policy, view(data.x, set.extents), set.axes[0],
                        argand::zip(view(plain.means, set.result), view(plain.variances, set.result)),
                        reducer::each{reducer::mean{}, reducer::variance{}});
  });
  return with_peers(writing_row(moving<Z>(set.size(), 3 * results / 2), {our}, &data.out->x, 3 * results, peer_ulps),
                    axis_set_peers<sums<Z>>(set, thrust::make_transform_iterator(data.x, plain), plain));
}

template <class Z> row three_sums_row(index_t n) {
  using R = real_of<Z>;
  const auto data = arrays_of<Z>();
  const auto terms = [=] {
    const auto a = view(data.x, n);
    const auto b = view(data.y, n);
    return argand::zip(a * conj(b), norm(a), norm(b));
  };
  const auto our = ours(
      [=](auto policy) {
        const auto [cross, first, second] = argand::reduce(policy, terms());
        *result_of<sums<Z>>({nullptr, true}) = {cross, first, second};
      },
      [=](auto policy) {
        auto* const to = result_of<sums<Z>>({nullptr, false});
        argand::reduce_into(policy, terms(), thrust::make_zip_iterator(&to->complex, &to->first, &to->second));
      });
  return writing_row<R>(moving<Z>(2 * n, 0),
                        {our, cub_sum_peer<sums<Z>>(products_of(data.x, data.y, cross_and_norms<Z>{}), n)}, nullptr, 4,
                        peer_ulps);
}

/// All are reals, so that they can be compared.
template <class Z> struct with_peak {
  Z overlap;
  real_of<Z> energy;
  real_of<Z> peak;
  real_of<Z> largest;

  __host__ __device__ with_peak operator+(const with_peak& other) const {
    const with_peak& leader = other.largest > largest ? other : *this;
    return {overlap + other.overlap, energy + other.energy, leader.peak, leader.largest};
  }
};

template <class Z> struct peak_terms {
  const Z* x;
  const Z* y;
  __host__ __device__ with_peak<Z> operator()(unsigned i) const {
    return {conjugate_product<Z>{}(x[i], y[i]), argand::norm(x[i]), static_cast<real_of<Z>>(i), argand::norm(x[i])};
  }
  __host__ __device__ with_peak<Z> operator()(const cuda::std::tuple<Z, real_of<Z>, index_t>& all) const {
    return {get<0>(all), get<1>(all), static_cast<real_of<Z>>(get<2>(all)), 0};
  }
};

template <class Z> row peak_row(index_t n) {
  const peak_terms<Z> terms{arrays_of<Z>().x, arrays_of<Z>().y};
  const auto our = ours([=](auto policy) {
    const auto a = view(terms.x, n);
    argand::reduce_into(policy, argand::zip(conj(a) * view(terms.y, n), norm(a), a),
                        reinterpret_cast<with_peak<Z>*>(arrays_of<Z>().out),
                        reducer::each{reducer::sum{}, reducer::sum{}, reducer::argmax{}}.then(terms));
  });
  const auto by_cub = peer(versioned("CUB"), [=](call how) {
    check(cub_sum(thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0), terms), n,
                  reinterpret_cast<with_peak<Z>*>(arrays_of<Z>().out), how));
  });
  return writing_row(moving<Z>(2 * n, 0), {our, by_cub}, &arrays_of<Z>().out->x, 4, peer_ulps);
}

/// Of 2^26 amplitudes, with neighbouring bits joined.
axis_set keeping_bits(const shape& bits) {
  shape extents;
  shape flags;
  for (index_t bit = 25; bit >= 0; --bit) {
    const index_t flag = 1 - std::count(bits.begin(), bits.end(), bit);
    if (flags.empty() || flags.back() != flag) {
      extents.push_back(1);
      flags.push_back(flag);
    }
    extents.back() *= 2;
  }
  return {extents, flags};
}

template <class Z>
void add_sets(family& rows, const std::string& op, row (*make)(const axis_set&), const std::vector<axis_set>& sets) {
  for (const axis_set& set : sets) {
    rows.add(op + " " + set.text(), name_of<Z>, {set.size()}, [=](index_t /*n*/) { return make(set); });
  }
}

template <class Z> void add_statistics(family& rows) {
  const index_t large = rows.drawn.large;
  const shape blocks{0, 1, 0, 1};
  const std::vector<axis_set> looks{{{1024, 8, 2048, 4}, blocks},
                                    {{2048, 4, 2048, 4}, blocks},
                                    {resolved({rest, 8, 2501, 4}, large), blocks},
                                    {{64, 8, 128, 4}, blocks}};
  add_sets<Z>(rows, "block_sums", sum_row<Z>, looks);
  add_sets<Z>(rows, "coherence", coherence_row<Z>, looks);
  for (const shape& extents : {shape{65536, 1024}, {8192, 8192}, resolved({rest, 3001}, large)}) {
    add_sets<Z>(rows, "mean_variance", moments_row<Z>, {{extents, {0, 1}}, {extents, {1, 0}}});
  }
  const shape long_axes = resolved({rest, 1000}, large);
  add_sets<Z>(rows, "exact_sums", sum_row<Z, reducer::exact_sum>,
              {{long_axes, {0, 1}},
               {long_axes, {1, 0}},
               {{long_axes[1], long_axes[0]}, {0, 1}},
               {{long_axes[1], long_axes[0]}, {1, 0}}});
  shape bits(26);
  std::iota(bits.begin(), bits.end(), 0);
  shape scattered = bits;
  std::shuffle(scattered.begin(), scattered.end(), rows.drawn.engine);
  for (const int kept : {3, 10}) {
    add_sets<Z>(rows, "marginal", marginal_row<Z>,
                {keeping_bits({bits.begin(), bits.begin() + kept}), keeping_bits({bits.end() - kept, bits.end()}),
                 keeping_bits({scattered.begin(), scattered.begin() + kept})});
  }
  rows.add("three sums", name_of<Z>, rows.drawn.three_sizes(), three_sums_row<Z>);
  rows.add("norm with overlap and argmax", name_of<Z>, {1 << 26, large}, peak_row<Z>);
}

/// Every second shape has extents of like size.
template <class Z> void add_drawn(family& rows) {
  auto& engine = rows.drawn.engine;
  for (int i = 0; i < 50; ++i) {
    const std::size_t rank = 3 + i / 2 % 4;
    shape extents = i % 2 == 0 ? shape(rank, 2) : rows.drawn.shape_of(static_cast<double>(rows.drawn.large), rank);
    while (product_of(extents) < 1 << 26) {
      index_t& extent = extents[engine() % rank];
      extent += 1 + static_cast<index_t>(engine()) % extent / 2;
    }
    shape flags(rank);
    while (std::count(flags.begin(), flags.end(), flags[0]) == static_cast<index_t>(rank)) {
      std::generate(flags.begin(), flags.end(), [&] { return engine() % 2; });
    }
    const axis_set set(extents, flags);
    rows.add("sum_over " + set.text(), name_of<Z>, {set.size()}, [=](index_t /*n*/) {
      row made = sum_row<Z>(set);
      made.contenders.front().can_queue = false; // The peers take milliseconds, so these rows are timed in one way.
      return made;
    });
  }
}

family statistics("reducers", [](family& rows) {
  add_statistics<cuComplex>(rows);
  add_statistics<cuDoubleComplex>(rows);
});

family drawn("axis_sets", [](family& rows) {
  add_drawn<cuComplex>(rows);
  add_drawn<cuDoubleComplex>(rows);
});

} // namespace
} // namespace bench
