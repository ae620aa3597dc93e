// The Kronecker product: a broadcast multiplication, with each axis of the output seen as two.
#pragma once

#include <argand/algorithm/assign.hpp>
#include <argand/view/dtype.hpp>

namespace argand {
namespace detail {

/// The columns of out, a and b. Output index i * b.extent + j holds a[i] * b[j].
template <int Out, int A, int B>
layout<Out + A + B> kron_layout(const layout<Out>& out, const layout<A>& a, const layout<B>& b) {
  layout<Out + A + B> all;
  const auto set = [](offsets<Out + A + B>& to, int first, const auto& from) {
    std::copy(std::begin(from.of), std::end(from.of), to.of + first);
  };
  const auto append = [&](const auto& factor, int first, const offsets<Out>& in_output) {
    if (factor.extent != 1 && !all.is_empty()) {
      all.append({factor.extent, in_output.template widened<Out + A + B>()});
      set(all.items[all.rank - 1].strides, first, factor.strides);
    }
  };
  bool matches = a.rank == out.rank && b.rank == out.rank;
  for (int axis = 0; matches && axis < out.rank; ++axis) {
    const auto [extent, strides] = out.items[axis];
    matches = extent == checked_product(a.items[axis].extent, b.items[axis].extent);
    append(a.items[axis], Out, strides.times(matches && a.items[axis].extent > 1 ? b.items[axis].extent : 0));
    append(b.items[axis], Out + A, strides);
  }
  if (!matches) {
    refuse("the shape ", out.shape(), " is not that of the Kronecker product of ", a.shape(), " and ", b.shape());
  }
  set(all.start, 0, out.start);
  set(all.start, Out, a.start);
  set(all.start, Out + A, b.start);
  return all;
}

template <bool OneKernel, class Backend, class A, class B, class Out>
void kron_of(Backend& backend, const A& a, const B& b, const Out& out) {
  static_assert(row_of<element_of<Out>>() == row_of<common_t<element_of<A>, element_of<B>>>(),
                "argand: the output of kron must have the promoted type of the operands");
  detail::require_writable(out);
  const auto product = applied(op::multiplies{}, a.tree, b.tree);
  backend.template map<OneKernel>(domain_of(kron_layout(out.shape, a.shape, b.shape), 0),
                                  after_columns<columns_v<Out>, remove_cv_t<decltype(product)>>{{}, product}, out.tree);
}

template <class T> auto shaped_tensor(T* first, const layout<1>& shape) {
  return shaped<decltype(tree_of(first)), layout<1>, origin_v<T*>>{tree_of(first), shape};
}

struct kron_algorithm {
  ARGAND_USAGE("kron(policy, a, b, out), on views or on tensor_refs")

  template <class Backend, class A, class B, class Out, if_shaped<A, B, Out> = 0>
  void operator()(Backend& backend, const A& a, const B& b, const Out& out) const {
    kron_of<false>(backend, as_shaped(a), as_shaped(b), as_shaped(out));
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
    const auto of_a = row_major<1>(a.shape);
    const auto of_b = row_major<1>(b.shape);
    const auto of_out = row_major<1>(out.shape);
    argand::visit(a.type, [&](auto a_tag) {
      argand::visit(b.type, [&](auto b_tag) {
        using A = const typename decltype(a_tag)::type;
        using B = const typename decltype(b_tag)::type;
        using Out = common_t<A, B>;
        kron_of<true>(backend, shaped_tensor(static_cast<A*>(a.data), of_a),
                      shaped_tensor(static_cast<B*>(b.data), of_b),
                      shaped_tensor(static_cast<Out*>(out.writable_data), of_out));
      });
    });
  }
};

} // namespace detail

/// kron(policy, a, b, out) on views or tensor_refs of equal rank. `out` has the promoted type, and each of its
/// extents is the product of the operands'.
inline constexpr detail::algorithm<detail::kron_algorithm> kron{};

} // namespace argand
