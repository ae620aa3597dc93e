// The CUDA back end, as the algorithms see it.
#pragma once

#include <argand/backend/cuda/map/range.hpp>
#include <argand/backend/cuda/map/strided.hpp>
#include <argand/backend/cuda/reduce/axis.hpp>
#include <argand/backend/cuda/reduce/boxes.hpp>
#include <argand/backend/cuda/reduce/to_host.hpp>
#include <argand/backend/cuda/runtime/reachable.hpp>
#include <argand/backend/cuda/runtime/temporary.hpp>
#include <argand/backend/cuda/scan/scan.hpp>
#include <argand/backend/cuda/segments/keyed.hpp>
#include <argand/backend/cuda/segments/ragged.hpp>
#include <argand/backend/cuda/segments/scan.hpp>
#include <argand/view/bins.hpp>
#include <argand/view/checks.hpp>

namespace argand::detail::gpu {

/// Defined in scatter/scatter.hpp, which only a program that scatters includes, since CUB's sort is slow to parse.
template <bool Repeatable, class Sum> struct scatter;

/// A `Domain` is a length or a `domain`.
class backend {
public:
  using side = device_side;
  static constexpr bool is_device = true;

  explicit backend(const stream& on) : stream_(on) {}

  [[nodiscard]] const stream& on() const { return stream_; }

  template <bool OneKernel = false, class Domain, class Source, class Sink>
  void map(const Domain& whole, const Source& source, const Sink& sink) const {
    if (size_of(whole) > 0) {
      const auto ready = prepared(*this, whole, source, sink);
      gpu::map<OneKernel>(stream_.without_waiting(), whole, ready.source, sink);
      stream_.wait_unless_nosync();
    }
  }

  template <class Domain, class Source, class Accumulator>
  auto reduce(const Domain& whole, const Source& source, const Accumulator& accumulator) const {
    if constexpr (!finishes_on_its_side_v<Accumulator>) {
      if (size_of(whole) == 0) {
        if (!stream_.is_capturing()) {
          stream_.wait(); // As after any other length, the host may now read what the stream wrote earlier.
        }
        return accumulator.finish(accumulator.initial());
      }
    }
    stream_.require_able_to_wait();
    if (size_of(whole) > 0) {
      require_readable(*this, whole, source, true);
    }
    return started_reduction(stream_, tiles_of(whole, source), source, accumulator).result();
  }

  template <class Domain, class Source, class Accumulator, class Sink>
  void reduce_into(const Domain& whole, const Source& source, const Accumulator& accumulator, const Sink& sink) const {
    check_stream();
    detail::require_reachable(*this, sink, site_in(index_t{1}));
    if (size_of(whole) > 0) {
      require_readable(*this, whole, source, may_wait());
    }
    gpu::reduce_into(stream_, tiles_of(whole, source), source, accumulator, sink);
  }

  template <bool MayHaveSeveral, int Columns, class Source, class Accumulator, class Sink>
  void reduce_axis(const axis_domain<Columns>& shape, const Source& source, const Accumulator& accumulator,
                   const Sink& sink) const {
    const auto ready = prepared(*this, source, site_in(shape.whole()), sink, site_in(shape.kept), false);
    if constexpr (MayHaveSeveral || may_be_unsettled_v<Accumulator>) {
      if (shape.reduced.rank > 1 || may_be_unsettled_v<Accumulator>) {
        return gpu::reduce_boxes(stream_, shape, ready.source, accumulator, sink);
      }
    }
    if constexpr (!may_be_unsettled_v<Accumulator>) {
      gpu::reduce_axis(stream_, shape, ready.source, accumulator, sink);
    }
  }

  template <scan_kind Kind, class Source, class Accumulator, class Sink>
  void scan(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) const {
    if (n > 0) {
      gpu::scan<Kind>(stream_, n, prepared(*this, n, source, sink).source, accumulator, sink);
    }
  }

  // Work in segments. The algorithms have made the checks, and there is at least one output.

  template <scan_kind Kind, class... Arguments> void scan_axis(const Arguments&... arguments) const {
    gpu::scan_axis<Kind>(stream_, arguments...);
  }
  template <scan_kind Kind, class... Arguments> void scan_by_key(const Arguments&... arguments) const {
    gpu::scan_by_key<Kind>(stream_, arguments...);
  }
  template <class... Arguments> [[nodiscard]] index_t reduce_by_key(const Arguments&... arguments) const {
    return gpu::reduce_by_key(stream_, arguments...);
  }
  template <class... Arguments> void reduce_segments(const Arguments&... arguments) const {
    gpu::reduce_segments(stream_, arguments...);
  }

  // What the checks need.

  template <class Source, class Sink> void queue_map(index_t n, const Source& source, const Sink& sink) const {
    gpu::map(stream_, n, source, sink);
  }
  [[nodiscard]] bool may_wait() const { return stream_.waits; }
  [[nodiscard]] bool may_share_allocation(std::uintptr_t a, std::uintptr_t b) const {
    return gpu::may_share_allocation(stream_, a, b);
  }
  [[nodiscard]] std::shared_ptr<char> allocate_copy(index_t bytes) const { return allocate_on(stream_, bytes); }
  void require_reachable(const buffer& memory) const { gpu::require_reachable(stream_, memory); }
  void require_able_to_wait() const { stream_.require_able_to_wait(); }
  void check_stream() const {
    if (stream_.waits) {
      stream_.require_able_to_wait();
    }
  }

private:
  stream stream_;
};

/// Adds what depends on the policy's type, so that the rest is compiled once for all policies.
template <class Policy> class backend_of : public backend {
public:
  explicit backend_of(const Policy& policy) : backend(stream::of(policy)), policy_(policy) {}

  template <bool Repeatable, class Sum, class Values, class Indices, class T>
  void scatter_add(index_t n, const Values& values, const Indices& indices, const bins<T>& target) {
    scatter<Repeatable, Sum>::add(*this, n, values, indices, target);
  }

  std::shared_ptr<char> allocate(index_t bytes) {
    return on().waits ? allocate_from(policy_, on(), bytes) : allocate_on(on(), bytes);
  }

private:
  Policy policy_;
};

} // namespace argand::detail::gpu
