// Copying from and to host iterators that are not random-access: those of lists, streams and inserters.
#pragma once

#include <argand/view/boundary.hpp>

#include <memory>

namespace argand::detail {

template <class Iterator> using inserted_t = typename Iterator::container_type::value_type;

/// The type that an output iterator is assigned, or void if it does not say.
template <class Iterator, bool = has_v<inserted_t, Iterator>> struct assigned : identity<stored_t<Iterator>> {};
template <class Iterator> struct assigned<Iterator, true> : identity<inserted_t<Iterator>> {};
template <class T, class Char, class Traits>
struct assigned<std::ostream_iterator<T, Char, Traits>, false> : identity<T> {};

template <class Input, class Output> Output copy_in_order(Input first, Input last, Output out) {
  if constexpr (is_random_access<Input>()) {
    if (length_of(first, last) > 0) {
      detail::for_each_buffer(tree_of(first), site_in(length_of(first, last)),
                              [](const buffer& each, const auto& /*at*/) { require_usable(each); });
    }
  }
  using target = typename assigned<Output>::type;
  for (; first != last; ++first, ++out) {
    if constexpr (is_number_v<target> && is_number_v<element_t<Input>>) {
      *out = complex_cast<target>(static_cast<element_t<Input>>(*first));
    } else {
      *out = *first;
    }
  }
  return out;
}

/// Calls `transfer(from, n, to)` on random-access iterators. A side that has none goes through a buffer on the host.
template <class Input, class Output, class Transfer>
Output copy_through_buffers(Input first, Input last, Output out, Transfer transfer) {
  using element = element_t<Input>;
  constexpr index_t most = divide_up(index_t{1} << 20, index_t{sizeof(element)});
  if constexpr (is_random_access<Input>() && is_random_access<Output>()) {
    const index_t n = length_of(first, last);
    transfer(first, n, out);
    return advanced(out, n);
  } else {
    const auto buffer = std::make_unique<room<element>[]>(most);
    element* const held = &buffer[0].value;
    while (first != last) {
      index_t n = 0;
      if constexpr (is_random_access<Input>()) {
        n = smaller(length_of(first, last), most);
        transfer(first, n, held);
        first = advanced(first, n);
        out = copy_in_order(held, held + n, out);
      } else {
        for (; n < most && first != last; ++n, ++first) {
          buffer[static_cast<std::size_t>(n)].set(*first);
        }
        transfer(held, n, out);
        out = advanced(out, n);
      }
    }
    return out;
  }
}

} // namespace argand::detail
