// The sum with no rounding until the end, which makes it the same in any order.
#pragma once

#include <argand/reducer/accumulator.hpp>
#include <argand/reducer/exact_rounding.hpp>
#include <argand/reducer/exact_terms.hpp>

namespace argand::detail {

/// Cells that one thread has to itself.
struct private_cells {
  digit_t* first;

  [[nodiscard]] ARGAND_INLINE digit_t add(int place, digit_t amount) const {
    return cuda::std::exchange(first[place], static_cast<digit_t>(std::int64_t{first[place]} + amount));
  }
  [[nodiscard]] ARGAND_INLINE digit_t trim(int place) const {
    return cuda::std::exchange(first[place], first[place] & digit_t{radix - 1});
  }
  ARGAND_INLINE void mark(int place) const { first[place] = 1; }
  static ARGAND_INLINE bool any(bool condition) { return condition; }
};

struct keep_digits {
  template <class State> ARGAND_INLINE State operator()(const State& balanced) const { return balanced; }
};

/// Sums the `Terms` of each value and of `init`. `Finish` makes the result from the balanced digits. A state is too
/// large for a GPU thread, so these members run on the host, and the CUDA back end gives each block one state.
template <class Terms, class Init, class Finish> struct exact_accumulator {
  static constexpr bool keeps_digits = true;
  using terms = Terms;
  using finisher = Finish;
  using format = typename Terms::format;
  using state = exact_state<format>;
  Init init;

  [[nodiscard]] state identity() const { return {}; }
  [[nodiscard]] state initial() const {
    state sum{};
    add(sum, lone_slot{}, repeated<Init>{init});
    return sum;
  }

  template <class Slots, class Values> void add(state& sum, const Slots& slots, const Values& values) const {
    const adder to_sum{{sum.cells}};
    for (int k = 0; k < Slots::count && slots.holds(k); ++k) {
      Terms::for_each(values(k), to_sum);
    }
  }

  [[nodiscard]] state merge(state a, const state& b) const {
    const adder to_a{{a.cells}};
    for (int place = 0; place < format::size; ++place) {
      if (place % format::row < format::digits) {
        to_a.add_digit(place, balanced_digit(b.cells, place));
      } else {
        a.cells[place] |= b.cells[place];
      }
    }
    return a;
  }

  [[nodiscard]] auto finish(const state& sum) const {
    state balanced;
    for (int place = 0; place < format::size; ++place) {
      balanced.cells[place] = balanced_digit(sum.cells, place);
    }
    return Finish{}(balanced);
  }

  /// Its result is its state. Only the first rank counts the initial value.
  [[nodiscard]] exact_accumulator<Terms, Init, keep_digits> for_one_rank(bool is_first) const {
    return {is_first ? init : Init{}};
  }

private:
  using adder = digit_adder<format, private_cells>;
};

/// Of values that T holds, from zero.
template <class T> using exact_sum_accumulator = exact_accumulator<plain_terms<T, T>, part_t<T>, rounded_sum<T>>;

} // namespace argand::detail
