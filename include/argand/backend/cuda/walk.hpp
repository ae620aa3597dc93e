// Which thread takes which elements of a strided map. Tiling is only a matter of splitting and reordering dimensions,
// so it is done here on the host, and the kernel only follows the plan.
#pragma once

#include <argand/backend/cuda/build.hpp>
#include <argand/tensor/dimensions.hpp>

#include <array>
#include <numeric>

namespace argand::detail::gpu {

/// A thread takes up to `PerThread` elements, `step` apart, from its place in `threads`. Splitting a dimension pads
/// it, so two further operands count along the split ones: `unrolled` and `blocked`, each up to its limit.
template <int Operands, int Capacity, int PerThread> struct walk {
  static constexpr int unrolled = Operands;
  static constexpr int blocked = Operands + 1;
  index_space<Operands + 2, Capacity + 3> threads;
  offsets<Operands> step;
  index_t unrolled_step;
  index_t unrolled_limit;
  index_t blocked_limit;
  bool is_in_order; ///< Whether the blocks follow the output's memory.
};

template <int Operands, int Capacity, int PerThread> class walk_planner {
  using result = walk<Operands, Capacity, PerThread>;
  using counted = dimension<Operands + 2>;

public:
  /// `shape` is in the order of the output's memory.
  explicit walk_planner(const dimensions<Operands, Capacity>& shape) {
    for (const auto& each : shape) {
      shape_.append(each.template widened<Operands + 2>());
    }
    if (!tile_transposed()) {
      unroll_best_dimension();
      is_in_order_ = !block_for_reuse();
    }
  }

  [[nodiscard]] result planned() const {
    offsets<Operands> step{};
    std::copy_n(step_.of, Operands, step.of);
    return {index_space<Operands + 2, Capacity + 3>(shape_),
            step,
            step_.of[result::unrolled],
            unrolled_limit_,
            blocked_limit_,
            is_in_order_};
  }

private:
  static constexpr index_t warp = 32;
  static constexpr index_t block = 256;

  /// Takes the fastest `extent` off a dimension, and leaves the rest.
  static counted split_off(counted& whole, index_t extent) {
    const counted inner{smaller(extent, whole.extent), whole.strides};
    whole = {divide_up(whole.extent, inner.extent), whole.strides.times(inner.extent)};
    return inner;
  }

  /// No more lanes than a dimension gives full work to.
  static index_t useful(const counted& whole, index_t lanes) {
    return smaller(lanes, divide_up(whole.extent, index_t{PerThread}));
  }

  /// Shares a dimension between `lanes` neighbouring threads, which it returns, and each thread's own elements.
  counted unroll(counted& whole, index_t lanes) {
    unrolled_limit_ = whole.extent;
    whole.strides.of[result::unrolled] = 1;
    const counted inner = split_off(whole, lanes);
    step_ = split_off(whole, PerThread).strides;
    return inner;
  }

  void mark_blocked(counted& whole) {
    blocked_limit_ = whole.extent;
    whole.strides.of[result::blocked] = 1;
  }

  void insert_all(int position, std::initializer_list<counted> added) {
    for (const counted* each = added.end(); each != added.begin();) {
      shape_.insert(position, *--each);
    }
  }

  /// Where an input's fastest dimension is not the output's, a warp takes a patch that is contiguous in both.
  bool tile_transposed() {
    for (int written = 0; written < shape_.rank && shape_.size(written) < warp / 4; ++written) {
      if (const int read = shape_.faster_in_an_input(written); read != written) {
        tile(written, read);
        return true;
      }
    }
    return false;
  }

  void tile(int written, int read) {
    counted along_input = shape_.remove(read);
    counted along_output = shape_.remove(written);
    const index_t inside = shape_.size(written);
    if (along_input.extent < warp && along_input.extent < along_output.extent) {
      const counted lanes = unroll(along_output, useful(along_output, along_input.extent < 4 ? warp : warp / 2));
      insert_all(written, {lanes, along_input, along_output});
    } else if (along_output.extent <= 8) {
      const counted lanes = unroll(along_input, useful(along_input, divide_up(warp, inside * along_output.extent) * 2));
      insert_all(written, {along_output, lanes, along_input});
    } else {
      mark_blocked(along_output);
      constexpr index_t across = 8;
      constexpr index_t down = warp / across;
      const counted output_lanes = split_off(along_output, across);
      const counted input_lanes = unroll(along_input, useful(along_input, down));
      const counted warps = split_off(along_output, block / warp);
      insert_all(written, {output_lanes, input_lanes, warps, along_output, along_input});
    }
  }

  static index_t slots_for(index_t extent, index_t lanes) {
    return divide_up(extent, lanes * PerThread) * lanes * PerThread;
  }

  /// The lanes that fill a block, with `inside` threads for each.
  static index_t lanes_for_block(const counted& whole, index_t inside) {
    return useful(whole, divide_up(block, inside));
  }

  /// More, so that in a dense output a thread's later stores are as well aligned as its first, as far as empty slots
  /// allow.
  static index_t aligning_lanes(const counted& whole, index_t inside) {
    const index_t least = lanes_for_block(whole, inside);
    for (index_t alignment = warp; alignment > 1; alignment /= 2) {
      const index_t multiple = alignment / std::gcd(inside, alignment);
      const index_t lanes = divide_up(least, multiple) * multiple;
      if (lanes * inside <= 8 * block && slots_for(whole.extent, lanes) <= slots_for(whole.extent, least) * 11 / 8) {
        return lanes;
      }
    }
    return least;
  }

  /// The dimension that leaves the fewest slots empty, and still gives a warp neighbouring elements.
  void unroll_best_dimension() {
    int best = 0;
    double best_score = 0;
    for (int i = 0; i < shape_.rank; ++i) {
      const index_t extent = shape_.items[i].extent;
      const index_t lanes = lanes_for_block(shape_.items[i], shape_.size(i));
      const index_t padded = slots_for(extent, lanes);
      const double score = static_cast<double>(extent) / static_cast<double>(padded) *
                           static_cast<double>(smaller(lanes * shape_.size(i), +warp));
      if (score > best_score * 1.05) {
        best = i;
        best_score = score;
      }
    }
    const index_t inside = shape_.size(best);
    counted whole = shape_.remove(best);
    const counted lanes = unroll(whole, aligning_lanes(whole, inside));
    insert_all(best, {lanes, whole});
  }

  /// The operand numbers of the inputs that may not stay in the cache, and 0 for the others.
  [[nodiscard]] std::array<int, Operands> large_inputs() const {
    std::array<int, Operands> large{};
    for (int input = 1; input < Operands; ++input) {
      index_t elements = step_.of[input] == 0 ? 1 : PerThread;
      std::for_each(shape_.begin(), shape_.end(),
                    [&](const counted& each) { elements *= each.strides.of[input] == 0 ? 1 : each.extent; });
      large.data()[input] = elements > (index_t{1} << 18) ? input : 0;
    }
    return large;
  }

  /// An input that repeats only after more than the cache holds would be read again each time. Its repeats are
  /// brought inside the slower dimensions. Returns whether there were any.
  bool block_for_reuse() {
    constexpr index_t threads_in_cache = index_t{1} << 14;
    int crossing = 0;
    while (crossing < shape_.rank && shape_.size(crossing + 1) <= threads_in_cache) {
      ++crossing;
    }
    const auto repeats = [large = large_inputs()](const counted& each) {
      return std::any_of(large.begin(), large.end(),
                         [&](int input) { return input > 0 && each.strides.of[input] == 0; });
    };
    if (crossing == shape_.rank || std::none_of(shape_.begin() + crossing + 1, shape_.end(), repeats)) {
      return false;
    }
    const index_t inside = shape_.size(crossing);
    counted whole = shape_.remove(crossing);
    if (repeats(whole)) {
      shape_.insert(crossing, whole);
      return false;
    }
    mark_blocked(whole);
    const counted near = split_off(whole, divide_up(whole.extent, divide_up(whole.extent * inside, threads_in_cache)));
    shape_.insert(crossing, whole);
    std::stable_partition(shape_.begin() + crossing, shape_.end(), repeats);
    shape_.insert(crossing, near);
    return true;
  }

  dimensions<Operands + 2, Capacity + 3> shape_;
  offsets<Operands + 2> step_{};
  index_t unrolled_limit_ = 1;
  index_t blocked_limit_ = 1;
  bool is_in_order_ = false;
};

} // namespace argand::detail::gpu
