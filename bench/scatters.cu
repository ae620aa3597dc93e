// Rows for scatter-add. Both sides take temporary memory from one arena, so neither calls cudaMalloc.
#include <peers.hpp>
#include <shapes.hpp>

#include <argand/argand.hpp>

#include <thrust/copy.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

namespace bench {
namespace {

/// Even, or with the twelfth power of a uniform value: two in five of 2^16 bins' indices are then 0.
struct random_index {
  const cuComplex* uniform;
  index_t bins;
  bool skewed;
  __device__ int operator()(index_t i) const {
    const double u = fmod((uniform[i].x + 4.0) / 8 + (uniform[i].y + 4.0) * 0x1p-16, 1.0);
    return static_cast<int>((skewed ? pow(u, 12) : u) * static_cast<double>(bins));
  }
};

template <class Z> __global__ void add_parts(const Z* values, const int* indices, index_t n, Z* out) {
  const index_t i = index_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) {
    const Z z = values[i];
    atomicAdd(&out[indices[i]].x, z.x);
    atomicAdd(&out[indices[i]].y, z.y);
  }
}

template <class Z> struct add_at {
  Z* out;
  __device__ void operator()(thrust::tuple<int, Z> sum) const { out[thrust::get<0>(sum)] += thrust::get<1>(sum); }
};

template <class Z> void sort_and_reduce(const Z* values, const int* indices, index_t n, Z* out, index_t bins) {
  arena memory;
  const auto policy = thrust::cuda::par_nosync(memory);
  int* const keys = memory.take<int>(n);
  Z* const sorted = memory.take<Z>(n);
  const auto sums = thrust::make_zip_iterator(memory.take<int>(bins), memory.take<Z>(bins));
  thrust::copy_n(policy, indices, n, keys);
  thrust::copy_n(policy, values, n, sorted);
  thrust::stable_sort_by_key(policy, keys, keys + n, sorted);
  const auto outputs = sums.get_iterator_tuple();
  const auto ends =
      thrust::reduce_by_key(policy, keys, keys + n, sorted, thrust::get<0>(outputs), thrust::get<1>(outputs));
  thrust::for_each_n(thrust::device, sums, ends.first - thrust::get<0>(outputs), add_at<Z>{out});
}

enum class form { repeatable, atomic, atomic_without_counter };

template <class Z> row scatter_row(form which, index_t n, index_t bins, bool skewed) {
  const auto data = arrays_of<Z>();
  // The other precision's output arrays are free, and hold the indices and the counter.
  const auto spare = arrays_of<std::conditional_t<is_single<Z>, cuDoubleComplex, cuComplex>>();
  int* const indices = reinterpret_cast<int*>(spare.out);
  auto* const rejected = which == form::atomic ? reinterpret_cast<std::uint64_t*>(spare.reference) : nullptr;
  thrust::tabulate(thrust::device, indices, indices + n, random_index{arrays_of<cuComplex>().y, bins, skewed});
  std::vector<contender> contenders;
  if (which == form::repeatable) {
    contenders = {{"argand",
                   [=] {
                     arena memory;
                     argand::scatter_add(thrust::cuda::par(memory), data.x, data.x + n, indices, data.out,
                                         data.out + bins);
                   }},
                  {"Thrust", [=] { sort_and_reduce(data.x, indices, n, data.reference, bins); }}};
  } else {
    contenders = {{"argand",
                   [=] {
                     argand::scatter_add_atomic(thrust::device, data.x, data.x + n, indices, data.out, data.out + bins,
                                                rejected);
                   }},
                  {"two atomics", [=] {
                     add_parts<<<static_cast<unsigned>((n + 255) / 256), 256>>>(data.x, indices, n, data.reference);
                     wait();
                   }}};
  }
  return {bytes_in<Z>(1, n + 2 * bins) + bytes_in<int>(1, n), contenders, [=] {
            check(cudaMemset(data.out, 0, static_cast<std::size_t>(bins) * sizeof(Z)));
            check(cudaMemset(data.reference, 0, static_cast<std::size_t>(bins) * sizeof(Z)));
            contenders[0].run();
            contenders[1].run();
            return agree(data.out, data.reference, bins, 4 * std::sqrt(static_cast<double>(skewed ? n : n / bins + 1)));
          }};
}

template <class Z> void add_scatters() {
  const auto add = [](const std::string& op, form which, int bits, bool skewed, const std::vector<index_t>& sizes) {
    add_rows(op + " into 2^" + std::to_string(bits) + (skewed ? " skewed" : " even"), name_of<Z>, sizes,
             [=](index_t n) { return scatter_row<Z>(which, n, index_t{1} << bits, skewed); });
  };
  const std::vector<index_t> sizes{1 << 16, 1 << 20, 1 << 24, most_elements};
  add("scatter_add", form::repeatable, 16, false, sizes);
  add("scatter_add", form::repeatable, 16, true, sizes);
  add("scatter_add", form::repeatable, 4, false, {1 << 24});
  add("scatter_add", form::repeatable, 22, false, large_sizes);
  add("scatter_add", form::repeatable, 27, false, {1 << 20, 1 << 24});
  add("scatter_add_atomic", form::atomic, 4, false, {1 << 24});
  add("scatter_add_atomic", form::atomic, 22, false, {1 << 24});
  add("scatter_add_atomic", form::atomic, 16, false, sizes);
  add("scatter_add_atomic", form::atomic, 16, true, {1 << 20, 1 << 24});
  add("scatter_add_atomic with no counter", form::atomic_without_counter, 16, false, large_sizes);
}

const rows registered([] {
  add_scatters<cuComplex>();
  add_scatters<cuDoubleComplex>();
});

} // namespace
} // namespace bench
