// Testing the indices of each take in a tree, before the call writes anything.
#pragma once

#include <argand/reducer/sum.hpp>
#include <argand/view/as_range.hpp>
#include <argand/view/reindexed.hpp>

namespace argand::detail {

/// Gives 1 for a bad index. To find repeats, a first pass marks each index's place with its own number, and a second
/// looks whether that is still there.
struct index_test {
  std::uint64_t extent;
  index_t* marks;
  bool looks;

  template <class Index> ARGAND_INLINE index_t operator()(const Index& given, index_t number) const {
    const auto index = static_cast<std::uint64_t>(given);
    if (index >= extent) {
      return looks ? 0 : 1;
    }
    if (looks) {
      return marks[index] != number ? 1 : 0;
    }
    if (marks != nullptr) {
#ifdef __CUDA_ARCH__
      marks[index] = number;
#else
      __atomic_store_n(marks + index, number, __ATOMIC_RELAXED);
#endif
    }
    return 0;
  }
};

template <class Backend, int Columns, class Indices>
void require_good_indices(Backend& backend, const take_rule<Columns, Indices>& take, bool is_written, bool may_wait) {
  const index_t n = take.along_indices.extent;
  const index_t extent = take.axis.extent;
  if (take.rejected != nullptr) {
    backend.require_reachable(buffer::of<std::uint64_t>(take.rejected, 1));
  } else if (!may_wait) {
    refuse("a take under par_nosync cannot throw for an index out of range, so it needs the `rejected` counter");
  }
  if (!may_wait || n == 0 || (take.rejected != nullptr && !is_written)) {
    return;
  }
  // A later slice may have left the call only some of the indices, so all of them are checked here.
  layout<Indices::columns> all;
  all.start = take.first_index;
  all.append(take.along_indices);
  detail::for_each_buffer(take.indices, site_in(all),
                          [&](const buffer& each, const auto& /*at*/) { backend.require_reachable(each); });
  const auto marks = is_written && extent > 0 ? backend.allocate_copy(checked_product(extent, 8)) : nullptr;
  const auto count = [&](bool looks) {
    const index_test test{static_cast<std::uint64_t>(extent), reinterpret<index_t*>(marks.get()), looks};
    const as_range<Indices> indices{{}, take.indices, take.first_index, take.along_indices};
    return backend.reduce(n, applied(test, indices, index_leaf{}), sum_accumulator<index_t>{});
  };
  if (const index_t outside = count(false); outside > 0 && take.rejected == nullptr) {
    refuse(outside, " of the ", n, " indices of a take are outside its axis of ", extent, " elements");
  }
  if (is_written && count(true) > 0) {
    refuse("the output overlaps itself: the indices of its take repeat. scatter_add can add such values");
  }
}

template <class Backend, class Tree, class Site>
void require_good_indices(Backend& backend, const Tree& tree, const Site& at, bool is_written, bool may_wait) {
  detail::for_each_leaf(tree, at, [&](const auto& each, const auto& own) {
    if constexpr (is_take_v<std::decay_t<decltype(each)>>) {
      detail::require_good_indices(backend, each, is_written && !own.is_index, may_wait);
    }
  });
}

} // namespace argand::detail
