// The type of every view, and the functions that make one.
#pragma once

#include <argand/view/reindexing.hpp>
#include <argand/view/reshaping.hpp>

#include <array>

namespace argand {

template <class Tree, unsigned Origin> class expression;

namespace detail {

template <class Tree, int Columns, unsigned Origin>
expression<Tree, Origin> as_view(const shaped<Tree, layout<Columns>, Origin>& made) {
  return expression<Tree, Origin>(made);
}

template <class T> inline constexpr bool is_view_v = false;
template <class Tree, unsigned Origin> inline constexpr bool is_view_v<expression<Tree, Origin>> = true;

template <class Tree, unsigned Origin>
struct is_device_only<expression<Tree, Origin>> : std::bool_constant<(Origin & device_only) != 0> {};

template <class... T> std::array<index_t, sizeof...(T)> list_of(T... extents) {
  return {static_cast<index_t>(extents)...};
}

using extent_list = std::initializer_list<std::int64_t>;

template <class... Inputs>
using if_inputs = enable_if_t<(has_v<shaped_t, Inputs> && ...) && (has_shape_v<Inputs> || ...), int>;

} // namespace detail

/// A view: a shape, and a recipe for each element. It owns nothing, and does no work until an algorithm takes it.
/// Keep one in an `auto`. A member that gets a bad axis or extent throws std::invalid_argument.
template <class Tree, unsigned Origin>
class expression : public detail::shaped<Tree, detail::layout<Tree::columns>, Origin> {
  using base = detail::shaped<Tree, detail::layout<Tree::columns>, Origin>;
  using index_t = std::int64_t;

public:
  explicit expression(const base& made) : base(made) {}

  [[nodiscard]] int rank() const { return this->shape.rank; }
  [[nodiscard]] index_t extent(index_t axis) const { return this->shape.items[this->shape.checked_axis(axis)].extent; }
  [[nodiscard]] index_t size() const { return this->shape.size(); }

  /// The same elements in row-major order, as in `v.reshape(rows / 8, 8, -1)`. It throws where strides cannot express
  /// it.
  template <class... Extents, detail::if_integers<Extents...> = 0>
  [[nodiscard]] expression reshape(Extents... extents) const {
    return reshape(detail::list_of(extents...));
  }
  template <class Shape = detail::extent_list, detail::if_integer_list<Shape> = 0>
  [[nodiscard]] expression reshape(const Shape& extents) const {
    return with(detail::reshaped(this->shape, extents));
  }

  /// Axis i of the result is axis `order[i]` of this view, so `v.permute({1, 0})` is the transpose.
  [[nodiscard]] expression permute(const axes& order) const { return with(detail::permuted(this->shape, order)); }

  [[nodiscard]] expression flip(const axes& which) const { return with(detail::flipped(this->shape, which)); }

  /// NumPy's `start:stop:step` on one axis: a negative bound counts from the end, and one past an end stops there.
  [[nodiscard]] expression slice(index_t axis, index_t start, index_t stop, index_t step = 1) const {
    return with(detail::sliced(this->shape, axis, start, stop, step));
  }

  /// Drops the axis: `matrix.at(0, i)` is row i.
  [[nodiscard]] expression at(index_t axis, index_t index) const {
    return with(detail::picked(this->shape, axis, index));
  }

  /// Drops both axes, and appends their diagonal.
  [[nodiscard]] expression diagonal(index_t first, index_t second) const {
    return with(detail::diagonal_of(this->shape, first, second));
  }

  /// The axis then counts windows, `step` apart, and a last axis of `length` runs along each.
  [[nodiscard]] expression windows(index_t axis, index_t length, index_t step = 1) const {
    expression result = with(detail::windowed(this->shape, axis, length, step));
    result.reindexed_may_repeat |= Tree::reindexes && step < length && result.extent(axis) > 1;
    return result;
  }

  /// Element i moves to i + shift, and wraps around.
  [[nodiscard]] auto roll(index_t axis, index_t shift) const {
    return detail::as_view(detail::rolled<1>(*this, axis, [&](index_t /*extent*/) { return shift; }));
  }

