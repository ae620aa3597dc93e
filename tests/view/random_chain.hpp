// Applying the same random members to a view and to its model.
#pragma once

#include <algorithm/common.hpp>
#include <view/model.hpp>

#include <random>
#include <sstream>

namespace test {

template <class System> class random_chain {
public:
  model expected;
  std::ostringstream log;

  /// For a view that `is_written`, no step lets an element occur twice.
  random_chain(unsigned seed, int64_t about_size, bool is_written) : engine_(seed), is_written_(is_written) {
    index_list shape;
    const int64_t rank = between(1, seed % 2 == 0 ? 3 : 9);
    for (int64_t axis = 0; axis < rank; ++axis) {
      const double even = std::pow(static_cast<double>(about_size) / static_cast<double>(product_of(shape)),
                                   1.0 / static_cast<double>(rank - axis));
      shape.push_back(between(static_cast<int64_t>(even / 2) + 1, static_cast<int64_t>(1.5 * even) + 1));
      log << shape.back() << ' ';
    }
    expected = model::counting(shape);
  }

  int64_t between(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(engine_() % static_cast<unsigned>(most - least + 1));
  }
  size_t some_axis() { return engine_() % expected.rank(); }

  /// Up to three of the members that only change strides.
  template <class View> View strided(View view) {
    for (auto steps = engine_() % 4; steps > 0; --steps) {
      view = one_strided(view);
    }
    return view;
  }

  template <class View> auto rolled(const View& view) {
    const size_t axis = some_axis();
    const int64_t shift = between(-2 * expected.shape[axis], 2 * expected.shape[axis]);
    note("roll", axis, shift);
    expected = expected.rolled(axis, shift);
    return strided(view.roll(static_cast<int>(axis), shift));
  }

  template <class View> auto shifted(const View& view) {
    const bool is_inverse = engine_() % 2 == 0;
    std::vector<size_t> axes = shuffled(expected.rank());
    axes.resize(some_axis() + 1);
    for (const size_t axis : axes) {
      note(is_inverse ? "ifftshift" : "fftshift", axis);
      expected = expected.rolled(axis, (expected.shape[axis] + (is_inverse ? 1 : 0)) / 2);
    }
    return strided(is_inverse ? view.ifftshift(axes) : view.fftshift(axes));
  }

  template <class View> auto padded(const View& view) {
    const size_t axis = some_axis();
    const int64_t before = between(0, 2);
    const int64_t after = between(0, 2);
    note("pad", axis, before, after);
    expected = expected.along(axis, before + expected.shape[axis] + after, [&](int64_t i) { return i - before; });
    return strided(view.pad(static_cast<int>(axis), before, after));
  }

  /// The indices are every second of an array, from its end.
  template <class View> auto taken(const View& view) {
    const size_t axis = some_axis();
    const int64_t n = expected.shape[axis];
    std::vector<size_t> chosen = shuffled(static_cast<size_t>(n));
    chosen.resize(static_cast<size_t>(between((n + 1) / 2, n)));
    if (!is_written_ && n > 0) {
      chosen.push_back(chosen.front());
    }
    std::vector<int> spaced(2 * chosen.size(), -1);
    for (size_t i = 0; i < chosen.size(); ++i) {
      spaced[spaced.size() - 1 - 2 * i] = static_cast<int>(chosen[i]);
    }
    note("take", axis, chosen.size());
    expected = expected.along(axis, static_cast<int64_t>(chosen.size()),
                              [&](int64_t i) { return static_cast<int64_t>(chosen[static_cast<size_t>(i)]); });
    const auto indices = argand::view(indices_.emplace_back(spaced).begin(), spaced.size());
    return strided(view.take(static_cast<int>(axis), indices.slice(0, -1, INT64_MIN, -2)));
  }

private:
  template <class... Arguments> void note(const char* name, const Arguments&... arguments) {
    ((log << '.' << name) << ... << (' ' + std::to_string(arguments)));
  }

  std::vector<size_t> shuffled(size_t count) {
    std::vector<size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    std::shuffle(all.begin(), all.end(), engine_);
    return all;
  }

  template <class View> View one_strided(const View& view) {
    const size_t axis = some_axis();
    const int64_t n = expected.shape[axis];
    const auto kind = engine_() % 9;
    if (kind < 3) {
      const auto order = shuffled(expected.rank());
      std::for_each(order.begin(), order.end(), [&](size_t each) { note("permute", each); });
      expected = expected.permuted(order);
      return view.permute(order);
    }
    if (kind == 3) {
      note("flip", axis);
      expected = expected.along(axis, n, [&](int64_t i) { return n - 1 - i; });
      return view.flip(axis);
    }
    if (kind == 4) {
      return sliced(view, axis);
    }
    if (kind == 5) {
      return split(view, axis);
    }
    if (kind == 6) {
      return windowed(view, axis);
    }
    return expected.rank() == 1 || n == 0 ? view : dropped(view, axis, kind == 7);
  }

  template <class View> View sliced(const View& view, size_t axis) {
    const int64_t n = expected.shape[axis];
    const int64_t first = between(0, n / 4);
    const int64_t step = between(1, 2);
    note("slice", axis, first, step);
    expected = expected.along(axis, (n - first + step - 1) / step, [&](int64_t i) { return first + i * step; });
    return view.slice(static_cast<int>(axis), first, n, step);
  }

  template <class View> View split(const View& view, size_t axis) {
    const int64_t factor = std::gcd(expected.shape[axis], between(2, 12));
    note("split", axis, factor);
    expected.shape[axis] /= factor;
    expected.shape.insert(expected.shape.begin() + static_cast<int>(axis), factor);
    return view.reshape(expected.shape);
  }

  template <class View> View windowed(const View& view, size_t axis) {
    const int64_t length = std::min(between(1, 3), expected.shape[axis]);
    const int64_t step = between(is_written_ ? std::max<int64_t>(length, 1) : 1, 3);
    note("windows", axis, length, step);
    index_list shape = expected.shape;
    shape[axis] = (shape[axis] - length) / step + 1;
    shape.push_back(length);
    expected = expected.gathered(shape, [&](index_list& index) { index[axis] = index[axis] * step + index.back(); });
    return view.windows(static_cast<int>(axis), length, step);
  }

  /// By `at`, or by a diagonal with the last axis.
  template <class View> View dropped(const View& view, size_t axis, bool picks) {
    const auto position = static_cast<int>(axis);
    const int64_t chosen = between(0, expected.shape[axis] - 1);
    picks = picks || axis + 1 == expected.rank();
    note(picks ? "at" : "diagonal", axis, chosen);
    index_list shape = expected.shape;
    shape.back() = picks ? shape.back() : std::min(shape.back(), shape[axis]);
    shape.erase(shape.begin() + position);
    expected = expected.gathered(
        shape, [&](index_list& index) { index.insert(index.begin() + position, picks ? chosen : +index.back()); });
    return picks ? view.at(position, chosen) : view.diagonal(position, view.rank() - 1);
  }

  std::mt19937 engine_;
  bool is_written_;
  std::vector<array<System, int>> indices_;
};

/// Sizes for each of the GPU's kernels. The host has one way for all, so it takes fewer large ones.
template <class System> int64_t size_for(unsigned seed) {
  if (seed % (System::is_device ? 5 : 50) == 0) {
    return seed % 3 == 0 ? 400000 : 2500000;
  }
  return seed % 3 == 0 ? 20000 : 200;
}

/// Small whole numbers, so that sums are exact, and different for any two near places.
template <class Z> Z value_for(int64_t place) {
  using R = argand::real_t<Z>;
  const int64_t laps = place / 4093;
  return place == model::gap ? Z{} : Z{static_cast<R>(place % 4093 + 1), static_cast<R>(laps)};
}

template <class Z> std::vector<Z> values_for(const index_list& places) {
  std::vector<Z> values(places.size());
  std::transform(places.begin(), places.end(), values.begin(), value_for<Z>);
  return values;
}

} // namespace test
