// Reductions over segments of any length, which offsets give.
#pragma once

#include <argand/algorithm/reduction.hpp>

namespace argand {
namespace detail {

struct reduce_segments_algorithm {
  ARGAND_USAGE("reduce_segments(policy, in, offsets, out [, reducer] [, rejected]), on views")

  template <class Counter>
  using if_counter = enable_if_t<is_iterator_v<Counter> || std::is_null_pointer_v<Counter>, int>;

  template <class Backend, class In, class Offsets, class Out, class Reducer = reducer::sum,
            class Counter = std::uint64_t*, if_shaped<In, Offsets, Out> = 0, if_reducer<Reducer> = 0,
            if_counter<Counter> = 0>
  auto operator()(Backend& backend, const In& in, const Offsets& offsets, const Out& out, const Reducer& how = {},
                  Counter rejected = nullptr) const {
    ARGAND_REQUIRE(std::is_integral_v<element_of<shaped_t<Offsets>>>, "offsets are integers")
    {
      run(backend, as_shaped(in), as_shaped(offsets), as_shaped(out), how, counter_at(rejected));
    }
  }

  template <class Backend, class In, class Offsets, class Out, class Counter, if_shaped<In, Offsets, Out> = 0,
            if_counter<Counter> = 0>
  auto operator()(Backend& backend, const In& in, const Offsets& offsets, const Out& out, Counter rejected) const {
    return (*this)(backend, in, offsets, out, reducer::sum{}, rejected);
  }

private:
  template <class Backend, class In, class Offsets, class Out, class Reducer>
  static void run(Backend& backend, const In& in, const Offsets& offsets, const Out& out, const Reducer& how,
                  std::uint64_t* rejected) {
    detail::require_writable(out);
    const auto work = accumulation_by(in.tree, typed<value_t<decltype(in.tree)>, stored_by<Out>>(backend, how));
    if constexpr (!is_misuse_v<decltype(work)> && (Out::origin & read_only) == 0) {
      if (in.shape.rank != 1 || offsets.shape.rank != 1 || out.shape.rank != 1 ||
          offsets.shape.size() != out.shape.size() + 1) {
        refuse("the input, the offsets and the output have one axis, and the offsets one element more than the output. "
               "Their shapes are ",
               in.shape.shape(), ", ", offsets.shape.shape(), " and ", out.shape.shape());
      }
      if (rejected == nullptr && !backend.may_wait()) {
        refuse("reduce_segments under par_nosync cannot throw for a bad offset, so it needs the `rejected` counter");
      }
      if (out.shape.is_empty()) {
        return;
      }
      const array_leaf<std::uint64_t> counter(rejected);
      const index_t counters = rejected != nullptr ? 1 : 0;
      const auto ready = [&](const auto& tree, const auto& shape) {
        require_no_overlap(tree, site_in(shape), counter, site_in(counters), false);
        return prepared(backend, tree, site_in(shape), out.tree, site_in(out.shape), false);
      };
      detail::require_reachable(backend, counter, site_in(counters));
      require_no_overlap(out.tree, site_in(out.shape), counter, site_in(counters), false);
      const auto values = ready(work.source, in.shape);
      const auto bounds = ready(offsets.tree, offsets.shape);
      const auto line = line_of(bounds.source, offsets.shape);
      backend.reduce_segments(ragged<remove_cv_t<decltype(line)>>{line, out.shape.size(), in.shape.size(), rejected},
                              line_of(values.source, in.shape), work.accumulator, line_of(out.tree, out.shape));
    }
  }
};

} // namespace detail

/// reduce_segments(policy, in, offsets, out [, reducer] [, rejected]) reduces the elements from offsets[i] up to
/// offsets[i + 1] into out[i]. A segment whose offsets fall, or leave the input, is not written, and their number is
/// added to `*rejected`. Without that counter the call waits, and throws before it writes anything if there is one;
/// under par_nosync the counter is required.
inline constexpr detail::algorithm<detail::reduce_segments_algorithm> reduce_segments{};

} // namespace argand
