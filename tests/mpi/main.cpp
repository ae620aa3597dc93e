// The tests that need no GPU, which also show that a plain C++ compiler takes mpi.hpp.
#include "ranks.hpp"

#include <catch2/catch_session.hpp>

using test::ContainsSubstring;

namespace {

struct traffic {
  int collectives;
  int bytes;
};
traffic sent{};

double sum_on(MPI_Comm comm, const std::vector<double>& x) { return argand::mpi::reduce(comm, x.begin(), x.end()); }

std::string refusal_outside_mpi() {
  try {
    return std::to_string(sum_on(MPI_COMM_WORLD, {1}));
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}
const std::string before_init = refusal_outside_mpi();

template <class Call> int bytes_sent_by(Call call) {
  sent = {};
  call();
  CHECK(sent.collectives == 1);
  return sent.bytes;
}

template <class R> std::vector<int> bytes_of_reductions(std::size_t n) {
  namespace mpi = argand::mpi;
  const std::vector<std::complex<R>> x(n);
  const auto of = [&](auto reduction, auto... more) {
    return bytes_sent_by([&] { reduction(MPI_COMM_WORLD, x.begin(), x.end(), more...); });
  };
  return {of(mpi::reduce),
          of(mpi::reduce, argand::exact),
          of(mpi::dotc, x.begin()),
          of(mpi::dotc, x.begin(), argand::exact),
          of(mpi::nrm2),
          of(mpi::nrm2, argand::exact),
          of(mpi::asum),
          of(mpi::asum, argand::exact),
          of(mpi::max_element)};
}

} // namespace

// MPI's profiling interface lets a program stand in front of any call.
extern "C" int MPI_Allgather(const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf, int recvcount,
                             MPI_Datatype recvtype, MPI_Comm comm) {
  sent = {sent.collectives + 1, sent.bytes + sendcount};
  return PMPI_Allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
}

TEST_CASE("a reduction is one collective, of the bytes that docs/reproducibility.md lists") {
  for (const std::size_t n : {std::size_t{0}, std::size_t{10000}}) {
    CHECK(bytes_of_reductions<float>(n) == std::vector<int>{25, 161, 25, 241, 25, 129, 17, 89, 25});
    CHECK(bytes_of_reductions<double>(n) == std::vector<int>{41, 705, 41, 1345, 33, 681, 25, 361, 49});
  }
}

TEST_CASE("a communicator may be any group of ranks, in any order") {
  MPI_Comm group = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, test::rank() % 2, -test::rank(), &group);
  std::vector<int> own{test::rank()};
  argand::mpi::inclusive_scan(group, own.begin(), own.end(), own.begin());
  CHECK(own[0] == test::rank() + (test::rank() + 2 < test::ranks() ? test::rank() + 2 : 0));

  if (test::ranks() > 1) {
    MPI_Comm bridge = MPI_COMM_NULL;
    const int other_leader = test::ranks() - 1 - (test::ranks() + test::rank()) % 2;
    MPI_Intercomm_create(group, 0, MPI_COMM_WORLD, other_leader, 0, &bridge);
    CHECK_THROWS_WITH(sum_on(bridge, {1}), ContainsSubstring("intercommunicator"));
    MPI_Comm_free(&bridge);
  }
  MPI_Comm_free(&group);
  CHECK_THROWS_WITH(sum_on(MPI_COMM_NULL, {1}), ContainsSubstring("MPI_COMM_NULL"));
  CHECK_THAT(before_init, ContainsSubstring("MPI_Init"));
}

TEST_CASE("each rank that fails throws its own exception, and the others name the first") {
  const std::vector<double> x{1, 2};
  const auto fail_after_rank_0 = [](double value) {
    return test::rank() > 0 ? throw std::domain_error("no good on " + std::to_string(test::rank())) : value;
  };
  const auto call = [&] {
    return argand::mpi::transform_reduce(MPI_COMM_WORLD, x.begin(), x.end(), fail_after_rank_0, 0);
  };
  if (test::ranks() == 1) {
    CHECK(call() == 3);
  } else {
    CHECK_THROWS_WITH(call(), test::rank() == 0 ? "argand: rank 1 failed: no good on 1"
                                                : "no good on " + std::to_string(test::rank()));
  }
}

TEST_CASE("a scan that fails while it writes throws on every rank") {
  const std::vector<int> x{1};
  std::vector<int> out{0};
  // Every rank's own total is one element, so the operator first runs after the exchange. Rank 0 never needs it.
  const auto fail = [](int /*a*/, int /*b*/) -> int { throw std::domain_error("no good"); };
  const auto call = [&] { argand::mpi::inclusive_scan(MPI_COMM_WORLD, x.begin(), x.end(), out.begin(), fail); };
  if (test::ranks() == 1) {
    CHECK_NOTHROW(call());
  } else {
    CHECK_THROWS_WITH(call(), ContainsSubstring("no good"));
  }
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int status = Catch::Session().run(argc, argv);
  MPI_Finalize();
  return status;
}
