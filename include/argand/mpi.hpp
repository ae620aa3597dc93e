// Reductions and scans of an array that is split across the ranks of a communicator, in rank order.
//
// Each takes an MPI_Comm and then the arguments of the function of the same name in argand, with this rank's part,
// which may be empty. All ranks must make the same call on the same types. Rank 0's initial value is the one that
// counts. A call waits for its work even under par_nosync, and gives MPI only host memory. If it fails on any rank, it
// throws on all of them.
#pragma once

#include <argand/algorithm/exact.hpp>
#include <argand/algorithm/extrema.hpp>
#include <argand/algorithm/scan.hpp>
#include <argand/mpi/backend.hpp>

namespace argand {
namespace mpi {

/// An element, and its index in the whole array. If every part is empty, `index` is -1 and `value` is T{}.
template <class T> struct extremum {
  T value;
  std::int64_t index;
};

} // namespace mpi

namespace detail {

template <extreme Which> struct extremum_across_ranks {
  template <class Backend, class Input, class... Less>
  mpi::extremum<element_t<Input>> operator()(Backend& backend, Input first, Input last, Less... less) const {
    using element = element_t<Input>;
    const auto leader =
        backend.reduced([&] { return reduction_for<extremum_recipe<Which>, void>(backend, first, last, less...); })
            .second;
    return {leader.index < 0 ? zero<element>() : convert<element>(leader.best.value), leader.index};
  }
};

template <class Recipe> struct reduction_across_ranks {
  template <class Backend, class... Arguments> auto operator()(Backend& backend, const Arguments&... arguments) const {
    const auto make = [&] { return reduction_for<Recipe, void>(backend, arguments...); };
    if constexpr (is_misuse_v<decltype(make())>) {
      return misuse{};
    } else {
      const auto all = backend.reduced(make);
      return result_for_caller(all.first, on_host(all.first.accumulator).finish(all.second));
    }
  }
};

template <class Recipe> using mpi_reduction = mpi_algorithm<reduction_across_ranks<Recipe>>;

} // namespace detail

namespace mpi {

/// Every rank returns the same bits. With argand::exact they are the bits that one process gets for the whole array.
/// A reducer's index counts through the ranks' parts in turn, each in row-major order.
inline constexpr detail::mpi_reduction<detail::reduce_recipe> reduce{};
inline constexpr detail::mpi_reduction<detail::transform_reduce_recipe> transform_reduce{};
inline constexpr detail::mpi_reduction<detail::dot_recipe<op::multiplies>> dot{};
inline constexpr detail::mpi_reduction<detail::dot_recipe<op::conj_multiplies>> dotc{};
inline constexpr detail::mpi_reduction<detail::nrm2_recipe> nrm2{};
inline constexpr detail::mpi_reduction<detail::asum_recipe> asum{};

/// The first least or greatest element of the whole array, as an `extremum`.
inline constexpr detail::mpi_algorithm<detail::extremum_across_ranks<detail::extreme::least>> min_element{};
inline constexpr detail::mpi_algorithm<detail::extremum_across_ranks<detail::extreme::greatest>> max_element{};

/// Each rank writes its own part of the whole array's scan, and returns the end of that. The input is read twice.
inline constexpr detail::mpi_algorithm<detail::inclusive_scan_algorithm> inclusive_scan{};
inline constexpr detail::mpi_algorithm<detail::exclusive_scan_algorithm> exclusive_scan{};

} // namespace mpi
} // namespace argand
