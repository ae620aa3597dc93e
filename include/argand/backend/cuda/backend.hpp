// The CUDA back end, as the algorithms see it.
#pragma once

#include <argand/backend/cuda/map.hpp>
#include <argand/backend/cuda/map_strided.hpp>
#include <argand/backend/cuda/reachable.hpp>
#include <argand/backend/cuda/reduce_segments.hpp>
#include <argand/backend/cuda/reduce_to_host.hpp>
#include <argand/backend/cuda/scan.hpp>
#include <argand/backend/cuda/temporary.hpp>
#include <argand/source/read_first.hpp>

namespace argand::detail::gpu {

// As device functions, since nvcc lets no other code ask what a __device__ function returns.
template <class Function, class... Arguments>
__device__ auto accepts(int /*preferred*/, const Arguments&... arguments)
    -> decltype(void(declval<Function&>()(arguments...)), std::true_type{});
template <class Function, class... Arguments> __device__ std::false_type accepts(long, const Arguments&...);

/// The caller's functor, called from device code so that a host-only one is an error and not an empty kernel.
template <class Function> struct function {
  mutable Function call; // Thrust allows an operator() that is not const.
  template <class... Arguments> __device__ __forceinline__ auto operator()(const Arguments&... arguments) const {
    ARGAND_REQUIRE(!std::is_pointer_v<Function>,
                   "a function pointer cannot be called on the device; wrap the function in a functor or a lambda")
    ARGAND_REQUIRE(decltype(accepts<Function>(0, arguments...))::value, ARGAND_NOT_CALLABLE)
    {
      return call(arguments...);
    }
  }
};

class backend {
public:
  static constexpr bool is_device = true;

  explicit backend(const stream& on) : stream_(on) {}

  template <class Function> static function<Function> bind(Function call) { return {call}; }

  [[nodiscard]] const stream& on() const { return stream_; }

  template <class Source, class Sink> void map(index_t n, const Source& source, const Sink& sink) const {
    if (n > 0) {
      check(n, source, sink);
      queue_map(n, read_first(*this, n, source, n, sink).source, sink);
      stream_.wait_unless_nosync();
    }
  }

  template <class Source, class Accumulator>
  auto reduce(index_t n, const Source& source, const Accumulator& accumulator) const {
    if (n == 0) {
      if (!stream_.is_capturing()) {
        stream_.wait(); // As after any other length, the host may now read what the stream wrote earlier.
      }
      return accumulator.finish(accumulator.initial());
    }
    stream_.require_able_to_wait();
    check(n, source);
    return started_reduction(stream_, n, source, accumulator).result();
  }

  template <class Source, class Accumulator, class Sink>
  void reduce_into(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) const {
    check_stream();
    check(1, sink);
    if (n > 0) {
      check(n, source);
    }
    gpu::reduce_into(stream_, n, source, accumulator, sink);
  }

  template <scan_kind Kind, class Source, class Accumulator, class Sink>
  void scan(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) const {
    if (n > 0) {
      check(n, source, sink);
      gpu::scan<Kind>(stream_, n, read_first(*this, n, source, n, sink).source, accumulator, sink);
    }
  }

  template <class Shape, class Source, class Sink>
  void map_strided(const Shape& shape, const Source& source, const Sink& sink) const {
    check_strided(source, sink);
    gpu::map_strided(stream_, shape, source, sink);
    stream_.wait_unless_nosync();
  }

  template <class Shape, class Source, class Accumulator, class Sink>
  void reduce_segments(const Shape& shape, const Source& source, const Accumulator& accumulator,
                       const Sink& sink) const {
    check_strided(source, sink);
    gpu::reduce_segments(stream_, shape, source, accumulator, sink);
  }

  template <class Source, class Sink> void queue_map(index_t n, const Source& source, const Sink& sink) const {
    gpu::map(stream_, n, source, sink);
  }
  [[nodiscard]] bool may_wait() const { return stream_.waits; }
  [[nodiscard]] bool may_share_allocation(std::uintptr_t a, std::uintptr_t b) const {
    return gpu::may_share_allocation(stream_, a, b);
  }
  [[nodiscard]] std::shared_ptr<char> allocate_copy(index_t bytes) const { return allocate_on(stream_, bytes); }

  void check_stream() const {
    if (stream_.waits) {
      stream_.require_able_to_wait();
    }
  }
  template <class Memory> void check(index_t n, const Memory& memory) const {
    memory.for_each_buffer(n, [&](const buffer& each) { require_reachable(stream_, each); });
  }
  template <class Source, class Sink> void check(index_t n, const Source& source, const Sink& sink) const {
    check_stream();
    check(n, sink);
    // An input that is also the output has been looked up already.
    source.for_each_buffer(n, [&](const buffer& in) {
      bool known = false;
      sink.for_each_buffer(n, [&](const buffer& out) { known = known || out.coincides(in); });
      if (!known) {
        require_reachable(stream_, in);
      }
    });
    require_no_partial_overlap(n, source, sink);
  }

private:
  // Strided arrays know their own sizes, and the caller has looked for overlaps.
  template <class Source, class Sink> void check_strided(const Source& source, const Sink& sink) const {
    check_stream();
    check(0, source);
    check(0, sink);
  }

  stream stream_;
};

/// Adds the one thing that depends on the policy's type, so that the rest is compiled once for all policies.
template <class Policy> class backend_of : public backend {
public:
  explicit backend_of(const Policy& policy) : backend(stream::of(policy)), policy_(policy) {}

  std::shared_ptr<char> allocate(index_t bytes) {
    return on().waits ? allocate_from(policy_, on(), bytes) : allocate_on(on(), bytes);
  }

private:
  Policy policy_;
};

} // namespace argand::detail::gpu
