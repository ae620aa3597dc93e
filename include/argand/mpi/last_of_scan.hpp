// The fold of a range in order on the GPU, whose reduction interleaves elements and so needs an operator that commutes.
#pragma once

#include <argand/backend/cuda/backend.hpp>
#include <argand/backend/cuda/runtime/temporary.hpp>

namespace argand::detail::gpu {

/// Keeps the value at one index, and drops the rest.
template <class T> struct one_value_sink : facts<0, 1> {
  index_t index;
  array_leaf<T> place;

  template <class Slots, class Values>
  __device__ __forceinline__ void store(const Slots& mine, const Values& values) const {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (mine.holds(k) && mine.index(k) == index) {
        place.store(slots<1, 1, 1, fit::whole>{0}, repeated<T>{values(k)});
      }
    }
  }
  template <class... Unused> static void visit_leaves(const Unused&... /*none*/) {}
};

/// The last output of an inclusive scan of n > 0 elements, with none of the others stored.
template <class Source, class Accumulator>
auto last_of_scan(const backend& device, index_t n, const Source& source, const Accumulator& accumulator) {
  using T = typename Accumulator::value_type;
  const stream& on = device.on();
  on.require_able_to_wait();
  const auto memory = allocate_on(on, sizeof(T));
  device.scan<scan_kind::inclusive>(n, source, accumulator, one_value_sink<T>{{}, n - 1, array_leaf<T>(memory.get())});
  room<T> last;
  check(cudaMemcpyAsync(&last.value, memory.get(), sizeof(T), cudaMemcpyDeviceToHost, on.handle),
        "argand: copying a rank's total to the host");
  on.wait();
  return last.value;
}

} // namespace argand::detail::gpu
