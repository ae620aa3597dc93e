// A back end over all the ranks of a communicator, so that the algorithms of one process run across them unchanged.
#pragma once

#include <argand/algorithm/reduction.hpp>
#include <argand/mpi/accumulators.hpp>
#include <argand/mpi/communicator.hpp>

#ifdef __CUDACC__
#include <argand/mpi/last_of_scan.hpp>
#endif

#include <optional>

namespace argand::detail {

template <class Accumulator> auto on_host(const Accumulator& accumulator) {
  return formed<for_side<host::host_side>>(accumulator);
}

template <class State> struct part_of_rank {
  State state;
  index_t elements;
};

/// Each rank reduces its part on its `Local` back end. All then merge the same states in rank order, on the host.
template <class Local> class ranks_backend {
public:
  using side = typename Local::side;

  ranks_backend(Local& local, communicator& ranks) : local_(local), ranks_(ranks) {}

  /// The reduction that `make()` returns, and the state of all the ranks for its accumulator `on_host`. Indices count
  /// from the start of rank 0's part.
  template <class Make> auto reduced(Make make) {
    std::optional<decltype(make())> work;
    const auto parts = ranks_.gather([&] {
      work.emplace(make());
      return read_all_of(*work, [&](const auto& whole, const auto& source) {
        const auto again = [&](const auto& other, auto path) {
          return this->own_state(whole, applied(path, source), other);
        };
        const auto own =
            exported_state(work->accumulator, this->own_state(whole, source, work->accumulator), whole_value{}, again);
        return part_of_rank<remove_cv_t<decltype(own)>>{own, size_of(whole)};
      });
    });
    const auto accumulator = on_host(work->accumulator); // NOLINT(bugprone-unchecked-optional-access): or it threw.
    auto total = parts[0].state;
    index_t start = 0;
    for (std::size_t rank = 1; rank < parts.size(); ++rank) {
      auto next = parts[rank].state;
      start += parts[rank - 1].elements;
      shift_indices(accumulator, next, start);
      total = accumulator.merge(total, next);
    }
    return std::make_pair(*work, total); // NOLINT(bugprone-unchecked-optional-access)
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
  template <class Domain, class Source, class Accumulator>
  auto own_state(const Domain& whole, const Source& source, const Accumulator& accumulator) {
    return local_.reduce(whole, source, for_one_rank(accumulator, ranks_.rank() == 0));
  }

  // A scan's operator need not commute.
  template <class Source, class Accumulator>
  auto own_state_in_order(index_t n, const Source& source, const Accumulator& accumulator) {
#ifdef __CUDACC__
    if constexpr (Local::is_device && may_not_commute_v<Accumulator>) {
      const resumed<Accumulator> own{accumulator, ranks_.rank() == 0 ? accumulator.initial() : accumulator.identity()};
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
      total = on_host(accumulator).merge(total, states[rank]);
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

    template <class Local, class Input, class... Rest, if_shaped<Input> = 0,
              class = std::invoke_result_t<Implementation, ranks_backend<Local>&, const Input&, const Rest&...>>
    auto operator()(Local& local, given comm, const Input& in, const Rest&... rest) const {
      communicator ranks(comm.handle);
      ranks_backend<Local> backend(local, ranks);
      return Implementation{}(backend, in, rest...);
    }
  };
};

} // namespace argand::detail
