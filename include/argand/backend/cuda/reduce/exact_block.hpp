// An exact sum within one block: in each thread's registers while that loses nothing, and else in shared digits.
#pragma once

#include <argand/backend/cuda/device/collective.hpp>
#include <argand/reducer/exact.hpp>
#include <argand/reducer/sum.hpp>

namespace argand::detail::gpu {

/// The block's digits, in shared memory. Each lane has a copy in its own bank, so a warp's additions never conflict.
/// Every thread makes each call, and a barrier must come before it.
template <class Format> struct shared_digits {
  digit_t copies[Format::size][warp_size];
  std::int64_t totals[Format::size + 1]; ///< The last is spare.
  exact_state<Format> balanced;

  __device__ __forceinline__ void clear(int threads) {
    for (int place = warp_index(); place < Format::size; place += threads / warp_size) {
      copies[place][lane_index()] = 0;
    }
  }

  /// Each lane starts from a different bank.
  __device__ __forceinline__ void total_copies(int threads) {
    for (int place = thread_index(); place < Format::size; place += threads) {
      std::int64_t sum = 0;
      ARGAND_UNROLL
      for (int copy = 0; copy < warp_size; ++copy) {
        sum += copies[place][copy ^ lane_index()];
      }
      totals[place] = sum;
    }
  }

  /// It ends with a barrier.
  __device__ __forceinline__ void balance_totals(int threads) {
    for (int place = thread_index(); place < Format::size; place += threads) {
      balanced.cells[place] = balanced_digit(totals, place);
    }
    __syncthreads();
  }
};

/// One lane's copy, which that lane of every warp shares.
struct shared_cells {
  digit_t (*rows)[warp_size];

  [[nodiscard]] __device__ __forceinline__ digit_t add(int place, digit_t amount) const {
    return atomicAdd(at(place), amount);
  }
  [[nodiscard]] __device__ __forceinline__ digit_t trim(int place) const {
    return atomicAnd(at(place), digit_t{radix - 1});
  }
  __device__ __forceinline__ void mark(int place) const { atomicOr(at(place), 1); }
  static __device__ __forceinline__ bool any(bool condition) { return __any_sync(whole_warp, condition ? 1 : 0) != 0; }

  [[nodiscard]] __device__ __forceinline__ digit_t* at(int place) const { return rows[place] + lane_index(); }
};

/// A sum in two doubles, about 104 bits. The rounding errors of `high` are summed both upward and downward, so the
/// true sum is high + up if those agree. An overflow, an infinity or a NaN makes them differ too.
struct bracketed_sum {
  double high;
  double up;
  double down;

  /// Moves what it can into `high`, which leaves the most room below.
  static __device__ __forceinline__ bracketed_sum of(const double_word<double>& sum) {
    const auto tight = two_sum(sum.high, sum.low);
    return {tight.high, tight.low, tight.low};
  }

  __device__ __forceinline__ void add(double x) {
    const auto sum = two_sum(high, x);
    high = sum.high;
    up = __dadd_ru(up, sum.low);
    down = __dadd_rd(down, sum.low);
  }
};

/// One thread's accumulator for `accumulate_tiles`. It tries each batch in registers, with no branch. If any lane lost
/// a bit, the warp sends its earlier sums, that batch and the next few to the shared digits instead.
template <class Terms> struct register_accumulator {
  using format = typename Terms::format;
  /// One for each part, and as many again for the rounding errors of long products.
  static constexpr int sums = format::parts * (format::has_long_products ? 2 : 1);
  struct state {
    double_word<double> items[sums];
    unsigned untried; ///< How many more batches go straight to the shared digits.
  };
  digit_adder<format, shared_cells> to_shared; ///< The whole warp makes each call.

  [[nodiscard]] __device__ __forceinline__ state identity() const { return {}; }
  [[nodiscard]] __device__ __forceinline__ state initial() const { return {}; }

  template <class Slots, class Values>
  __device__ __forceinline__ void add(state& held, const Slots& slots, const Values& lazy) const {
    // A slot that holds nothing becomes a zero, whose terms add nothing.
    using value = kernel_t<value_in_t<Values>>;
    batch<value, Slots::count> values;
    ARGAND_UNROLL
    for (int k = 0; k < Slots::count; ++k) {
      values.items[k].set(terms_of<value, Slots, Values>{slots, lazy}(k));
    }
    if (held.untried == 0 && try_in_registers(held, values)) {
      return;
    }
    held.untried = (held.untried + batches_between_trials - 1) % batches_between_trials;
    for_each_term(opaque(values), to_shared);
  }

  __device__ __forceinline__ void spill(const state& held) const {
    ARGAND_UNROLL
    for (int i = 0; i < sums; ++i) {
      if (shared_cells::any(held.items[i].high != 0 || held.items[i].low != 0)) {
        to_shared.add_double(i % format::parts, held.items[i].high);
        to_shared.add_double(i % format::parts, held.items[i].low);
      }
    }
  }

private:
  static constexpr unsigned batches_between_trials = 16;

  struct trial {
    bracketed_sum items[sums];
    bool is_exact = true;

    __device__ __forceinline__ void operator()(int part, double x) { items[part].add(x); }

    // The error of a product rounds only if it underflows.
    __device__ __forceinline__ void operator()(int part, double a, double b) {
      const double product = unfused_product(a, b);
      const double error = __fma_ru(a, b, -product);
      is_exact &= error == __fma_rd(a, b, -product);
      items[part].add(product);
      items[format::parts + part].add(error);
    }
  };

  /// If a bit is lost, it takes in none of the values, and empties the registers.
  template <class Values> __device__ __forceinline__ bool try_in_registers(state& held, const Values& values) const {
    trial attempt;
    ARGAND_UNROLL
    for (int i = 0; i < sums; ++i) {
      attempt.items[i] = bracketed_sum::of(held.items[i]);
    }
    for_each_term(values, attempt);
    ARGAND_UNROLL
    for (const bracketed_sum& sum : attempt.items) {
      attempt.is_exact &= sum.up == sum.down;
    }
    if (shared_cells::any(!attempt.is_exact)) {
      spill(cuda::std::exchange(held, {}));
      return false;
    }
    ARGAND_UNROLL
    for (int i = 0; i < sums; ++i) {
      held.items[i] = {attempt.items[i].high, attempt.items[i].up};
    }
    return true;
  }

  /// The compiler would start the slow path's work before the trial, and run out of registers.
  template <class Values> static __device__ __forceinline__ Values opaque(const Values& values) {
    auto words = pieces<Values>::of(values);
    ARGAND_UNROLL
    for (auto& each : words.items) {
      asm volatile("" : "+r"(each));
    }
    return words.value();
  }

  template <class T, int Count, class Add>
  static __device__ __forceinline__ void for_each_term(const batch<T, Count>& values, Add& to) {
    ARGAND_UNROLL
    for (int k = 0; k < Count; ++k) {
      Terms::for_each(values(k), to);
    }
  }
};

} // namespace argand::detail::gpu
