// The memory that an iterator reaches, as far as its bases show it.
#pragma once

#include <argand/core/iterators.hpp>
#include <argand/view/site.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace argand::detail {

/// Elements of one array, and the order in which a call comes to them.
struct footprint {
  std::uintptr_t array = 0;
  index_t element_bytes = 0;
  positions at{};
  bool is_exact = true;   ///< False if only some of the elements are reached, or only a part of each.
  bool is_bounded = true; ///< False if indices that have not been read choose the elements.
  bool is_index = false;  ///< Whether the elements are indices, which choose other elements.
  std::string order;      ///< Names the strides and the indices that choose the elements, if any do.

  [[nodiscard]] std::uintptr_t address(index_t position) const {
    return array + static_cast<std::uintptr_t>(position * element_bytes);
  }
  /// Whether both come to the same element at each step.
  [[nodiscard]] bool coincides(const footprint& other) const {
    return address(at.first) == other.address(other.at.first) && element_bytes == other.element_bytes &&
           at.count == other.at.count && (at.step == other.at.step || (at.count == 1 && is_bounded)) &&
           order == other.order;
  }
};

/// Appends text that two index iterators share only if they give the same indices. Padding can make equal ones
/// differ, which costs time and no more, so the usual iterators are taken apart.
template <class T> void describe(const T& object, std::string& text) {
  static const char type = 0;
  const auto append = [&](const auto& value) { text += bytes_of(value); };
  if constexpr (is_contiguous_v<T>) {
    append(address_of(detail::raw_address(object)));
    append(sizeof(element_t<T>));
  } else if constexpr (has_v<functor_t, T>) {
    append(address_of(&type));
    if constexpr (!std::is_empty_v<functor_t<T>>) {
      append(object.functor());
    }
    detail::describe(object.base(), text);
  } else {
    append(address_of(&type));
    append(object);
  }
}

/// For a caller that will not read indices.
struct unread_indices {
  template <class Indices> std::optional<positions> operator()(const Indices& /*indices*/, positions /*at*/) const {
    return std::nullopt;
  }
};

/// Adds the iterator's footprints to `found`. `so_far` has its positions, and what the iterators around it did to them.
/// `range_of(indices, at)` may give the range of some indices. The result's type says whether there can be any.
template <class Iterator, class RangeOf>
auto trace(const Iterator& iterator, footprint so_far, RangeOf range_of, std::vector<footprint>& found) {
  [[maybe_unused]] const auto trace_all = [&](const auto&... each) {
    (detail::trace(each, so_far, range_of, found), ...);
    return std::bool_constant<(decltype(detail::trace(each, so_far, range_of, found))::value || ...)>{};
  };
  [[maybe_unused]] positions& at = so_far.at;
  if constexpr (!is_iterator_v<Iterator>) { // NOLINT(bugprone-branch-clone): the tests below need an iterator.
    return std::false_type{};
  } else if constexpr (is_contiguous_v<Iterator>) {
    so_far.array = address_of(detail::raw_address(iterator));
    so_far.element_bytes = sizeof(element_t<Iterator>);
    found.push_back(std::move(so_far));
    return std::true_type{};
  } else if constexpr (is_zip_v<Iterator>) {
    return detail::unzip(trace_all, iterator);
  } else if constexpr (has_v<zip_transform_t, Iterator>) {
    so_far.is_exact = false;
    return cuda::std::apply(trace_all, Iterator(iterator).__base());
  } else if constexpr (has_v<permutation_t, Iterator>) {
    const auto parts = detail::permutation_in(iterator);
    const bool was_index = std::exchange(so_far.is_index, true);
    [[maybe_unused]] const auto of_indices = trace_all(parts.indices);
    so_far.is_index = was_index;
    const auto range = so_far.is_bounded ? range_of(parts.indices, at) : std::nullopt;
    detail::describe(parts.indices, so_far.order);
    so_far.order += bytes_of(at);
    at = range.value_or(positions{0, 1, 1});
    so_far.is_exact = false;
    so_far.is_bounded = range.has_value();
    [[maybe_unused]] const auto of_elements = trace_all(parts.elements);
    return std::bool_constant<decltype(of_indices)::value || decltype(of_elements)::value>{};
  } else if constexpr (has_v<base_t, Iterator>) {
    if constexpr (is_reverse_v<Iterator>) {
      at = {-1 - at.first, -at.step, at.count};
    } else if constexpr (has_v<stride_t, Iterator>) {
      const auto stride = static_cast<index_t>(iterator.stride());
      at = {at.first * stride, at.step * stride, at.count};
    } else if constexpr (has_v<offset_t, Iterator>) {
      at.first += static_cast<index_t>(iterator.offset());
    } else {
      so_far.is_exact = false; // A transform, in or out.
    }
    return trace_all(iterator.base());
  } else {
    return std::false_type{};
  }
}

template <class Iterator>
inline constexpr bool has_footprints_v = decltype(detail::trace(declval<const Iterator&>(), {}, unread_indices{},
                                                                declval<std::vector<footprint>&>()))::value;

} // namespace argand::detail
