// A running sum for each bin of a scatter on the host.
#pragma once

#include <argand/backend/host/slots.hpp>
#include <argand/reducer/vectors.hpp>
#include <argand/view/bins.hpp>

#include <vector>

namespace argand::detail::host {

/// Places for bins in a table. Where most bins cannot be hit they share places, so that the cost follows the values.
struct bin_places {
  std::uint64_t count;
  std::uint64_t multiplier = 1;
  unsigned shift = 0;

  bin_places(index_t values, index_t bins, index_t most_bins_per_value) : count(static_cast<std::uint64_t>(bins)) {
    if (values < bins / most_bins_per_value) {
      multiplier = 0x9e3779b97f4a7c15; // The golden ratio times 2^64. It spreads evenly spaced bins.
      shift = static_cast<unsigned>(__builtin_clzll(2 * static_cast<std::uint64_t>(values) - 1));
      count = std::uint64_t{1} << (64 - shift);
    }
  }

  [[nodiscard]] bool are_shared() const { return shift > 0; }
  [[nodiscard]] std::uint64_t of(std::uint64_t bin) const { return bin * multiplier >> shift; }
};

/// Room for the sums of at least one value.
template <class Accumulator> class bin_sums {
public:
  bin_sums(index_t values, index_t bins)
      : places_(values, bins, 4), sums_(places_.count), owners_(places_.are_shared() ? places_.count : 0, unused) {}

  /// `for_each(add)` calls `add(bin, slot, values)` for each value.
  template <class ForEach> auto take(ForEach for_each) {
    const auto take_at = [&, sums = sums_.data()](auto place_of) {
      return for_each([=](std::uint64_t bin, const auto& slot, const auto& values) {
        Accumulator{}.add(sums[place_of(bin)], slot, values);
      });
    };
    return places_.are_shared() ? take_at([this](std::uint64_t bin) { return claim(bin); })
                                : take_at([](std::uint64_t bin) { return bin; });
  }

  template <class T> void add_to(const array_leaf<T> out) const {
    for (std::uint64_t place = 0; place < places_.count; ++place) {
      if (const auto added = sums_[place]; changes_bin(Accumulator{}.finish(added))) {
        const slots<1, true> bin{static_cast<index_t>(places_.are_shared() ? owners_[place] : place)};
        const Accumulator from_bin{
            held_as<typename Accumulator::held>(convert<typename Accumulator::value_type>(bin.load<T>(out.bytes)(0)))};
        out.store(bin, [&](int /*only*/) { return from_bin.finish(from_bin.merge(from_bin.initial(), added)); });
      }
    }
  }

private:
  static constexpr std::uint64_t unused = ~std::uint64_t{0};

  std::uint64_t claim(std::uint64_t bin) {
    std::uint64_t place = places_.of(bin);
    while (owners_[place] != bin && owners_[place] != unused) {
      place = (place + 1) & (places_.count - 1);
    }
    owners_[place] = bin;
    return place;
  }

  bin_places places_;
  std::vector<typename Accumulator::state> sums_;
  std::vector<std::uint64_t> owners_;
};

} // namespace argand::detail::host
