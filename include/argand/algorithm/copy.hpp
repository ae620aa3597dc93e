// Copying with conversion, within one memory or between the host's and the device's.
#pragma once

#include <argand/algorithm/broadcast.hpp>
#include <argand/source/sequential.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/transfer.hpp>
#endif

namespace argand {
namespace detail {

struct copy_within {
  ARGAND_USAGE("copy([policy,] first, last, out), or copy(policy, in, out) on mdspans")

  template <class Backend, class Input, class Output, if_iterators<Input, Output> = 0>
  Output operator()([[maybe_unused]] Backend& backend, Input first, Input last, Output out) const {
    if constexpr (is_random_access<Input>() && is_random_access<Output>()) {
      const index_t n = length_of(first, last);
      backend.map(n, source_of(first), sink_of(out));
      return advanced(out, n);
    } else {
      return copy_in_order(first, last, out);
    }
  }

  template <class Backend, class Input, class Output, if_mdspans<Input, Output> = 0>
  void operator()(Backend& backend, Input in, Output out) const {
    broadcast(backend, convert_to<kernel_t<typename Output::value_type>>{}, view_of(out), view_of(in));
  }
};

struct copy_algorithm : algorithm<copy_within, true> {
  using algorithm::operator();

#ifdef __CUDACC__
  template <class Input, class Output,
            enable_if_t<names_system_v<Input> && names_system_v<Output> && names_cuda_v<Input> != names_cuda_v<Output>,
                        int> = 0>
  auto operator()(Input first, Input last, Output out) const {
    ARGAND_REQUIRE(!(for_any_in<is_raw_pointer, Input>() || for_any_in<is_raw_pointer, Output>()), ARGAND_NO_POLICY)
    {
      return copy_through_buffers(first, last, out, [](auto from, index_t n, auto to) {
        auto device = backend_for(thrust::cuda::par);
        auto host = backend_for(thrust::seq);
        if constexpr (names_cuda_v<Output>) {
          gpu::transfer(device.on(), n, host, from, device, to);
        } else {
          gpu::transfer(device.on(), n, device, from, host, to);
        }
      });
    }
  }
#endif
};

} // namespace detail

/// copy([policy,] first, last, out) converts between any number types, except from complex to real, and returns the
/// end of the output. Without a policy it crosses between host and device iterators, and waits. Iterators on the host
/// need not be random-access.
/// copy(policy, in, out) on mdspans crops, pads, transposes and broadcasts.
inline constexpr detail::copy_algorithm copy{};

} // namespace argand
