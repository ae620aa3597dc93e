// Copying with conversion, within one memory or between the host's and the device's.
#pragma once

#include <argand/algorithm/broadcast.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/transfer.hpp>
#endif

namespace argand {
namespace detail {

struct copy_within {
  template <class Backend, class Input, class Output>
  Output operator()(Backend& backend, Input first, Input last, Output out) const {
    const index_t n = length_of(first, last);
    backend.map(n, source_of(first), sink_of(out));
    return advanced(out, n);
  }

  template <class Backend, class Input, class Output> void operator()(Backend& backend, Input in, Output out) const {
    broadcast(backend, convert_to<kernel_t<typename Output::value_type>>{}, view_of(out), view_of(in));
  }
};

struct copy_algorithm : algorithm<copy_within> {
  using algorithm<copy_within>::operator();

#ifdef __CUDACC__
  template <class Input, class Output,
            enable_if_t<names_system_v<Input> && names_system_v<Output> && names_cuda_v<Input> != names_cuda_v<Output>,
                        int> = 0>
  Output operator()(Input first, Input last, Output out) const {
    require_no_raw_pointer<Input, Output>();
    const index_t n = length_of(first, last);
    auto device = backend_for(thrust::cuda::par);
    auto host = backend_for(thrust::seq);
    if constexpr (names_cuda_v<Output>) {
      gpu::transfer(device.on(), n, host, first, device, out);
    } else {
      gpu::transfer(device.on(), n, device, first, host, out);
    }
    return advanced(out, n);
  }
#endif
};

} // namespace detail

/// copy([policy,] first, last, out) converts between any number types, except from complex to real, and returns the
/// end of the output. Without a policy it crosses between host and device iterators, and waits.
/// copy(policy, in, out) on mdspans crops, pads, transposes and broadcasts.
inline constexpr detail::copy_algorithm copy{};

} // namespace argand
