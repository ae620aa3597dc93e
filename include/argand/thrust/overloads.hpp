// Overloads that Thrust's dispatch finds through the policy, for the calls on cuComplex that operators alone would not
// make compile. They are in Thrust's namespace, where they take no name from the program.
#pragma once

#include <argand/thrust/conversions.hpp>

#include <thrust/reduce.h>
#include <thrust/sequence.h>

namespace argand::detail::stock {

/// The element type, if it is cuComplex or cuDoubleComplex and the call comes from Thrust's dispatch.
template <class Policy, class Iterator, if_dispatched<Policy, Iterator> = 0> using cu_element_t = element_t<Iterator>;

} // namespace argand::detail::stock

THRUST_NAMESPACE_BEGIN

// Thrust would make its zero as Z(0) and its step as Z(1), and a struct has no such constructor.

ARGAND_CALLS_EITHER_SIDE
template <class Policy, class Iterator, class Z = ::argand::detail::stock::cu_element_t<Policy, Iterator>>
ARGAND_HOST_DEVICE Z reduce(Policy& policy, Iterator first, Iterator last) {
  return thrust::reduce(policy, first, last, Z{});
}

ARGAND_CALLS_EITHER_SIDE
template <class Policy, class Iterator, class T = int,
          class Z = ::argand::detail::stock::cu_element_t<Policy, Iterator>, ::argand::detail::if_numbers<T> = 0>
ARGAND_HOST_DEVICE void sequence(Policy& policy, Iterator first, Iterator last, T init = 0) {
  thrust::sequence(policy, first, last, ::argand::complex_cast<Z>(init), Z{1, 0});
}

THRUST_NAMESPACE_END

// `call` is unqualified, so that a program includes only the headers of the algorithms that it uses. The empty
// declaration hides argand's own algorithm of that name.
#define ARGAND_CONVERTING(name, forms)                                                                                 \
  namespace argand::detail::stock {                                                                                    \
  void name();                                                                                                         \
  struct name##_forms {                                                                                                \
    static constexpr std::string_view letters = forms;                                                                 \
    ARGAND_CALLS_EITHER_SIDE                                                                                           \
    template <class... Arguments> static ARGAND_HOST_DEVICE auto call(const Arguments&... arguments) {                 \
      return name(arguments...);                                                                                       \
    }                                                                                                                  \
  };                                                                                                                   \
  }                                                                                                                    \
  THRUST_NAMESPACE_BEGIN                                                                                               \
  ARGAND_CALLS_EITHER_SIDE                                                                                             \
  template <class Policy, class... Arguments,                                                                          \
            class Call =                                                                                               \
                ::argand::detail::stock::converting_call<::argand::detail::stock::name##_forms, Policy, Arguments...>> \
  ARGAND_HOST_DEVICE auto name(Policy& policy, Arguments... arguments) {                                               \
    return Call::run(policy, arguments...);                                                                            \
  }                                                                                                                    \
  THRUST_NAMESPACE_END

