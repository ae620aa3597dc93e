// A back end over all the ranks of a communicator, so that the algorithms of one process run across them unchanged.
#pragma once

#include <argand/algorithm/dispatch.hpp>
#include <argand/mpi/accumulators.hpp>
#include <argand/mpi/communicator.hpp>

#ifdef __CUDACC__
#include <argand/mpi/last_of_scan.hpp>
#endif

namespace argand::detail {

template <class Accumulator> inline constexpr bool is_fold_v = false;
template <class T, class Operator> inline constexpr bool is_fold_v<fold_accumulator<T, Operator>> = true;

/// Each rank reduces its part on its `Local` back end. All then merge the same states in rank order, on the host.
template <class Local> class ranks_backend {
public:
  using side = typename Local::side;

  ranks_backend(Local& local, communicator& ranks) : local_(local), ranks_(ranks) {}

  template <class Source, class Accumulator>
  auto reduce(index_t n, const Source& source, const Accumulator& accumulator) {
    const auto states = ranks_.gather([&] { return own_state(n, source, accumulator); });
    return accumulator.finish(merged(accumulator, states, states.size()));
  }

  /// The state of an extremum, whose index counts from the start of rank 0's part.
  template <class Source, class Accumulator>
  auto leader(index_t n, const Source& source, const Accumulator& accumulator) {
    struct part {
      typename Accumulator::state leader;
      index_t n;
    };
    auto overall = accumulator.identity();
    index_t start = 0;
    for (part each : ranks_.gather([&] { return part{own_state(n, source, accumulator), n}; })) {
      each.leader.index += each.n > 0 ? start : 0;
      overall = merge_on_host(accumulator, overall, each.leader);
      start += each.n;
    }
    return overall;
  }

  /// The second exchange carries nothing but failures.
  template <scan_kind Kind, class Source, class Accumulator, class Sink>
  void scan(index_t n, const Source& source, const Accumulator& accumulator, const Sink& sink) {
    const auto states = ranks_.gather([&] {
      // The scan itself would refuse a bad output too, but by then other ranks have written theirs.
      if (n > 0) {
        require_reachable(local_, sink, site_in(n));
        require_no_overlap(source, site_in(n), sink, site_in(n), true);
      }
      return own_state_in_order(n, source, accumulator);
    });
    ranks_.gather([&] {
      const auto earlier_ranks = static_cast<std::size_t>(ranks_.rank());
      const auto start = earlier_ranks == 0 ? accumulator.initial() : merged(accumulator, states, earlier_ranks);
      local_.template scan<Kind>(n, source, resumed<Accumulator>{accumulator, start}, sink);
      if constexpr (Local::is_device) {
        local_.on().wait();
      }
      return char{};
    });
  }

private:
  template <class Source, class Accumulator>
  auto own_state(index_t n, const Source& source, const Accumulator& accumulator) {
    return local_.reduce(n, source, for_one_rank(accumulator, ranks_.rank() == 0));
  }

  // A scan's operator need not commute.
  template <class Source, class Accumulator>
  auto own_state_in_order(index_t n, const Source& source, const Accumulator& accumulator) {
#ifdef __CUDACC__
    if constexpr (Local::is_device && is_fold_v<Accumulator>) {
      const resumed<Accumulator> own = for_one_rank(accumulator, ranks_.rank() == 0);
      return n == 0 ? own.initial() : Accumulator::of(gpu::last_of_scan(local_, n, source, own));
    } else
#endif
    {
      return own_state(n, source, accumulator);
    }
  }

  template <class Accumulator, class State>
  static State merged(const Accumulator& accumulator, const std::vector<State>& states, std::size_t count) {
    State total = states[0];
    for (std::size_t rank = 1; rank < count; ++rank) {
      total = merge_on_host(accumulator, total, states[rank]);
    }
    return total;
  }

  Local& local_;
  communicator& ranks_;
};

/// Calls `Implementation` as `algorithm` does, but with a communicator first and on the back end of all its ranks.
template <class Implementation> struct mpi_algorithm {
  template <class First, class... Rest> auto operator()(MPI_Comm handle, First first, Rest... rest) const {
    if constexpr (is_policy_v<First>) {
      return algorithm<across_ranks>{}(first, given{handle}, rest...);
    } else {
      return algorithm<across_ranks>{}(given{handle}, first, rest...);
    }
  }

private:
  // MPI_Comm may be a pointer, which would pass for an iterator.
  struct given {
    MPI_Comm handle;
  };

  struct across_ranks {
    ARGAND_USAGE("a communicator, and then the arguments of the function of that name in argand")

    // A rank whose range is reversed goes on with an empty one, to the exchange at which all of them throw.
    template <class Local, class Input, class... Rest, if_iterators<Input> = 0,
              class = std::invoke_result_t<Implementation, ranks_backend<Local>&, Input, Input, const Rest&...>>
    auto operator()(Local& local, given comm, Input first, Input last, const Rest&... rest) const {
      communicator ranks(comm.handle);
      const bool has_length = ranks.attempt([&] { length_of(first, last); });
      ranks_backend<Local> backend(local, ranks);
      return Implementation{}(backend, first, has_length ? last : first, rest...);
    }
  };
};

} // namespace argand::detail
