// Scatter-add on the host: in order, on one thread.
#pragma once

#include <argand/backend/host/primitives.hpp>
#include <argand/backend/host/sums.hpp>
#include <argand/source/bins.hpp>

#include <cstdlib>
#include <memory>

namespace argand::detail::host {

template <class Backend, class Values, class Indices, class T>
void scatter_add(Backend& backend, index_t n, Values values, Indices indices, bins<T> target) {
  const index_t rejected = backend.reduce(n, mapped(target.range_check(), indices), sum_accumulator<index_t>{});
  if (target.rejected == nullptr) {
    target.require_none_rejected(rejected, n);
  }
  using sum = common_t<T, typename Values::value_type>;
  const auto starting_at = [](working_t<sum> first) { return host::fastest_form(sum_accumulator<sum>{first}); };
  const auto accumulator = starting_at({});
  struct running {
    decltype(accumulator.initial()) total;
    bool started;
  };
  // calloc maps zero pages as they are touched, so a large output costs only the part of it that is hit.
  const std::unique_ptr<running, void (*)(void*)> sums(
      static_cast<running*>(std::calloc(static_cast<std::size_t>(target.count) + 1, sizeof(running))), std::free);
  if (sums == nullptr) {
    throw std::bad_alloc();
  }
  for (index_t i = 0; i < n; ++i) {
    const slots<1, true> from{i};
    const std::uint64_t index = indices.fetch(from)(0);
    if (target.range_check()(index) == 0) {
      const slots<1, true> to{static_cast<index_t>(index)};
      running& bin = sums.get()[index];
      if (!bin.started) {
        bin = {starting_at(convert<working_t<sum>>(to.load<T>(target.out.bytes)(0))).initial(), true};
      }
      accumulator.add(bin.total, from, values.fetch(from));
      target.out.store(to, repeated<sum>{accumulator.finish(bin.total)});
    }
  }
  if (target.rejected != nullptr) {
    char* const counter = reinterpret<char*>(target.rejected);
    store_element(counter, load_element<index_t>(counter) + rejected);
  }
}

} // namespace argand::detail::host
