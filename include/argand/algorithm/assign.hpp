// From operands to the domain that a back end goes through.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/plan/columns.hpp>

namespace argand::detail {

/// The tree with each leaf moved to the start of its column.
template <class Tree, int Columns> Tree started(Tree tree, const domain<Columns>& whole, int first_column) {
  detail::for_each_leaf(tree, site_in(whole).after(first_column), [&](auto& each, const auto& at) {
    if constexpr (!std::decay_t<decltype(at)>::is_range) {
      each.advance(whole.start.of[at.column]);
    }
  });
  return tree;
}

/// Calls `read(domain, source)` for the elements of a shape in any order. Contiguous ones become a range.
template <class Source, class Read> auto read_in_any_order(index_t n, const Source& source, Read read) {
  return read(n, source);
}
template <int Columns, class Source, class Read>
auto read_in_any_order(const layout<Columns>& shape, const Source& source, Read read) {
  const auto whole = domain_of(shape, heaviest(shape, uses_in(shape, source)));
  if constexpr (!Source::reindexes) {
    if (whole.is_contiguous()) {
      return read(whole.size(), detail::started(source, whole, 0));
    }
  }
  return read(whole, source);
}

/// out = in, converted and broadcast to the output's shape. `OneKernel` is for a call that is compiled for very many
/// types, and trades speed for that.
template <bool OneKernel = false, class Backend, class In, class Out>
void assign(Backend& backend, const In& in, const Out& out) {
  using sink = typename Out::tree_type;
  using source = typename In::tree_type;
  detail::require_writable(out);
  if constexpr ((Out::origin & read_only) != 0) {
    return;
  } else if constexpr (Out::is_range) {
    backend.map(out.shape, in.tree, out.tree);
  } else {
    const auto whole = domain_of(joint_shape<1>(out, in), 0);
    if constexpr (!source::reindexes && !sink::reindexes && !OneKernel) {
      if (whole.is_contiguous()) {
        return backend.map(whole.size(), detail::started(in.tree, whole, sink::columns),
                           detail::started(out.tree, whole, 0));
      }
    }
    backend.template map<OneKernel>(whole, after_columns<sink::columns, source>{{}, in.tree}, out.tree);
  }
}

} // namespace argand::detail
