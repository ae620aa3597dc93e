// A list of axes.
#pragma once

#include <argand/view/layout.hpp>

#include <initializer_list>
#include <iterator>

namespace argand {
namespace detail {

template <class List>
using if_integer_list =
    enable_if_t<std::is_integral_v<std::decay_t<decltype(*std::begin(declval<const List&>()))>>, int>;
template <class... T> using if_integers = enable_if_t<(std::is_integral_v<T> && ...), int>;

} // namespace detail

/// Axes, which count from 0: `argand::axes{1, 3}`, a single integer, or a container of integers.
class axes {
public:
  template <class... Axis, detail::if_integers<Axis...> = 0> axes(Axis... each) { (append(each), ...); }

  template <class List, detail::if_integer_list<List> = 0> axes(const List& list) {
    for (const auto axis : list) {
      append(axis);
    }
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const std::int64_t* begin() const { return items_; }
  [[nodiscard]] const std::int64_t* end() const { return items_ + size_; }

private:
  template <class Axis> void append(Axis axis) {
    if (size_ == detail::most_rank) {
      detail::refuse("a list may have up to ", detail::most_rank, " axes");
    }
    if (std::count(begin(), end(), static_cast<std::int64_t>(axis)) > 0) {
      detail::refuse("axis ", +axis, " is listed twice");
    }
    items_[size_++] = static_cast<std::int64_t>(axis);
  }

  int size_ = 0;
  std::int64_t items_[detail::most_rank]{};
};

} // namespace argand
