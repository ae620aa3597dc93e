// How a kernel calls the caller's functions, and reaches elements that need not be neighbours.
#pragma once

#include <argand/backend/cuda/device/memory.hpp>
#include <argand/view/leaves.hpp>

namespace argand::detail::gpu {

// As device functions, since nvcc lets no other code ask what a __device__ function returns.
template <class Function, class... Arguments>
__device__ auto accepts(int /*preferred*/, const Arguments&... arguments)
    -> decltype(void(declval<Function&>()(arguments...)), std::true_type{});
template <class Function, class... Arguments> __device__ std::false_type accepts(long, const Arguments&...);

template <int Columns, int Count> struct strided_slots;

struct device_side {
  using side = device_side;
  template <int Columns, int Count> using line_slots = strided_slots<Columns, Count>;
  static constexpr bool is_device = true;

  /// From device code, so that a host-only function is an error and not an empty kernel.
  template <class Function, class... Arguments>
  static __device__ __forceinline__ auto call(Function& function, const Arguments&... arguments) {
    ARGAND_REQUIRE(!std::is_pointer_v<Function>,
                   "a function pointer cannot be called on the device; wrap the function in a functor or a lambda")
    ARGAND_REQUIRE(decltype(accepts<Function>(0, arguments...))::value, ARGAND_NOT_CALLABLE)
    {
      return function(arguments...);
    }
  }

  template <class T, int Column, class Slots>
  static __device__ __forceinline__ batch<T, Slots::count> gather(const Slots& slots, const char* bytes) {
    batch<T, Slots::count> values;
    for_each_element<T, Column>(slots, bytes, [&](auto width, const char* address, int k) {
      load_as<width.value, 1>(address, values.items + k);
    });
    return values;
  }

  template <int Column, class Slots, class T>
  static __device__ __forceinline__ void scatter(const Slots& slots, char* bytes,
                                                 const batch<T, Slots::count>& values) {
    for_each_element<T, Column>(
        slots, bytes, [&](auto width, char* address, int k) { store_as<width.value, 1>(address, values.items + k); });
  }

  template <int Column, class Slots, class Iterator>
  static __device__ __forceinline__ auto read(const Slots& slots, const Iterator& first) {
    using element = element_t<Iterator>;
    return evaluate<kernel_t<element>>(slots, [&](int k) { return element(*at<Column>(slots, first, k)); });
  }

  /// From the `copy` of the iterator's values, if there is one.
  template <int Column, class Slots, class Iterator>
  static __device__ __forceinline__ auto read(const Slots& slots, const Iterator& first, const char* copy) {
    return copy != nullptr ? gather<kernel_t<element_t<Iterator>>, Column>(slots, copy) : read<Column>(slots, first);
  }

  template <int Column, class Slots, class Iterator, class T>
  static __device__ __forceinline__ void write(const Slots& slots, const Iterator& first,
                                               const batch<T, Slots::count>& values) {
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      if (slots.holds(k)) {
        *at<Column>(slots, first, k) = values(k);
      }
    }
  }

  /// Adds the number of `slots`, a bit each, to the counter.
  static __device__ __forceinline__ void count(std::uint64_t* counter, unsigned slots) {
    atomicAdd(reinterpret<unsigned long long*>(counter), static_cast<unsigned long long>(__popc(slots)));
  }

  /// Calls `move(width, address, k)` on each element of an array that the slots hold.
  template <class T, int Column, class Slots, class Byte, class Move>
  static __device__ __forceinline__ void for_each_element(const Slots& slots, Byte* bytes, Move move) {
    with_element_access<T>(bytes, [&](auto width) {
      ARGAND_UNROLL
      for (int k = 0; k < Slots::count; ++k) {
        if (slots.holds(k)) {
          move(width, bytes + slots.template position<Column>(k) * index_t{sizeof(T)}, k);
        }
      }
    });
  }

private:
  template <int Column, class Slots, class Iterator>
  static __device__ __forceinline__ Iterator at(const Slots& slots, const Iterator& first, int k) {
    return first + static_cast<difference_t<Iterator>>(slots.template position<Column>(k));
  }
};

} // namespace argand::detail::gpu
