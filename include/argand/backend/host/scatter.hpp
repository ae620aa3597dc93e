// Scatter-add on the host: in order, on one thread.
#pragma once

#include <argand/backend/host/bin_sums.hpp>

namespace argand::detail::host {

/// A bin takes this many values as they come. With a rounding to convert them, and one for the sum of any others, that
/// is within 4 eps.
inline constexpr std::uint8_t most_plain_additions = 6;

/// Calls `visit(bin, slot, values)` for the value at each `position(i)`. Returns how many have no bin.
template <class Position, class Values, class Indices, class Visit>
index_t for_each_value(index_t n, Position position, Values values, Indices indices, is_out_of_range is_rejected,
                       Visit visit) {
  index_t rejected = 0;
  for (index_t i = 0; i < n; ++i) {
    const slots<1, true> slot{position(i)};
    if (const std::uint64_t bin = indices.fetch(slot)(0); __builtin_expect(is_rejected(bin), 0) == 0) {
      visit(bin, slot, values.fetch(slot));
    } else {
      ++rejected;
    }
  }
  return rejected;
}

/// A visitor that adds each value straight to the output.
template <class Sum, class T> auto adding_to(const array_sink<T>& out) {
  return [out](std::uint64_t bin, const slots<1, true>& /*slot*/, const auto& values) {
    const slots<1, true> to{static_cast<index_t>(bin)};
    using working = working_t<Sum>;
    out.store(to,
              repeated<working>{plain_sum(convert<working>(to.load<T>(out.bytes)(0)), convert<working>(values(0)))});
  };
}

/// Returns the number of values that have no bin.
template <bool Repeatable, class Values, class Indices, class T>
index_t add_to_bins(index_t n, const Values& values, const Indices& indices, const bins<T>& target) {
  using sum = common_t<T, typename Values::value_type>;
  const auto for_all = [&](auto visit) {
    return host::for_each_value(n, [](index_t i) { return i; }, values, indices, target.range_check(), visit);
  };
  // An output narrower than the values might overflow on the way.
  if (Repeatable && (!is_same_v<working_t<T>, working_t<sum>> || n / 4 >= target.count)) {
    bin_sums<sum> sums(n, target.count);
    const index_t rejected = sums.take(for_all);
    if (target.rejected == nullptr) {
      target.require_none_rejected(rejected, n);
    }
    sums.add_to(target.out);
    return rejected;
  }
  if (target.rejected == nullptr) {
    target.require_none_rejected(for_all([](const auto&... /*nothing*/) {}), n);
  }
  const auto add = host::adding_to<sum>(target.out);
  if constexpr (!Repeatable) {
    return for_all(add);
  } else {
    // Bins that share a count only reach the limit sooner.
    const bin_places places(n, target.count, 16);
    std::vector<std::uint8_t> additions(places.count);
    std::vector<index_t> left_over;
    const index_t rejected = for_all(
        [&left_over, add, places, counts = additions.data()](std::uint64_t bin, const auto& slot, const auto& value) {
          if (std::uint8_t& count = counts[places.of(bin)]; __builtin_expect(count < most_plain_additions, 1)) {
            ++count;
            add(bin, slot, value);
          } else {
            left_over.push_back(+slot.first);
          }
        });
    if (const auto count = static_cast<index_t>(left_over.size()); count > 0) {
      bin_sums<sum> sums(count, target.count);
      sums.take([&](auto visit) {
        return host::for_each_value(
            count, [&](index_t i) { return left_over.data()[i]; }, values, indices, target.range_check(), visit);
      });
      sums.add_to(target.out);
    }
    return rejected;
  }
}

template <bool Repeatable, class Values, class Indices, class T>
void scatter_add(index_t n, const Values& values, const Indices& indices, const bins<T>& target) {
  const index_t rejected = host::add_to_bins<Repeatable>(n, values, indices, target);
  if (target.rejected != nullptr) {
    char* const counter = reinterpret<char*>(target.rejected);
    store_element(counter, load_element<index_t>(counter) + rejected);
  }
}

} // namespace argand::detail::host