  /// Moves frequency 0 to the middle of the axes, or of all axes.
  [[nodiscard]] auto fftshift(const axes& which) const { return shifted(which, 1); }
  [[nodiscard]] auto fftshift() const { return shifted(all_axes(), 1); }
  [[nodiscard]] auto ifftshift(const axes& which) const { return shifted(which, -1); }
  [[nodiscard]] auto ifftshift() const { return shifted(all_axes(), -1); }

  /// With zeros before and after.
  [[nodiscard]] auto pad(index_t axis, index_t before, index_t after) const {
    return detail::as_view(detail::padded(*this, axis, before, after));
  }

  /// Element i along the axis is this view's element `indices[i]`. A call that may wait throws for an index out of
  /// range before it writes. With a counter in the policy's memory, such an element reads as 0, is not written, and is
  /// counted instead. A call that may not wait needs the counter.
  template <class Indices, class Counter = std::uint64_t*, detail::if_shaped<Indices> = 0>
  [[nodiscard]] auto take(index_t axis, const Indices& indices, Counter rejected = nullptr) const {
    ARGAND_REQUIRE(std::is_integral_v<detail::element_of<detail::shaped_t<Indices>>>,
                   "the indices of a take are integers")
    {
      return detail::as_view(detail::taken(*this, axis, detail::as_shaped(indices), detail::counter_at(rejected)));
    }
  }

  /// The complex_cast of each element.
  template <class T> [[nodiscard]] auto as() const {
    const auto cast = detail::applied_to(detail::convert_to<detail::kernel_t<T>>{}, *this);
    constexpr unsigned origin = (Origin & detail::device_only) | detail::origin_v<const T*>;
    return expression<decltype(cast.tree), origin>({cast.tree, cast.shape});
  }

private:
  [[nodiscard]] expression with(const detail::layout<Tree::columns>& other) const {
    return expression({this->tree, other, this->reindexed_may_repeat});
  }

  [[nodiscard]] axes all_axes() const {
    std::vector<int> all(static_cast<std::size_t>(rank()));
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  [[nodiscard]] auto shifted(const axes& which, index_t direction) const {
    return detail::as_view(
        detail::rolled<detail::most_rank>(*this, which, [&](index_t length) { return direction * (length / 2); }));
  }
};

/// A row-major view of what a pointer or a random-access iterator leads to, as in `argand::view(p, rows, columns)`.
template <class Iterator, class Shape = detail::extent_list, detail::if_iterators<Iterator> = 0,
          detail::if_integer_list<Shape> = 0>
auto view(Iterator first, const Shape& shape) {
  ARGAND_REQUIRE(detail::is_random_access<Iterator>(), "a view needs a random-access iterator")
  {
    using tree = decltype(detail::tree_of(first));
    return expression<tree, detail::origin_v<Iterator>>(
        {detail::tree_of(first), detail::row_major<tree::columns>(shape)});
  }
}
template <class Iterator, class... Extents, detail::if_iterators<Iterator> = 0, detail::if_integers<Extents...> = 0>
auto view(Iterator first, Extents... extents) {
  return argand::view(first, detail::list_of(extents...));
}

/// With the mdspan's strides.
template <class Mdspan, detail::enable_if_t<detail::is_mdspan_v<Mdspan>, int> = 0> auto view(const Mdspan& array) {
  return detail::as_view(detail::shaped_mdspan(array));
}

/// 0 to n - 1, as int64_t.
inline auto iota(std::int64_t n) {
  return expression<detail::index_leaf, detail::read_only>({{}, detail::row_major<1>(detail::list_of(n))});
}

/// `function` of the inputs, broadcast together. An input is a view, an mdspan or a number.
template <class Function, class... Inputs, detail::if_inputs<Inputs...> = 0>
auto lazy(Function function, const Inputs&... inputs) {
  return detail::as_view(detail::applied_to(detail::callers(function), detail::as_shaped(inputs)...));
}

/// A thrust::tuple of the inputs, broadcast together. If they can be outputs, so can it.
template <class... Inputs, detail::if_inputs<Inputs...> = 0> auto zip(const Inputs&... inputs) {
  return detail::as_view(detail::applied_to(detail::make_tuple{}, detail::as_shaped(inputs)...));
}

} // namespace argand
