// Thrust's algorithms on runs of equal keys. The operator must be associative, and need not commute.
#pragma once

#include <argand/algorithm/accumulation.hpp>

#include <thrust/pair.h>

namespace argand {
namespace detail {

/// The standard functors compare numbers as argand's does, which needs no global operator and runs on the device.
template <class Key, class Equal> auto own_equality(const Equal& equal) {
  if constexpr (!is_any_of_v<Equal, thrust_functors::equal_to, cuda::std::equal_to, std::equal_to> ||
                !takes_whole<Equal, Key>()) {
    return equal;
  } else {
    return conditional_t<is_number_v<Key>, op::equal_to, cuda::std::equal_to<>>{};
  }
}

template <class Backend, class Keys, class Equal>
auto changes_in(Backend& backend, const Keys& keys, index_t n, const Equal& equal) {
  const auto own = detail::bind(backend, own_equality<value_t<Keys>>(equal));
  return key_changes<as_range<Keys>, remove_cv_t<decltype(own)>>{{}, line_of(keys, n), {own}};
}

/// Whether an array of one tree lies within n elements of an array of another, in the same allocation.
template <class Backend, class A, class B> bool may_meet_within(Backend& backend, index_t n, const A& a, const B& b) {
  bool meets = false;
  detail::for_each_buffer(a, site_in(n), [&](const buffer& one, const auto& /*at*/) {
    detail::for_each_buffer(b, site_in(n), [&](const buffer& other, const auto& /*at*/) {
      meets =
          meets || (one.overlaps(other) && backend.may_share_allocation(address_of(one.data), address_of(other.data)));
    });
  });
  return meets;
}

template <scan_kind Kind, class Backend, class Keys, class Values, class Output, class Equal, class Operator,
          class... Init>
Output scan_keyed(Backend& backend, Keys first, Keys last, Values values, Output out, Equal equal, Operator function,
                  const Init&... init) {
  const index_t n = length_of(first, last);
  const auto work = accumulate<value_t<decltype(tree_of(values))>>(backend, into<stored_t<Output>>{}, tree_of(values),
                                                                   function, init...);
  if constexpr (!is_misuse_v<decltype(work)>) {
    if (n > 0) {
      const auto sink = sink_of(out);
      const auto ready = prepared(backend, n, work.source, sink);
      // A key is read again for the element before it, so keys that are the output are copied first.
      auto keys = tree_of(first);
      std::vector<std::shared_ptr<char>> copies;
      detail::require_reachable(backend, keys, site_in(n));
      require_no_overlap(keys, site_in(n), sink, site_in(n), true);
      detail::for_each_leaf(keys, site_in(n), [&](auto& each, const auto& at) {
        if constexpr (is_array_leaf_v<std::decay_t<decltype(each)>>) {
          if (may_meet_within(backend, n, each, sink)) {
            copies.push_back(detail::redirect(backend, each, at.reach()));
          }
        }
      });
      const auto apart = read_first(backend, keys, site_in(n), sink, site_in(n), false);
      backend.template scan_by_key<Kind>(changes_in(backend, apart.source, n, equal), line_of(ready.source, n),
                                         work.accumulator, line_of(sink, n));
    }
  }
  return advanced(out, n);
}

struct inclusive_scan_by_key_algorithm {
  ARGAND_USAGE("inclusive_scan_by_key([policy,] keys_first, keys_last, values, out [, equal [, op]])")

  template <class Backend, class Keys, class Values, class Output, if_iterators<Keys, Values, Output> = 0,
            class Equal = cuda::std::equal_to<>, class Operator = op::plus, enable_if_t<!is_number_v<Equal>, int> = 0>
  Output operator()(Backend& backend, Keys first, Keys last, Values values, Output out, Equal equal = {},
                    Operator function = {}) const {
    return scan_keyed<scan_kind::inclusive>(backend, first, last, values, out, equal, function);
  }
};

struct exclusive_scan_by_key_algorithm {
  ARGAND_USAGE("exclusive_scan_by_key([policy,] keys_first, keys_last, values, out [, init [, equal [, op]]])")