// conversions.hpp explains the letters.
ARGAND_CONVERTING(sequence, "w.cc")
ARGAND_CONVERTING(fill, "w.c")
ARGAND_CONVERTING(fill_n, "w.c")
ARGAND_CONVERTING(uninitialized_fill, "w.c")
ARGAND_CONVERTING(uninitialized_fill_n, "w.c")
ARGAND_CONVERTING(generate, "w.f")
ARGAND_CONVERTING(generate_n, "w.f")
ARGAND_CONVERTING(tabulate, "w.f")
ARGAND_CONVERTING(transform, "..wf ...wf")
ARGAND_CONVERTING(transform_if, "..wf. ...wf. ....wf.")
ARGAND_CONVERTING(replace, "w.cc")
ARGAND_CONVERTING(replace_if, "w..c w...c")
ARGAND_CONVERTING(replace_copy, "ccwcc")
ARGAND_CONVERTING(replace_copy_if, "..w.c cc.w.c")
ARGAND_CONVERTING(copy, "ccw")
ARGAND_CONVERTING(copy_n, "c.w")
ARGAND_CONVERTING(uninitialized_copy, "ccw")
ARGAND_CONVERTING(uninitialized_copy_n, "c.w")
ARGAND_CONVERTING(reverse_copy, "ccw")
ARGAND_CONVERTING(gather, "..cw")
ARGAND_CONVERTING(gather_if, "...cw ...cw.")
ARGAND_CONVERTING(scatter, "cc.w")
ARGAND_CONVERTING(scatter_if, "cc..w cc..w.")
ARGAND_CONVERTING(copy_if, "w.o. w..o.")
ARGAND_CONVERTING(remove, "w.e")
ARGAND_CONVERTING(remove_copy, "w.oe")
ARGAND_CONVERTING(remove_copy_if, "w.o. w..o.")
ARGAND_CONVERTING(unique_copy, "w.o w.o.")
ARGAND_CONVERTING(unique_by_key_copy, "..w.o ..w.o.")
ARGAND_CONVERTING(partition_copy, "w.oo. w..oo.")
ARGAND_CONVERTING(stable_partition_copy, "w.oo. w..oo.")
ARGAND_CONVERTING(merge, "w.cco w.cco.")
ARGAND_CONVERTING(set_difference, "w.cco w.cco.")
ARGAND_CONVERTING(set_intersection, "w.cco w.cco.")
ARGAND_CONVERTING(set_symmetric_difference, "w.cco w.cco.")
ARGAND_CONVERTING(set_union, "w.cco w.cco.")
ARGAND_CONVERTING(count, "w.e")
ARGAND_CONVERTING(find, "w.e")
ARGAND_CONVERTING(equal, "w.c")
ARGAND_CONVERTING(mismatch, "w.c")
ARGAND_CONVERTING(adjacent_difference, "w.o w.o.")
ARGAND_CONVERTING(reduce, "ccw ccw.")
ARGAND_CONVERTING(transform_reduce, "..fw.")
ARGAND_CONVERTING(inner_product, "cccw ...w.f")
ARGAND_CONVERTING(reduce_by_key, "..c.w ..c.w. ..w.o..")
ARGAND_CONVERTING(inclusive_scan, "w.o w.o. ccow.")
ARGAND_CONVERTING(exclusive_scan, "w.o ccow ccow.")
ARGAND_CONVERTING(transform_inclusive_scan, "..o.. ..ofw.")
ARGAND_CONVERTING(transform_exclusive_scan, "..ofw.")
ARGAND_CONVERTING(inclusive_scan_by_key, "..wo ..wo. ..wo..")
ARGAND_CONVERTING(exclusive_scan_by_key, "..wo ..cow ..cow. ..cow..")
#undef ARGAND_CONVERTING

// Thrust's own copies between the host and the device name their policy's type. To win, these name more of it.
#ifdef __CUDACC__
#include <thrust/system/cuda/detail/cross_system.h>

#define ARGAND_CROSSING(From, To)                                                                              \
  template <class Host, class Input, class Output,                                                             \
            class Call = ::argand::detail::stock::converting_call<                                             \
                ::argand::detail::stock::copy_forms, cuda_cub::cross_system<From, To>, Input, Input, Output>>  \
  Output copy(cuda_cub::cross_system<From, To> policy, Input first, Input last, Output out) {                  \
    return Call::run(policy, first, last, out);                                                                \
  }                                                                                                            \
  template <class Host, class Input, class Size, class Output,                                                 \
            class Call = ::argand::detail::stock::converting_call<                                             \
                ::argand::detail::stock::copy_n_forms, cuda_cub::cross_system<From, To>, Input, Size, Output>> \
  Output copy_n(cuda_cub::cross_system<From, To> policy, Input first, Size n, Output out) {                    \
    return Call::run(policy, first, n, out);                                                                   \
  }
THRUST_NAMESPACE_BEGIN
ARGAND_CROSSING(Host, cuda_cub::tag)
ARGAND_CROSSING(cuda_cub::tag, Host)
THRUST_NAMESPACE_END
#undef ARGAND_CROSSING
#endif
