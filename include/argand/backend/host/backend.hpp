// The host back end, as the algorithms see it.
#pragma once

#include <argand/backend/host/axis.hpp>
#include <argand/backend/host/primitives.hpp>
#include <argand/backend/host/scatter.hpp>
#include <argand/backend/host/segments.hpp>
#include <argand/view/checks.hpp>

namespace argand::detail::host {

/// A `Domain` is a length or a `domain`.
template <class Policy> class backend {
public:
  using side = host_side;
  static constexpr bool is_device = false;

  explicit backend(const Policy& policy) : policy_(policy) {}

  template <bool OneKernel = false, class Domain, class Source, class Sink>
  void map(const Domain& whole, const Source& source, const Sink& sink) {
    if (size_of(whole) > 0) {
      host::map(policy_, whole, prepared(*this, whole, source, sink).source, sink);
    }
  }

  template <class Domain, class Source, class Accumulator>
  auto reduce(const Domain& whole, const Source& source, const Accumulator& accumulator) {
    if (size_of(whole) > 0) {
      require_readable(*this, whole, source, true);
    }
    return host::reduce(policy_, size_of(whole), rows_of(whole), source, formed<for_host_loops>(accumulator));
  }

  template <class Domain, class Source, class Accumulator, class Sink>
  void reduce_into(const Domain& whole, const Source& source, const Accumulator& accumulator, const Sink& sink) {
    detail::require_reachable(*this, sink, site_in(index_t{1}));
    using result = decltype(reduce(whole, source, accumulator));
    sink.store(slots<1, true>{0}, repeated<result>{reduce(whole, source, accumulator)});
  }

  template <bool MayHaveSeveral, int Columns, class Source, class Accumulator, class Sink>
  void reduce_axis(const axis_domain<Columns>& shape, const Source& source, const Accumulator& accumulator,
                   const Sink& sink) {
    const auto ready = prepared(*this, source, site_in(shape.whole()), sink, site_in(shape.kept), false);
    if constexpr (MayHaveSeveral) {
      if (shape.reduced.rank > 1) {
        return host::reduce_axes(policy_, shape, ready.source, formed<for_host_loops>(accumulator), sink);
      }
    }
    host::reduce_axis(policy_, shape, ready.source, formed<for_host_loops>(accumulator), sink);
  }

  template <scan_kind Kind, class Source, class Accumulator, class Sink>
  void scan(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
    if (n > 0) {
      host::scan<Kind>(n, prepared(*this, n, source, sink).source, formed<for_host_loops>(accumulator), sink);
    }
  }

  template <bool Repeatable, class Sum, class Values, class Indices, class T>
  static void scatter_add(index_t n, const Values& values, const Indices& indices, const bins<T>& target) {
    host::scatter_add<Repeatable, Sum>(n, values, indices, target);
  }

  // Work in segments. The algorithms have made the checks, and there is at least one output.

  template <scan_kind Kind, int Columns, class Source, class Accumulator, class Sink>
  void scan_axis(const axis_domain<Columns>& shape, const Source& source, const Accumulator& accumulator,
                 const Sink& sink) {
    host::scan_axis<Kind>(policy_, shape, source, formed<for_host_loops>(accumulator), sink);
  }

  template <scan_kind Kind, class Changes, class Source, class Accumulator, class Sink>
  static void scan_by_key(const Changes& changes, const Source& source, const Accumulator& accumulator,
                          const Sink& sink) {
    for_each_keyed_segment(source.along.extent, changes, [&](index_t begin, index_t length) {
      host::scan<Kind>(length, source.from(begin), formed<for_host_loops>(accumulator), sink.from(begin));
    });
  }

  template <class Changes, class Source, class Accumulator, class KeySink, class Sink>
  static index_t reduce_by_key(const Changes& changes, const Source& source, const Accumulator& accumulator,
                               const KeySink& keys_out, const Sink& sink) {
    index_t count = 0;
    for_each_keyed_segment(source.along.extent, changes, [&](index_t begin, index_t length) {
      keys_out.template put<side>(count, changes.keys.template get<side>(begin));
      sink.template put<side>(count++,
                              host::reduce_segment(source, begin, length, formed<for_host_loops>(accumulator)));
    });
    return count;
  }

  template <class Offsets, class Source, class Accumulator, class Sink>
  void reduce_segments(const ragged<Offsets>& segments, const Source& source, const Accumulator& accumulator,
                       const Sink& sink) {
    host::reduce_segments(policy_, segments, source, formed<for_host_loops>(accumulator), sink);
  }

  // What the checks need.

  template <class Source, class Sink> void queue_map(index_t n, const Source& source, const Sink& sink) {
    host::map(policy_, n, source, sink);
  }
  static bool may_wait() { return true; }
  static bool may_share_allocation(std::uintptr_t /*a*/, std::uintptr_t /*b*/) { return true; }
  static std::shared_ptr<char> allocate_copy(index_t bytes) {
    return {new char[static_cast<std::size_t>(bytes)], std::default_delete<char[]>()};
  }
  static void require_reachable(const buffer& memory) { require_usable(memory); }
  static void require_able_to_wait() {}
  static void check_stream() {}

private:
  Policy policy_;
};

} // namespace argand::detail::host
