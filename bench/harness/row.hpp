// A row of the benchmark: one piece of work, and the contenders that do it.
#pragma once

#include <harness/draws.hpp>

#include <cuda_runtime.h>

#include <functional>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace bench {

/// A call that `waits` returns when the host can use its result. Any other only queues its work.
struct call {
  cudaStream_t stream;
  bool waits;
};

/// Contenders of one name are forms of one peer, and the fastest counts.
struct contender {
  std::string name;
  std::function<void(call)> run;
  bool can_queue = true;
  bool is_checked = true; ///< False for a peer that computes something a little different.
};

/// Numbers in device memory. A null pointer stands for the call's `result_slot`.
struct numbers {
  std::variant<const float*, const double*, const index_t*> first;
  index_t count;
};

/// The fewest bytes that the work must move.
struct traffic {
  double read;
  double written;
};

/// Every contender writes `result`. In each way of calling, it must agree with what `reference` writes there.
struct row {
  traffic bytes;
  std::vector<contender> contenders;
  numbers result;
  double relative_error;                         ///< Of the root of the sum of squares.
  double absolute_error = 0;                     ///< For a sum that may cancel.
  std::function<void()> reset = nullptr;         ///< Runs before each checked call. By default it spoils the result.
  std::function<void(call)> reference = nullptr; ///< By default the first peer that is checked.
};

/// The rows of one file. Each file is compiled against two versions of CCCL, and rows of one name are timed together.
class family {
public:
  /// `const bench::family registered("scans", [](family& rows) { ... });` has main add the rows before the run.
  family(const char* its_name, void (*its_rows)(family&)) noexcept;

  /// Adds the row op/type/n for each size. `make` runs just before the row is timed, and may set up its inputs.
  void add(const std::string& op, const std::string& type, const std::vector<index_t>& sizes,
           const std::function<row(index_t)>& make) const;

  draws drawn; ///< It depends on the run's seed and the family's name alone.

  const char* const name;
  void (*const add_rows)(family&);
};

} // namespace bench
