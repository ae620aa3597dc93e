// Copying between the host and the device.
#pragma once

#include <argand/backend/cuda/backend.hpp>
#include <argand/backend/cuda/runtime/temporary.hpp>

#include <memory>
#include <vector>

namespace argand::detail::gpu {

/// One side of a transfer: the caller's array if it holds the bytes of `Wire`s, and else a buffer in its memory.
template <class Wire, class Backend, class Iterator> class transfer_side {
public:
  static constexpr bool is_direct = is_array<Iterator>() && has_same_bytes<element_t<Iterator>, Wire>();

  transfer_side(const stream& on, index_t n, index_t chunk, Iterator first) : first_(first) {
    if constexpr (is_array<Iterator>()) {
      const buffer memory = tree_of(first).memory_at({0, 1, n});
      Backend::is_device ? require_reachable(on, memory) : require_usable(memory);
    }
    if constexpr (!is_direct && Backend::is_device) {
      device_ = allocate_on(on, chunk * index_t{sizeof(Wire)});
    } else if constexpr (!is_direct) {
      host_.resize(static_cast<std::size_t>(chunk) * sizeof(Wire));
    }
  }

  auto* bytes_at(index_t start) {
    if constexpr (is_direct) {
      return detail::raw_address(advanced(first_, start));
    } else {
      return Backend::is_device ? device_.get() : host_.data();
    }
  }

private:
  Iterator first_;
  std::shared_ptr<char> device_;
  std::vector<char> host_;
};

/// The narrower of the two element types crosses the bus, in chunks that bound the memory a conversion takes.
template <class From, class Input, class To, class Output>
void transfer(const stream& on, index_t n, From& from, Input first, To& to, Output out) {
  using input = value_t<decltype(tree_of(first))>;
  using output = conditional_t<is_number_v<stored_t<Output>>, kernel_t<stored_t<Output>>, input>;
  using wire = conditional_t<(sizeof(output) < sizeof(input)), output, input>;
  if (n == 0) {
    return;
  }
  on.require_able_to_wait();
  using sender = transfer_side<wire, From, Input>;
  using receiver = transfer_side<wire, To, Output>;
  constexpr index_t chunk_bytes = index_t{1} << 24;
  const index_t chunk =
      sender::is_direct && receiver::is_direct ? n : smaller(n, divide_up(chunk_bytes, index_t{sizeof(wire)}));
  sender sending(on, n, chunk, first);
  receiver receiving(on, n, chunk, out);
  for (index_t start = 0; start < n; start += chunk) {
    const index_t length = smaller(chunk, n - start);
    if constexpr (!sender::is_direct) {
      from.map(length, tree_of(advanced(first, start)), array_leaf<wire>{sending.bytes_at(start)});
    }
    check(cudaMemcpyAsync(receiving.bytes_at(start), sending.bytes_at(start),
                          static_cast<std::size_t>(length) * sizeof(wire), cudaMemcpyDefault, on.handle),
          "argand: copying between the host and the device");
    on.wait();
    if constexpr (!receiver::is_direct) {
      to.map(length, array_leaf<wire>{receiving.bytes_at(start)}, sink_of(advanced(out, start)));
    }
  }
}

} // namespace argand::detail::gpu