  template <class Backend, class Keys, class Values, class Output, if_iterators<Keys, Values, Output> = 0,
            class Init = element_t<Values>, class Equal = cuda::std::equal_to<>, class Operator = op::plus>
  Output operator()(Backend& backend, Keys first, Keys last, Values values, Output out, const Init& init = zero<Init>(),
                    Equal equal = {}, Operator function = {}) const {
    return scan_keyed<scan_kind::exclusive>(backend, first, last, values, out, equal, function, init);
  }
};

struct reduce_by_key_algorithm {
  ARGAND_USAGE("reduce_by_key([policy,] keys_first, keys_last, values, keys_out, values_out [, equal [, op]])")

  template <class Backend, class Keys, class Values, class KeysOut, class Output,
            if_iterators<Keys, Values, KeysOut, Output> = 0, class Equal = cuda::std::equal_to<>,
            class Operator = op::plus>
  thrust::pair<KeysOut, Output> operator()(Backend& backend, Keys first, Keys last, Values values, KeysOut keys_out,
                                           Output out, Equal equal = {}, Operator function = {}) const {
    const index_t n = length_of(first, last);
    const auto work =
        accumulate<value_t<decltype(tree_of(values))>>(backend, into<stored_t<Output>>{}, tree_of(values), function);
    index_t count = 0;
    if constexpr (!is_misuse_v<decltype(work)>) {
      if (n > 0) {
        count = run(backend, n, applied(make_tuple{}, tree_of(first), work.source), equal, work.accumulator,
                    applied(make_tuple{}, sink_of(keys_out), sink_of(out)));
      }
    }
    return {advanced(keys_out, count), advanced(out, count)};
  }

private:
  /// The outputs need room only for the segments. Those are counted first if their number decides an overlap.
  template <class Backend, class Inputs, class Equal, class Accumulator, class Outputs>
  static index_t run(Backend& backend, index_t n, const Inputs& inputs, const Equal& equal,
                     const Accumulator& accumulator, const Outputs& outputs) {
    using cuda::std::get;
    backend.require_able_to_wait();
    index_t checked = 1;
    if (Inputs::hides_memory || Outputs::hides_memory || may_meet_within(backend, n, inputs, outputs) ||
        may_meet_within(backend, n, get<0>(outputs.children), get<1>(outputs.children))) {
      detail::require_reachable(backend, inputs, site_in(n));
      checked +=
          backend.reduce(n - 1, changes_in(backend, get<0>(inputs.children), n, equal), sum_accumulator<index_t>{});
    }
    const auto ready = prepared(backend, inputs, site_in(n), outputs, site_in(checked), false);
    return backend.reduce_by_key(changes_in(backend, get<0>(ready.source.children), n, equal),
                                 line_of(get<1>(ready.source.children), n), accumulator,
                                 line_of(get<0>(outputs.children), n), line_of(get<1>(outputs.children), n));
  }
};

} // namespace detail

/// inclusive_scan_by_key([policy,] keys_first, keys_last, values, out [, equal [, op]]) starts again at each key that
/// is not equal to the one before it. The output may be the values or the keys. Returns the end of the output.
inline constexpr detail::algorithm<detail::inclusive_scan_by_key_algorithm> inclusive_scan_by_key{};

/// exclusive_scan_by_key([policy,] keys_first, keys_last, values, out [, init [, equal [, op]]])
inline constexpr detail::algorithm<detail::exclusive_scan_by_key_algorithm> exclusive_scan_by_key{};

/// reduce_by_key([policy,] keys_first, keys_last, values, keys_out, values_out [, equal [, op]]) writes the first key
/// and the sum of each run of equal keys. It waits, and returns the ends of both outputs. They may not overlap the
/// inputs.
inline constexpr detail::algorithm<detail::reduce_by_key_algorithm> reduce_by_key{};

} // namespace argand
