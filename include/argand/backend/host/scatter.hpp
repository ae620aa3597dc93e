// Scatter-add on the host: in order, on one thread.
#pragma once

#include <argand/backend/host/primitives.hpp>
#include <argand/backend/host/sums.hpp>
#include <argand/source/bins.hpp>

#include <vector>

namespace argand::detail::host {

/// Numbers the bins that are hit. Where most cannot be, it hashes them, so that the cost follows the number of values.
class bin_numbers {
public:
  bin_numbers(index_t values, index_t bins) : count_(bins) {
    if (values < bins / 4) {
      for (count_ = 2; count_ < 2 * values; count_ *= 2) {
        --shift_;
      }
      bins_.assign(static_cast<std::size_t>(count_), unused);
    }
  }

  [[nodiscard]] index_t count() const { return count_; }
  [[nodiscard]] index_t bin_of(index_t number) const { return bins_.empty() ? number : bins_.data()[number]; }

  index_t number_of(index_t bin) {
    if (bins_.empty()) {
      return bin;
    }
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15; // Times 2^64. It spreads evenly spaced bins.
    auto number = static_cast<index_t>(static_cast<std::uint64_t>(bin) * golden_ratio >> shift_);
    while (bins_.data()[number] != bin && bins_.data()[number] != unused) {
      number = (number + 1) & (count_ - 1);
    }
    bins_.data()[number] = bin;
    return number;
  }

private:
  static constexpr index_t unused = -1;
  index_t count_;
  unsigned shift_ = 63;
  std::vector<index_t> bins_;
};

template <class Backend, class Values, class Indices, class T>
void scatter_add(Backend& backend, index_t n, Values values, Indices indices, bins<T> target) {
  const index_t rejected = backend.reduce(n, mapped(target.range_check(), indices), sum_accumulator<index_t>{});
  if (target.rejected == nullptr) {
    target.require_none_rejected(rejected, n);
  }
  using sum = common_t<T, typename Values::value_type>;
  const auto starting_at = [](working_t<sum> first) { return host::fastest_form(sum_accumulator<sum>{first}); };
  const auto accumulator = starting_at({});
  bin_numbers numbers(n, target.count);
  std::vector<decltype(accumulator.identity())> sums(static_cast<std::size_t>(numbers.count()));
  for (index_t i = 0; i < n; ++i) {
    const slots<1, true> from{i};
    if (const std::uint64_t index = indices.fetch(from)(0); target.range_check()(index) == 0) {
      accumulator.add(sums.data()[numbers.number_of(static_cast<index_t>(index))], from, values.fetch(from));
    }
  }
  for (index_t number = 0; number < numbers.count(); ++number) {
    // A zero sum leaves its bin alone, and may have none.
    if (const auto& added = sums.data()[number]; op::not_equal_to{}(accumulator.finish(added), false)) {
      const slots<1, true> to{numbers.bin_of(number)};
      const auto before = starting_at(convert<working_t<sum>>(to.load<T>(target.out.bytes)(0))).initial();
      target.out.store(to, repeated<sum>{accumulator.finish(accumulator.merge(before, added))});
    }
  }
  if (target.rejected != nullptr) {
    char* const counter = reinterpret<char*>(target.rejected);
    store_element(counter, load_element<index_t>(counter) + rejected);
  }
}

} // namespace argand::detail::host
