// Each library's way of being called at its best, and the kinds of row.
#pragma once

#include <harness/device.hpp>

#include <argand/argand.hpp>

#include <cub/version.cuh>

namespace bench {

template <class T> using real_of = argand::real_t<T>;
template <class Z> inline constexpr bool is_single = std::is_same_v<real_of<Z>, float>;
template <class Z> inline constexpr const char* name_of = is_single<Z> ? "c64" : "c128";

/// argand is built only against the toolkit's CCCL, and so are the peers that use none of it.
#ifdef BENCH_NEWEST_CCCL
inline constexpr bool is_toolkit_build = false;
#else
inline constexpr bool is_toolkit_build = true;
#endif

/// Such as "CUB 3.6".
inline std::string versioned(const std::string& library) {
  return library + " " + std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION);
}

template <class T> T* result_of(call how) { return static_cast<T*>(result_slot(how)); }

/// `waiting(policy)` and `queued(policy)` are generic lambdas, so that only one build compiles them.
template <class Waiting, class Queued>
contender ours([[maybe_unused]] Waiting waiting, [[maybe_unused]] Queued queued) {
  if constexpr (is_toolkit_build) {
    return {"argand", [=](call how) {
              arena memory;
              if (how.waits) {
                waiting(thrust::cuda::par(memory).on(how.stream));
              } else {
                queued(thrust::cuda::par_nosync(memory).on(how.stream));
              }
            }};
  } else {
    return {};
  }
}
template <class Run> contender ours(Run run) { return ours(run, run); }

/// A reduction: `returning(policy)` gives the value, and `into(policy, address)` leaves it on the device.
template <class T, class Returning, class Into> contender ours_giving(Returning returning, Into into) {
  return ours([=](auto policy) { *result_of<T>({nullptr, true}) = argand::complex_cast<T>(returning(policy)); },
              [=](auto policy) { into(policy, result_of<T>({nullptr, false})); });
}

/// `queue(how)` leaves the waiting to the harness.
template <class Queue> contender peer(const std::string& name, Queue queue) {
  return {name, [=](call how) {
            queue(how);
            if (how.waits) {
              wait();
            }
          }};
}

inline contender only_waiting(contender waiting) {
  waiting.can_queue = false;
  return waiting;
}

inline contender unchecked(contender different) {
  different.is_checked = false;
  return different;
}

inline contender in_toolkit_build(const contender& once) { return is_toolkit_build ? once : contender{}; }

/// Thrust's policy never waits by itself, and its allocator never calls CUDA.
template <class Queue> contender thrust_peer(Queue queue) {
  return peer(versioned("Thrust"), [=](call how) {
    arena memory;
    queue(thrust::cuda::par_nosync(memory).on(how.stream));
  });
}

template <class T, class Returning> contender thrust_peer_giving(Returning returning) {
  return {versioned("Thrust"),
          [=](call how) {
            arena memory;
            *result_of<T>(how) = returning(thrust::cuda::par_nosync(memory).on(how.stream));
          },
          false};
}

/// `queue(scratch, bytes, how)` returns CUB's status.
template <class Queue> contender cub_peer(Queue queue) {
  return peer(versioned("CUB"), [=](call how) {
    std::size_t bytes = peer_scratch_bytes;
    check(queue(peer_scratch(), bytes, how));
  });
}

/// `queue(handle)` returns cuBLAS's status, and passes its scalars from the host.
template <class Queue> contender blas_peer(Queue queue) {
  return in_toolkit_build(peer("cuBLAS", [=](call /*how*/) { check(queue(blas())); }));
}

/// `queue(handle, address)` in both pointer modes.
template <class T, class Queue> std::vector<contender> blas_peers_giving(Queue queue) {
  return {in_toolkit_build(
              peer("cuBLAS", [=](call how) { check(queue(blas(CUBLAS_POINTER_MODE_DEVICE), result_of<T>(how))); })),
          in_toolkit_build({"cuBLAS", [=](call how) { check(queue(blas(), result_of<T>(how))); }, false})};
}

/// The cuBLAS function for Z.
template <class Z, class Single, class Double> auto for_precision(Single for_single, Double for_double) {
  if constexpr (is_single<Z>) {
    return for_single;
  } else {
    return for_double;
  }
}

inline row with_peers(row made, const std::vector<contender>& more) {
  made.contenders.insert(made.contenders.end(), more.begin(), more.end());
  return made;
}

/// For `read` and `written` elements of type T.
template <class T> traffic moving(index_t read, index_t written) {
  return {static_cast<double>(read) * sizeof(T), static_cast<double>(written) * sizeof(T)};
}

/// A row that writes n elements to `out`, or to the result slot if that is null.
template <class T>
row writing_row(traffic bytes, const std::vector<contender>& contenders, const T* out, index_t n, double ulps = 4) {
  return {bytes, contenders, numbers{reinterpret_cast<const real_of<T>*>(out), argand::is_complex_v<T> ? 2 * n : n},
          ulps * std::numeric_limits<real_of<T>>::epsilon()};
}

/// A sum of n random terms. With either sign it is about 8 √n at most in size, and the peers round as they go.
template <class T> row summing_row(traffic bytes, const std::vector<contender>& contenders, index_t n) {
  row made = writing_row<T>(bytes, contenders, nullptr, 1, 64);
  made.absolute_error = made.relative_error * 8 * std::sqrt(static_cast<double>(n));
  return made;
}

template <class T, class... Extents> auto row_major(T* data, Extents... extents) {
  return cuda::std::mdspan<T, cuda::std::dextents<index_t, sizeof...(Extents)>>(data, index_t{extents}...);
}

} // namespace bench
