// What a file of benchmark rows needs: inputs, a way to add rows, and checks of results.
#pragma once

#include <cuComplex.h>
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace bench {

using index_t = std::int64_t;

inline constexpr index_t most_elements = index_t{1} << 27;

/// Powers of two, and primes between them.
inline const std::vector<index_t> all_sizes{1 << 10, 10007,   1 << 16,  300007,       1 << 20,
                                            3000017, 1 << 24, 50000017, most_elements};
inline const std::vector<index_t> few_sizes{1 << 10, 1 << 16, 1 << 20, 1 << 24, most_elements};

/// `run` returns when the host can use the result.
struct contender {
  std::string name;
  std::function<void()> run;
};

struct row {
  double bytes;                      ///< The fewest that the work must move, for the floor.
  std::vector<contender> contenders; ///< argand first, then its peers.
  std::function<bool()> is_right;    ///< Runs argand once more, and checks it against a peer.
};

/// Adds the row op/type/n for each size. `make` is called just before a row is timed, and may set up its inputs.
void add_rows(const std::string& op, const std::string& type, const std::vector<index_t>& sizes,
              const std::function<row(index_t)>& make);

/// Device arrays of a little over `most_elements`. `x`, `y` and `z` have parts uniform in [-4, 4) and must stay as they
/// are.
template <class Z> struct arrays {
  const Z* x;
  const Z* y;
  const Z* z;
  Z* out;
  Z* reference;
};
template <class Z> arrays<Z> arrays_of();

/// The same with `n` elements and no `z`. They last until the row that is being made has been timed.
arrays<cuComplex> arrays_for_one_row(index_t n);

template <class Z> using real_of = decltype(Z::x);
template <class Z> inline constexpr bool is_single = std::is_same_v<real_of<Z>, float>;
template <class Z> inline constexpr const char* name_of = is_single<Z> ? "c64" : "c128";

template <class Z> double bytes_in(double arrays, index_t n) { return arrays * static_cast<double>(n) * sizeof(Z); }

/// Device memory for a peer's scratch, allocated beforehand.
void* peer_scratch();
inline constexpr std::size_t peer_scratch_bytes = std::size_t{1} << 28;

/// A handle on the default stream, in host pointer mode.
cublasHandle_t blas();

/// Another, on `stream` and in device pointer mode.
cublasHandle_t blas_on_device(cudaStream_t stream);

cudaStream_t graph_stream();

/// Captures what `queue` puts on `graph_stream()`. The result launches that graph and waits.
std::function<void()> graph_of(const std::function<void(cudaStream_t)>& queue);

/// An allocator for Thrust's policies that hands out parts of one block, allocated beforehand. One lives at a time.
class arena {
public:
  using value_type = char;
  char* allocate(std::ptrdiff_t bytes);
  static void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}
  template <class T> T* take(index_t count) { return reinterpret_cast<T*>(allocate(count * index_t{sizeof(T)})); }

private:
  std::ptrdiff_t used_ = 0;
};

/// The cuBLAS function for Z.
template <class Z, class Single, class Double> auto for_precision(Single for_single, Double for_double) {
  if constexpr (is_single<Z>) {
    return for_single;
  } else {
    return for_double;
  }
}

void check(cudaError_t status);
void check(cublasStatus_t status);
void wait(cudaStream_t stream = nullptr);

/// Whether the root mean square of a - b is within `ulps` eps of that of b, over device arrays of `count` reals.
bool agree(const float* a, const float* b, index_t count, double ulps);
bool agree(const double* a, const double* b, index_t count, double ulps);

template <class Z> bool agree(const Z* a, const Z* b, index_t n, double ulps) {
  return agree(reinterpret_cast<const real_of<Z>*>(a), reinterpret_cast<const real_of<Z>*>(b), 2 * n, ulps);
}

/// A row whose first contender writes `out` and whose second writes `reference`.
template <class T>
row writing_row(double bytes, const std::vector<contender>& contenders, T* out, T* reference, index_t n,
                double ulps = 4) {
  return {bytes, contenders, [=] {
            check(cudaMemset(out, -1, static_cast<std::size_t>(n) * sizeof(T)));
            contenders.at(0).run();
            contenders.at(1).run();
            return agree(out, reference, n, ulps);
          }};
}

/// Has main call `add` before the run: `const bench::rows registered([] { ... });`
struct rows {
  explicit rows(void (*add)()) noexcept;
};

} // namespace bench
