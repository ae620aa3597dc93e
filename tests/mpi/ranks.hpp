// Ways to split an array across the ranks. Tests here use CHECK, since a rank that left early would hang the others.
#pragma once

#include <argand/mpi.hpp>
#include <exact/samples.hpp>
#include <support/systems.hpp>

namespace test {

inline int rank() {
  int own = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &own);
  return own;
}

inline int ranks() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

/// This rank's part of an array.
struct part {
  std::int64_t begin;
  std::int64_t end;

  template <class T> [[nodiscard]] std::vector<T> of(const std::vector<T>& whole) const {
    return {whole.begin() + begin, whole.begin() + end};
  }
};

/// Even parts, very uneven parts, the odd ranks alone with the last, and everything on each rank in turn.
inline std::vector<part> splits_of(std::int64_t n) {
  const auto by = [](auto start) { return part{start(rank()), start(rank() + 1)}; };
  std::vector<part> splits{by([&](int r) { return n * r / ranks(); }),
                           by([&](int r) { return r == 0 ? 0 : n >> 4 * (ranks() - r); }),
                           by([&](int r) { return r == ranks() ? n : n * (r / 2 * 2) / ranks(); })};
  for (int owner = 0; owner < ranks(); ++owner) {
    splits.push_back(by([&](int r) { return r > owner ? n : 0; }));
  }
  return splits;
}

template <class T> bool is_same_on_all_ranks(const T& value) {
  T of_first = value;
  MPI_Bcast(&of_first, sizeof of_first, MPI_BYTE, 0, MPI_COMM_WORLD);
  return same_bits(value, of_first);
}

} // namespace test
