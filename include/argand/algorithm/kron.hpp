// The Kronecker product: a broadcast multiplication, with each axis of the output seen as two.
#pragma once

#include <argand/algorithm/broadcast.hpp>
#include <argand/tensor/dtype.hpp>

namespace argand {
namespace detail {

/// The dimensions for the operands out, a and b. Output index i * b.extent + j holds a[i] * b[j].
template <int Rank> auto kron_dimensions(const layout<Rank>& out, const layout<Rank>& a, const layout<Rank>& b) {
  layout<2 * Rank> split_out;
  layout<2 * Rank> split_a;
  layout<2 * Rank> split_b;
  bool matches = a.rank == out.rank && b.rank == out.rank;
  for (int axis = 0; matches && axis < out.rank; ++axis) {
    matches = out.extent(axis) == checked_product(a.extent(axis), b.extent(axis));
    split_out.append(a.extent(axis), a.extent(axis) > 1 ? out.stride(axis) * b.extent(axis) : 0);
    split_out.append(b.extent(axis), out.stride(axis));
    split_a.append(a.extent(axis), a.stride(axis));
    split_a.append(b.extent(axis), 0);
    split_b.append(a.extent(axis), 0);
    split_b.append(b.extent(axis), b.stride(axis));
  }
  if (!matches) {
    refuse("the shape ", out.shape(), " is not that of the Kronecker product of ", a.shape(), " and ", b.shape());
  }
  return dimensions_of(split_out, split_a, split_b);
}

template <class Backend, class Out, class A, class B, int Rank>
void kron_views(Backend& backend, const view<Out, Rank>& out, const view<A, Rank>& a, const view<B, Rank>& b) {
  static_assert(rank_of<Out>() == rank_of<common_t<A, B>>(),
                "argand: the output of kron must have the promoted type of the operands");
  const auto shape = kron_dimensions(out, a, b);
  if (!out.is_empty()) {
    require_distinct_elements(out);
    require_apart(out, a, b);
    backend.map_strided(shape.ordered_by(0), mapped(op::multiplies{}, a.template source<1>(), b.template source<2>()),
                        out.sink());
  }
}

inline constexpr int most_tensor_rank = 32;

inline layout<most_tensor_rank> row_major(const std::vector<std::int64_t>& shape) {
  if (shape.size() > most_tensor_rank) {
    refuse("a tensor_ref of rank ", shape.size(), " is past the limit of ", most_tensor_rank);
  }
  layout<most_tensor_rank> result;
  std::for_each(shape.begin(), shape.end(), [&](index_t extent) { result.append(extent, 0); });
  index_t stride = result.checked_span();
  for (int axis = result.rank - 1; axis >= 0; --axis) {
    result.strides.data()[axis] = stride;
    stride *= result.extent(axis);
  }
  return result;
}

struct kron_algorithm {
  ARGAND_USAGE("kron(policy, a, b, out), on mdspans or on tensor_refs")

  template <class Backend, class A, class B, class Output, if_mdspans<A, B, Output> = 0>
  auto operator()(Backend& backend, A a, B b, Output out) const {
    ARGAND_REQUIRE(A::rank() == Output::rank() && B::rank() == Output::rank(), "kron takes operands of equal rank")
    {
      kron_views(backend, view_of(out), view_of(a), view_of(b));
    }
  }

  template <class Backend>
  void operator()(Backend& backend, const tensor_ref& a, const tensor_ref& b, const tensor_ref& out) const {
    if (position_of(out.type) != position_of(promote(a.type, b.type))) {
      refuse("the output of kron has dtype ", position_of(out.type), ", and dtypes ", position_of(a.type), " and ",
             position_of(b.type), " promote to ", position_of(promote(a.type, b.type)));
    }
    if (out.writable_data != out.data) {
      refuse("the output of kron was made from a pointer to const");
    }
    const auto of_a = row_major(a.shape);
    const auto of_b = row_major(b.shape);
    const auto of_out = row_major(out.shape);
    argand::visit(a.type, [&](auto a_tag) {
      argand::visit(b.type, [&](auto b_tag) {
        using A = const typename decltype(a_tag)::type;
        using B = const typename decltype(b_tag)::type;
        using Out = common_t<A, B>;
        kron_views(backend, view<Out, most_tensor_rank>{of_out, static_cast<Out*>(out.writable_data)},
                   view<A, most_tensor_rank>{of_a, static_cast<A*>(a.data)},
                   view<B, most_tensor_rank>{of_b, static_cast<B*>(b.data)});
      });
    });
  }
};

} // namespace detail

/// kron(policy, a, b, out) on mdspans or tensor_refs of equal rank. `out` has the promoted type, and each of its
/// extents is the product of the operands'.
inline constexpr detail::algorithm<detail::kron_algorithm> kron{};

} // namespace argand
