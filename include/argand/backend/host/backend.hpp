// The host back end, as the algorithms see it.
#pragma once

#include <argand/backend/host/primitives.hpp>
#include <argand/backend/host/segments.hpp>
#include <argand/source/read_first.hpp>

namespace argand::detail::host {

/// The caller's functor, called from host code so that a device-only one does not compile.
template <class Function> struct function {
  mutable Function call; // Thrust allows an operator() that is not const.
  template <class... Arguments> auto operator()(const Arguments&... arguments) const {
    ARGAND_REQUIRE((std::is_invocable_v<Function&, const Arguments&...>), ARGAND_NOT_CALLABLE)
    {
      return call(arguments...);
    }
  }
};

template <class Policy> class backend {
public:
  static constexpr bool is_device = false;

  explicit backend(const Policy& policy) : policy_(policy) {}

  template <class Function> static function<Function> bind(Function call) { return {call}; }

  template <class Source, class Sink> void map(index_t n, const Source& source, const Sink& sink) {
    if (n > 0) {
      check(n, source, sink);
      queue_map(n, read_first(*this, n, source, n, sink).source, sink);
    }
  }

  template <class Source, class Accumulator>
  auto reduce(index_t n, const Source& source, const Accumulator& accumulator) {
    if (n > 0) {
      check(n, source);
    }
    return host::reduce(policy_, n, source, host::fastest_form(accumulator));
  }

  template <class Source, class Accumulator, class Sink>
  void reduce_into(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
    check(1, sink);
    using result = decltype(reduce(n, source, accumulator));
    sink.store(slots<1, true>{0}, repeated<result>{reduce(n, source, accumulator)});
  }

  template <scan_kind Kind, class Source, class Accumulator, class Sink>
  void scan(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
    if (n > 0) {
      check(n, source, sink);
      host::scan<Kind>(n, read_first(*this, n, source, n, sink).source, host::fastest_form(accumulator), sink);
    }
  }

  template <class Shape, class Source, class Sink>
  void map_strided(const Shape& shape, const Source& source, const Sink& sink) {
    check(0, source);
    check(0, sink);
    host::map_strided(policy_, shape, source, sink);
  }

  template <class Shape, class Source, class Accumulator, class Sink>
  void reduce_segments(const Shape& shape, const Source& source, const Accumulator& accumulator, const Sink& sink) {
    check(0, source);
    check(0, sink);
    host::reduce_segments(policy_, shape, source, accumulator, sink);
  }

  template <class Source, class Sink> void queue_map(index_t n, const Source& source, const Sink& sink) {
    host::map(policy_, n, source, sink);
  }
  static bool may_wait() { return true; }
  static bool may_share_allocation(std::uintptr_t /*a*/, std::uintptr_t /*b*/) { return true; }
  static std::shared_ptr<char> allocate_copy(index_t bytes) {
    return {new char[static_cast<std::size_t>(bytes)], std::default_delete<char[]>()};
  }

  static void check_stream() {}
  template <class Memory> static void check(index_t n, const Memory& memory) {
    memory.for_each_buffer(n, [](const buffer& each) { require_usable(each); });
  }
  template <class Source, class Sink> static void check(index_t n, const Source& source, const Sink& sink) {
    check(n, source);
    check(n, sink);
    require_no_partial_overlap(n, source, sink);
  }

private:
  Policy policy_;
};

} // namespace argand::detail::host
