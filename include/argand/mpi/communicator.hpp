// The one exchange that every MPI algorithm uses, in which the ranks also learn whether any of them failed.
#pragma once

#include <argand/core/buffer.hpp>

#include <mpi.h>

#include <array>
#include <cstring>
#include <exception>
#include <string>
#include <vector>

namespace argand::mpi {

/// What a rank throws when the call failed on another. That one throws its own exception, whose message this repeats.
class rank_failure : public std::runtime_error {
public:
  rank_failure(int rank, const std::string& reason)
      : std::runtime_error("argand: rank " + std::to_string(rank) + " failed: " + reason), rank_(rank) {}

  /// The lowest rank that failed.
  [[nodiscard]] int rank() const { return rank_; }

private:
  int rank_;
};

} // namespace argand::mpi

namespace argand::detail {

/// A communicator for the length of one call. It holds a rank's failure back until the next exchange, because
/// throwing at once would leave the others waiting there.
class communicator {
public:
  explicit communicator(MPI_Comm handle) : handle_(handle) {
    int started = 0;
    int ended = 0;
    check(MPI_Initialized(&started));
    check(MPI_Finalized(&ended));
    if (started == 0 || ended != 0) {
      refuse("an argand::mpi call must come between MPI_Init and MPI_Finalize");
    }
    if (handle == MPI_COMM_NULL) {
      refuse("the communicator is MPI_COMM_NULL");
    }
    int joins_two_groups = 0;
    check(MPI_Comm_test_inter(handle, &joins_two_groups));
    if (joins_two_groups != 0) {
      refuse("an intercommunicator has no one order of ranks; merge it with MPI_Intercomm_merge");
    }
    check(MPI_Comm_rank(handle, &rank_));
    check(MPI_Comm_size(handle, &size_));
  }

  [[nodiscard]] int rank() const { return rank_; }

  /// Does `work` unless this rank has failed already. Returns whether it is still well.
  template <class Work> bool attempt(Work work) {
    if (!failure_) {
      try {
        work();
      } catch (...) {
        failure_ = std::current_exception();
      }
    }
    return !failure_;
  }

  /// Every rank's `compute()`, in rank order, by one MPI_Allgather. Throws on all ranks if any has failed.
  template <class Compute> auto gather(Compute compute) {
    using T = decltype(compute());
    constexpr int record_bytes = sizeof(T) + 1; // The last says whether the rank failed.
    std::vector<std::array<char, record_bytes>> records(static_cast<std::size_t>(size_));
    std::array<char, record_bytes> mine{};
    const bool is_well = attempt([&] {
      const T value = compute();
      std::memcpy(mine.data(), static_cast<const void*>(&value), sizeof value);
    });
    mine.back() = is_well ? 0 : 1;
    check(MPI_Allgather(mine.data(), record_bytes, MPI_BYTE, records.data(), record_bytes, MPI_BYTE, handle_));

    std::vector<T> values(records.size());
    for (std::size_t rank = 0; rank < records.size(); ++rank) {
      if (records[rank].back() != 0) {
        throw_for(static_cast<int>(rank));
      }
      std::memcpy(static_cast<void*>(&values[rank]), records[rank].data(), sizeof(T));
    }
    return values;
  }

private:
  // Only a communicator whose error handler returns gets an error this far.
  static void check(int status) {
    if (status != MPI_SUCCESS) {
      std::array<char, MPI_MAX_ERROR_STRING + 1> text{};
      int length = 0;
      MPI_Error_string(status, text.data(), &length);
      throw std::runtime_error(std::string("argand: MPI failed: ") + text.data());
    }
  }

  [[noreturn]] void throw_for(int failed_rank) const {
    constexpr int longest = 511;
    std::array<char, longest + 1> reason{};
    if (rank_ == failed_rank) {
      try {
        std::rethrow_exception(failure_);
      } catch (const std::exception& error) {
        std::strncpy(reason.data(), error.what(), longest);
      } catch (...) {
        std::strncpy(reason.data(), "it threw something that is not a std::exception", longest);
      }
    }
    check(MPI_Bcast(reason.data(), longest, MPI_CHAR, failed_rank, handle_));
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    throw mpi::rank_failure(failed_rank, reason.data());
  }

  MPI_Comm handle_;
  int rank_ = 0;
  int size_ = 0;
  std::exception_ptr failure_;
};

} // namespace argand::detail
