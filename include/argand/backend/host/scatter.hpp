// Scatter-add on the host: in order, on one thread.
#pragma once

#include <argand/backend/host/bin_sums.hpp>
#include <argand/reducer/sum.hpp>

#include <utility>

namespace argand::detail::host {

/// A bin takes this many values as they come. With a rounding to convert them, and one for the sum of any others, that
/// is within 4 eps.
inline constexpr std::uint8_t most_plain_additions = 6;

template <class Sum, class Values, class Indices, class T> class scatter {
public:
  // NOLINTNEXTLINE(modernize-pass-by-value): trees have nothing to move.
  scatter(index_t n, const Values& values, const Indices& indices, const bins<T>& target)
      : n_(n), values_(values), indices_(indices), target_(target) {}

  // Each way returns the number of values that have no bin, and writes only once it can no longer fail.

  [[nodiscard]] index_t add_plainly() const {
    if (target_.rejected == nullptr && !surely_all_have_bins()) {
      static_cast<void>(checked(for_each(0, n_, [](const auto&... /*nothing*/) {})));
    }
    return add_plainly(0, n_);
  }

  [[nodiscard]] index_t add_within_bound() const {
    // An output narrower than the values might overflow on the way.
    if ((is_same_v<working_t<T>, working_t<sum>> || std::is_integral_v<T>) && n_ / 4 < target_.count) {
      if (const auto counted = count_additions(); counted.excess.size() <= most_excess()) {
        return add_all_but_excess_plainly(counted);
      }
    }
    // Doubles add floats faster than a compensated sum does, and this many of them to within one eps of a float.
    if constexpr (is_same_v<part_t<sum>, float>) {
      if (n_ <= index_t{1} << 30) {
        return add_all_with(formed<for_few_terms>(formed<for_host_loops>(sum_accumulator<common_t<sum, double>>{})));
      }
    }
    return add_all_with(compensated_sum{});
  }

private:
  using sum = Sum;
  // A compensated sum in float keeps the bound for only about 2^24 additions.
  using compensated_sum = decltype(formed<for_host_loops>(
      sum_accumulator<common_t<sum, conditional_t<std::is_integral_v<sum>, sum, double>>>{}));

  struct tally {
    std::vector<index_t> excess; ///< The positions of values whose bins have had their plain additions.
    index_t rejected;
  };

  /// With more, a sum for every bin is sooner done.
  [[nodiscard]] std::size_t most_excess() const { return static_cast<std::size_t>(n_ / 16); }

  /// Calls `visit(bin, slot, values)` for each value of [begin, end). Returns how many have no bin.
  template <class Visit> index_t for_each(index_t begin, index_t end, Visit visit) const {
    // Copies, which stores cannot alias.
    const Values values = values_;
    const auto indices = places_of(indices_);
    const is_out_of_range is_rejected = target_.range_check();
    index_t rejected = 0;
    const auto take = [&](index_t i) __attribute__((always_inline)) {
      const slots<1, true> slot{i};
      if (const std::uint64_t bin = indices.fetch(slot)(0); __builtin_expect(is_rejected(bin), 0) == 0) {
        visit(bin, slot, values.fetch(slot));
      } else {
        ++rejected;
      }
    };
    // Unrolled by hand, since nvcc passes no pragma on to the host's compiler.
    for (; end - begin >= 2; begin += 2) {
      take(begin);
      take(begin + 1);
    }
    if (begin < end) {
      take(begin);
    }
    return rejected;
  }

  /// A quick test, in the indices' own width, where several are compared to an instruction. It never passes the
  /// greatest value of their type.
  [[nodiscard]] bool surely_all_have_bins() const {
    using index = decltype(+declval<value_t<Indices>>());
    using bits = std::make_unsigned_t<index>;
    const auto end =
        static_cast<bits>(smaller(target_.range_check().count, static_cast<std::uint64_t>(limits<index>::max())));
    bits any_outside = 0;
    for (index_t i = 0; i < n_; ++i) {
      any_outside |= static_cast<bits>(indices_.fetch(slots<1, true>{i})(0)) >= end ? 1 : 0;
    }
    return any_outside == 0;
  }

  template <class Accumulator> [[nodiscard]] index_t add_all_with(const Accumulator& /*kind*/) const {
    bin_sums<Accumulator> sums(n_, target_.count);
    const index_t rejected = checked(sums.take([&](auto add) { return for_each(0, n_, add); }));
    sums.add_to(target_.out);
    return rejected;
  }

  [[nodiscard]] index_t checked(index_t rejected) const {
    if (target_.rejected == nullptr) {
      target_.require_none_rejected(rejected, n_);
    }
    return rejected;
  }

  index_t add_plainly(index_t begin, index_t end) const { // NOLINT(modernize-use-nodiscard): it may be known already.
    return for_each(begin, end, [out = target_.out](std::uint64_t bin, const auto& /*slot*/, const auto& value) {
      using working = working_t<sum>;
      const slots<1, true> to{static_cast<index_t>(bin)};
      out.store(to,
                repeated<working>{plain_sum(convert<working>(to.load<T>(out.bytes)(0)), convert<working>(value(0)))});
    });
  }

  /// Bins that share a count only reach the limit sooner.
  [[nodiscard]] tally count_additions() const {
    const bin_places places(n_, target_.count, 16);
    std::vector<std::uint8_t> additions(places.count);
    std::vector<index_t> excess;
    const index_t rejected =
        for_each(0, n_, [&, places, counts = additions.data()](std::uint64_t bin, auto slot, const auto& /*value*/) {
          if (std::uint8_t& count = counts[places.of(bin)]; __builtin_expect(count < most_plain_additions, 1)) {
            ++count;
          } else if (excess.size() <= most_excess()) {
            excess.push_back(+slot.first);
          }
        });
    return {std::move(excess), checked(rejected)};
  }

  [[nodiscard]] index_t add_all_but_excess_plainly(const tally& counted) const {
    if (counted.excess.empty()) {
      return add_plainly(0, n_);
    }
    bin_sums<compensated_sum> sums(static_cast<index_t>(counted.excess.size()), target_.count);
    sums.take([&](auto add) {
      for (const index_t position : counted.excess) {
        for_each(position, position + 1, add);
      }
    });
    index_t next = 0;
    for (const index_t position : counted.excess) {
      add_plainly(std::exchange(next, position + 1), position);
    }
    add_plainly(next, n_);
    sums.add_to(target_.out);
    return counted.rejected;
  }

  index_t n_;
  Values values_;
  Indices indices_;
  bins<T> target_;
};

template <bool Repeatable, class Sum, class Values, class Indices, class T>
void scatter_add(index_t n, const Values& values, const Indices& indices, const bins<T>& target) {
  const scatter<Sum, Values, Indices, T> work(n, values, indices, target);
  index_t rejected = 0;
  if constexpr (Repeatable) {
    rejected = work.add_within_bound();
  } else {
    rejected = work.add_plainly();
  }
  if (target.rejected != nullptr) {
    char* const counter = reinterpret<char*>(target.rejected);
    store_element(counter, load_element<index_t>(counter) + rejected);
  }
}

} // namespace argand::detail::host
