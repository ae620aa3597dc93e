// What every back end checks before a call writes anything.
#pragma once

#include <argand/view/index_checks.hpp>
#include <argand/view/read_first.hpp>

namespace argand::detail {

/// The bytes that an array's leaf reaches, or for a reindexed one all those that it might.
template <class Site> byte_lattice lattice_of(const buffer& memory, const Site& at) {
  byte_lattice lattice{address_of(memory.data), {{1, memory.element_bytes - 1}}};
  if (Site::is_range || at.is_reindexed()) {
    lattice.steps.push_back({at.reach().step * memory.element_bytes, at.reach().count - 1});
  } else if constexpr (!Site::is_range) {
    for (const auto& each : at.domain) {
      lattice.steps.push_back({std::abs(each.strides.of[at.column]) * memory.element_bytes, each.extent - 1});
    }
  }
  return lattice;
}

template <class A, class B> bool meet(const buffer& a, const A& at_a, const buffer& b, const B& at_b) {
  return a.overlaps(b) && share_memory(lattice_of(a, at_a), lattice_of(b, at_b));
}

/// Where a call goes `in_step`, element i is read before element i is written, so an output may be an input itself.
/// With any other overlap of two arrays, one thread would overwrite what another has yet to read.
template <class Source, class SourceSite, class Sink, class SinkSite>
void require_no_overlap(const Source& source, const SourceSite& read, const Sink& sink, const SinkSite& written,
                        bool in_step) {
  int outputs = 0;
  detail::for_each_buffer(sink, written, [&](const buffer& out, const auto& at_out) {
    const int own = outputs++;
    if (at_out.is_index) {
      return;
    }
    detail::for_each_buffer(source, read, [&](const buffer& in, const auto& at_in) {
      const auto is_in_place = [&] { return in_step && out.coincides(in) && at_out.order() == at_in.order(); };
      // Under a roll, a pad or a take the overlap is not certain, and read_first deals with it.
      if (!at_out.is_reindexed() && !at_in.is_reindexed() && !is_in_place() && meet(out, at_out, in, at_in)) {
        refuse("the output at ", out.data, in_step ? " partly" : "", " overlaps the input at ", in.data);
      }
    });
    int others = 0;
    detail::for_each_buffer(sink, written, [&](const buffer& other, const auto& at_other) {
      if (others++ != own && meet(out, at_out, other, at_other)) {
        refuse("the output at ", out.data,
               at_other.is_index ? " overlaps its own indices" : " overlaps another output");
      }
    });
  });
}

template <class Backend, class Tree, class Site>
void require_reachable(Backend& backend, const Tree& tree, const Site& at) {
  buffer known[Tree::arrays + 1]; // Expressions often repeat an array, and each look-up is a call of the driver.
  int count = 0;
  detail::for_each_buffer(tree, at, [&](const buffer& each, const auto& /*own*/) {
    if (std::none_of(known, known + count, [&](const buffer& other) { return other.coincides(each); })) {
      backend.require_reachable(each);
      known[count] = each;
      count = smaller(count + 1, +Tree::arrays);
    }
  });
}

/// For a call that writes nothing before it has read all.
template <class Backend, class Domain, class Source>
void require_readable(Backend& backend, const Domain& domain, const Source& source, bool may_wait) {
  detail::require_reachable(backend, source, site_in(domain));
  detail::require_good_indices(backend, source, site_in(domain), false, may_wait);
}

/// Makes every check of a call that writes, and returns the source to read from.
template <class Backend, class Source, class SourceSite, class Sink, class SinkSite>
auto prepared(Backend& backend, const Source& source, const SourceSite& read, const Sink& sink, const SinkSite& written,
              bool in_step) {
  backend.check_stream();
  detail::require_reachable(backend, sink, written);
  detail::for_each_buffer(source, read, [&](const buffer& in, const auto& /*at*/) {
    bool is_known = false; // An input that is also an output has been looked up already.
    detail::for_each_buffer(sink, written,
                            [&](const buffer& out, const auto& /*at*/) { is_known |= out.coincides(in); });
    if (!is_known) {
      backend.require_reachable(in);
    }
  });
  detail::require_no_overlap(source, read, sink, written, in_step);
  detail::require_good_indices(backend, source, read, false, backend.may_wait());
  detail::require_good_indices(backend, sink, written, true, backend.may_wait());
  return detail::read_first(backend, source, read, sink, written, in_step);
}

template <class Backend, class Domain, class Source, class Sink>
auto prepared(Backend& backend, const Domain& domain, const Source& source, const Sink& sink) {
  return detail::prepared(backend, source, site_in(domain), sink, site_in(domain), true);
}

} // namespace argand::detail
