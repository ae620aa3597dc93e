// The vector algorithms through one way of calling them, at sizes that fill no tile or vector evenly.
#pragma once

#include <peers.hpp>

#include <argand/argand.hpp>

#include <cub/device/device_scan.cuh>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/transform.h>

namespace bench {

/// Two inputs and an output, as one library sees them.
template <class In, class Out> struct operands {
  In x;
  In y;
  Out out;
};
template <class In, class Out> operands(In, In, Out) -> operands<In, Out>;

/// Both sides see the same inputs, and the peers in whichever type suits them best. They compute in `T`.
template <class T, class Ours, class Theirs> struct way {
  Ours ours;
  Theirs theirs;
  double input_bytes; ///< Read for each element of an input.
  argand::real_t<T>* out;
  argand::real_t<T>* reference;
};

template <class T, class Ours, class Theirs>
way<T, Ours, Theirs> way_of(Ours ours, Theirs theirs, double input_bytes, void* out, void* reference) {
  using real = argand::real_t<T>;
  return {ours, theirs, input_bytes, static_cast<real*>(out), static_cast<real*>(reference)};
}

namespace peer {

template <class T> struct plus_thrice {
  __host__ __device__ T operator()(T x, T y) const { return argand::real_t<T>{3} * x + y; }
};
template <class T> struct rank {
  __host__ __device__ auto operator()(T z) const { return argand::is_complex_v<T> ? argand::norm(z) : argand::real(z); }
  __host__ __device__ bool operator()(T a, T b) const { return (*this)(a) < (*this)(b); }
};

} // namespace peer

template <class T, class Ours, class Theirs> class sweep {
public:
  sweep(const way<T, Ours, Theirs>& how, index_t n) : how_(how), n_(n) {}

  [[nodiscard]] row fill() const {
    const T value = argand::complex_cast<T>(3);
    return writing(
        sizeof(T), [=](auto a, index_t n) { argand::fill(thrust::device, a.out, a.out + n, value); }, "Thrust",
        [=](auto a, index_t n) { thrust::fill_n(thrust::device, a.out, n, value); });
  }

  [[nodiscard]] row transform() const {
    // A product of two cuComplex has their precision, whatever it is stored in.
    const double product_ulps = std::is_same_v<real, double> && how_.input_bytes < sizeof(T) ? 4 * 0x1p29 : 4;
    return writing(
        2 * how_.input_bytes + sizeof(T),
        [](auto a, index_t n) {
          argand::transform(thrust::device, a.x, a.x + n, a.y, a.out, argand::op::multiplies{});
        },
        "Thrust",
        [](auto a, index_t n) { thrust::transform(thrust::device, a.x, a.x + n, a.y, a.out, thrust::multiplies<T>{}); },
        product_ulps);
  }

  [[nodiscard]] row axpy() const {
    return writing(
        how_.input_bytes + 2 * sizeof(T),
        [](auto a, index_t n) { argand::axpy(thrust::device, a.x, a.x + n, a.out, 3); }, "Thrust",
        [](auto a, index_t n) {
          thrust::transform(thrust::device, a.x, a.x + n, a.out, a.out, peer::plus_thrice<T>{});
        });
  }

  [[nodiscard]] row exclusive_scan() const {
    return writing(
        how_.input_bytes + sizeof(T),
        [](auto a, index_t n) { argand::exclusive_scan(thrust::device, a.x, a.x + n, a.out, real{0}); }, "CUB",
        [](auto a, index_t n) {
          std::size_t bytes = peer_scratch_bytes;
          check(cub::DeviceScan::ExclusiveScan(peer_scratch(), bytes, a.x, a.out, thrust::plus<T>{}, T{},
                                               static_cast<int>(n)));
          wait();
        },
        1024);
  }

  [[nodiscard]] row reduce() const {
    return summing<T>(
        1, [](auto a, index_t n) { return argand::reduce(thrust::device, a.x, a.x + n, real{0}); },
        [](auto a, index_t n) { return cub_sum<T>(a.x, n); });
  }

  [[nodiscard]] row dotc() const {
    return summing<T>(
        2, [](auto a, index_t n) { return argand::dotc(thrust::device, a.x, a.x + n, a.y, real{0}); },
        [](auto a, index_t n) {
          return cub_sum<T>(thrust::make_transform_iterator(thrust::make_zip_iterator(a.x, a.y),
                                                            thrust::make_zip_function(conjugate_product<T>{})),
                            n);
        });
  }

  [[nodiscard]] row nrm2() const {
    return summing<real>(
        1, [](auto a, index_t n) { return argand::nrm2(thrust::device, a.x, a.x + n, real{0}); },
        [](auto a, index_t n) {
          return std::sqrt(cub_sum<real>(thrust::make_transform_iterator(a.x, squared_modulus<T>{}), n));
        });
  }

  [[nodiscard]] row max_element() const {
    const auto ours = [x = how_.ours.x, n = n_] { return argand::max_element(thrust::device, x, x + n) - x; };
    const auto theirs = [x = how_.theirs.x, n = n_] {
      return thrust::max_element(thrust::device, x, x + n, peer::rank<T>{}) - x;
    };
    // Thrust ranks by a rounded norm, so the check is on the size of what was found.
    const auto size_at = [x = how_.theirs.x](index_t i) { return squared_modulus<T>{}(cub_sum<T>(x + i, 1)); };
    return {how_.input_bytes * static_cast<double>(n_), {{"argand", ours}, {"Thrust", theirs}}, [=] {
              return std::abs(size_at(ours()) / size_at(theirs()) - 1) <= 4 * std::numeric_limits<real>::epsilon();
            }};
  }

private:
  using real = argand::real_t<T>;

  template <class Our, class Their>
  row writing(double bytes_each, Our ours, const char* peer, Their theirs, double ulps = 4) const {
    const std::vector<contender> both{{"argand", [ours, a = how_.ours, n = n_] { ours(a, n); }},
                                      {peer, [theirs, a = how_.theirs, n = n_] { theirs(a, n); }}};
    return {bytes_each * static_cast<double>(n_), both, [both, ulps, how = how_, n = n_] {
              check(cudaMemset(how.out, 0, static_cast<std::size_t>(n) * sizeof(T)));
              check(cudaMemset(how.reference, 0, static_cast<std::size_t>(n) * sizeof(T)));
              both[0].run();
              both[1].run();
              return agree(how.out, how.reference, argand::is_complex_v<T> ? 2 * n : n, ulps);
            }};
  }

  template <class Result, class Our, class Their> row summing(int inputs, Our ours, Their theirs) const {
    return returning_row<Result>(
        inputs * how_.input_bytes * static_cast<double>(n_), n_,
        {{"argand", [ours, a = how_.ours, n = n_] { return argand::complex_cast<Result>(ours(a, n)); }},
         {"CUB", [theirs, a = how_.theirs, n = n_] { return theirs(a, n); }}});
  }

  way<T, Ours, Theirs> how_;
  index_t n_;
};

inline const std::vector<index_t> odd_sizes{1, 5003, 777777, 6000011, 77777777};

/// Adds a row for each algorithm and size. `make` gives the way, once there is a device to point into.
template <class Make>
void add_sweep(const std::string& how, const std::string& type, Make make,
               const std::vector<index_t>& sizes = odd_sizes) {
  using rows_of = decltype(sweep(make(), 0));
  const auto add = [&](const std::string& op, row (rows_of::*row_of)() const) {
    add_rows(op + " through " + how, type, sizes, [=](index_t n) { return (rows_of(make(), n).*row_of)(); });
  };
  add("fill", &rows_of::fill);
  add("transform", &rows_of::transform);
  add("axpy", &rows_of::axpy);
  add("reduce", &rows_of::reduce);
  add("dotc", &rows_of::dotc);
  add("nrm2", &rows_of::nrm2);
  add("max_element", &rows_of::max_element);
  add("exclusive_scan", &rows_of::exclusive_scan);
}

} // namespace bench
