// Copying with conversion, within one memory or between the host's and the device's.
#pragma once

#include <argand/algorithm/assign.hpp>
#include <argand/view/sequential.hpp>

#ifdef __CUDACC__
#include <argand/backend/cuda/transfer.hpp>
#endif

namespace argand {
namespace detail {

struct copy_within {
  ARGAND_USAGE("copy([policy,] first, last, out), or copy(policy, in, out) on views")

  template <class Backend, class Input, class Output, if_iterators<Input, Output> = 0>
  Output operator()([[maybe_unused]] Backend& backend, Input first, Input last, Output out) const {
    if constexpr (is_random_access<Input>() && is_random_access<Output>()) {
      const index_t n = length_of(first, last);
      assign(backend, range_of(first, n), range_of(out, n));
      return advanced(out, n);
    } else {
      return copy_in_order(first, last, out);
    }
  }

  template <class Backend, class In, class Out, if_shaped<In, Out> = 0>
  void operator()(Backend& backend, const In& in, const Out& out) const {
    assign(backend, as_shaped(in), as_shaped(out));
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

struct copy_n_algorithm {
  template <class Input, class Size, class Output, if_iterators<Input> = 0, if_integers<Size> = 0>
  auto operator()(Input first, Size n, Output out) const {
    return with_end(first, n, [&](Input last) { return copy_algorithm{}(first, last, out); });
  }
  template <class Policy, class Input, class Size, class Output, if_iterators<Input> = 0, if_integers<Size> = 0>
  auto operator()(const Policy& policy, Input first, Size n, Output out) const {
    return with_end(first, n, [&](Input last) { return copy_algorithm{}(policy, first, last, out); });
  }

private:
  template <class Input, class Size, class Copy> static auto with_end(Input first, Size n, Copy copy) {
    if constexpr (is_random_access<Input>()) {
      return copy(advanced(first, count_from(n)));
    } else {
      ARGAND_REQUIRE((std::is_convertible_v<typename tag_of<Input>::type, std::forward_iterator_tag>),
                     "copy_n cannot read a stream, whose end it would have to find first")
      {
        return copy(std::next(first, count_from(n)));
      }
    }
  }
};

struct swap_ranges_algorithm {
  ARGAND_USAGE("swap_ranges([policy,] first, last, first2), or swap_ranges(policy, x, y)")

  template <class Backend, class X, class Y, if_shaped<X, Y> = 0>
  void operator()(Backend& backend, const X& given_x, const Y& given_y) const {
    const auto& x = as_shaped(given_x);
    const auto& y = as_shaped(given_y);
    if constexpr (!shaped_t<X>::is_range) {
      if (!x.shape.has_shape_of(y.shape)) {
        refuse("the shapes ", x.shape.shape(), " and ", y.shape.shape(), " cannot be swapped");
      }
    }
    assign(backend, applied_to(make_tuple{}, y, x), applied_to(make_tuple{}, x, y));
  }
  template <class Backend, class X, class Y, if_iterators<X, Y> = 0>
  Y operator()(Backend& backend, X first, X last, Y second) const {
    const index_t n = length_of(first, last);
    (*this)(backend, range_of(first, n), range_of(second, n));
    return advanced(second, n);
  }
};

} // namespace detail

/// copy([policy,] first, last, out) converts between any number types, except from complex to real, and returns the
/// end of the output. Without a policy it crosses between host and device iterators, and waits. Iterators on the host
/// need not be random-access.
/// copy(policy, in, out) writes a view to another, and broadcasts it to that one's shape.
inline constexpr detail::copy_algorithm copy{};

/// copy_n([policy,] first, n, out) is the same.
inline constexpr detail::copy_n_algorithm copy_n{};

/// swap_ranges([policy,] first, last, first2) returns the end of the second range. swap_ranges(policy, x, y) takes
/// views of one shape.
inline constexpr detail::algorithm<detail::swap_ranges_algorithm> swap_ranges{};

} // namespace argand
