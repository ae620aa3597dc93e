// What every reduction shares. A reduction is written once, as a plan: a function from its arguments to a length, a
// source and an accumulator. The form that returns the result and the _into form both run that plan.
#pragma once

#include <argand/accumulator/fold.hpp>
#include <argand/accumulator/sum.hpp>
#include <argand/algorithm/dispatch.hpp>

#include <cuda/std/functional>
#include <thrust/functional.h>

#include <functional>
#include <tuple>

namespace argand {

/// The type of argand::exact.
struct exact_t {};

} // namespace argand

namespace argand::detail {

/// `Result` is the type that the caller gets, where the accumulator finishes in a kernel type.
template <class Result, class Source, class Accumulator> struct reduction {
  using result_type = Result;
  index_t n;
  Source source;
  Accumulator accumulator;
};

template <class Result, class Source, class Accumulator>
reduction<Result, Source, Accumulator> reduction_of(index_t n, const Source& source, const Accumulator& accumulator) {
  return {n, source, accumulator};
}

/// What argand::exact turns a plan into.
template <class Plan> struct exact_plan {
  static_assert(never<Plan>, "argand: argand::exact is for reduce, transform_reduce, dot, dotc, nrm2 and asum");
};

template <class Plan, class Backend, class Tuple, std::size_t... I>
auto plan_from(Backend& backend, const Tuple& arguments, std::index_sequence<I...> /*chosen*/) {
  return Plan{}(backend, std::get<I>(arguments)...);
}

/// The plan for a call's arguments, of which the last may be argand::exact.
template <class Plan, class Backend, class... Arguments>
auto plan_for(Backend& backend, const Arguments&... arguments) {
  if constexpr ((is_same_v<Arguments, exact_t> || ...)) {
    constexpr std::size_t last = sizeof...(Arguments) - 1;
    static_assert(is_same_v<std::tuple_element_t<last, std::tuple<Arguments...>>, exact_t>,
                  "argand: argand::exact must be the last argument");
    return plan_from<exact_plan<Plan>>(backend, std::tie(arguments...), std::make_index_sequence<last>{});
  } else {
    return Plan{}(backend, arguments...);
  }
}

template <class Plan> struct returning {
  template <class Backend, class... Arguments> auto operator()(Backend& backend, const Arguments&... arguments) const {
    const auto plan = plan_for<Plan>(backend, arguments...);
    return convert<typename decltype(plan)::result_type>(backend.reduce(plan.n, plan.source, plan.accumulator));
  }
};

/// The result's address is the argument at `Position`, which counts from the end if it is negative.
template <class Plan, int Position> struct storing {
  template <class Backend, class... Arguments> void operator()(Backend& backend, const Arguments&... arguments) const {
    constexpr int count = sizeof...(Arguments);
    constexpr int position = Position < 0 ? count + Position : Position;
    static_assert(position < count, "argand: an _into form takes the result's address right after the ranges");
    run<position>(backend, std::tie(arguments...), std::make_index_sequence<count - 1>{});
  }

private:
  template <std::size_t At, class Backend, class Tuple, std::size_t... I>
  static void run(Backend& backend, const Tuple& arguments, std::index_sequence<I...> /*others*/) {
    const auto plan = plan_for<Plan>(backend, std::get<(I < At ? I : I + 1)>(arguments)...);
    const auto result = sink_of(std::get<At>(arguments));
    // The result is written after every read, but in no order with another output.
    if constexpr (stores_v<decltype(plan.source)>) {
      require_no_overlap(plan.n, plan.source, 1, result);
    }
    backend.reduce_into(plan.n, plan.source, plan.accumulator, result);
  }
};

template <class Plan> using reduction_algorithm = algorithm<returning<Plan>>;
template <class Plan, int Position> using reduction_into_algorithm = algorithm<storing<Plan, Position>>;

/// The type that `Value`s accumulate in from an `Init`: their promotion, or as in Thrust if there is none.
template <class Value, class Init> auto accumulated() {
  if constexpr (is_number_v<Value> && is_number_v<Init>) {
    return identity<common_t<Value, Init>>{};
  } else {
    return identity<Init>{};
  }
}
template <class Value, class Init> using accumulated_t = typename decltype(accumulated<Value, Init>())::type;

/// Whether a standard functor on operands of type T means the same as argand's own on values of type `Value`.
template <class T, class Value> constexpr bool keeps_all_of() {
  if constexpr (is_number_v<T> && is_number_v<Value>) {
    return promote_ranks(rank_of<T>(), rank_of<Value>()) == rank_of<T>();
  } else {
    return std::is_void_v<T>;
  }
}

template <class Function> struct operand_of {
  using type = void;
};
template <template <class> class Standard, class T> struct operand_of<Standard<T>> {
  using type = T;
};

template <class Function, class T, template <class> class... Standard>
inline constexpr bool is_any_of_v = (is_same_v<Function, Standard<T>> || ...);

// From CCCL 3 on, Thrust's functors are libcu++'s, and then deprecated under Thrust's name.
#if THRUST_VERSION < 300000
namespace thrust_functors = thrust;
#else
namespace thrust_functors = cuda::std;
#endif

/// The standard functors become argand's own, which need no global operator and accept std::complex on the device.
template <class Value, class Function> auto own_form_of(const Function& function) {
  using T = typename operand_of<Function>::type;
  constexpr bool replaces = is_number_v<Value> && keeps_all_of<T, Value>();
  if constexpr (!is_number_v<Value> && is_same_v<Function, op::plus>) {
    return cuda::std::plus<Value>{};
  } else if constexpr (replaces && is_any_of_v<Function, T, thrust_functors::plus, cuda::std::plus, std::plus>) {
    return op::plus{};
  } else if constexpr (replaces &&
                       is_any_of_v<Function, T, thrust_functors::multiplies, cuda::std::multiplies, std::multiplies>) {
    return op::multiplies{};
  } else {
    return function;
  }
}

/// The accumulator in T for an operator and, if given, an initial value. A sum of numbers is compensated.
template <class T, class Backend, class Operator, class... Init>
auto accumulator_for(Backend& backend, const Operator& function, const Init&... init) {
  // plus<float> from an initial value of 0 is a sum too, and plus<int> over floats truncates, as in Thrust.
  auto own = own_form_of<T>(function);
  if constexpr (is_same_v<decltype(own), op::plus>) {
    return sum_accumulator<kernel_t<T>>{convert<working_t<T>>(init)...};
  } else {
    using fold = fold_accumulator<kernel_t<T>, decltype(backend.bind(own))>;
    return fold{backend.bind(own), {fold::of(convert<kernel_t<T>>(init))...}};
  }
}

/// Stands in for a result type that the host cannot know, and checks in the kernel that assuming it loses nothing.
template <class Assumed, class Function> struct assuming_result {
  Function function;
  ARGAND_CALLS_EITHER_SIDE
  template <class... Arguments> ARGAND_INLINE auto operator()(const Arguments&... arguments) const {
    using actual = decltype(function(arguments...));
    static_assert(!std::is_void_v<Assumed> &&
                      (!is_number_v<actual> || !is_number_v<Assumed> || keeps_all_of<Assumed, actual>()),
                  "argand: host code cannot see what this __device__ lambda returns; give it a trailing return type"
                  " (CUDA 12.3 or later), or make it __host__ __device__");
    return function(arguments...);
  }
};

template <class Function> constexpr bool hides_its_result() {
#if !defined(__NVCC__) || !defined(__CUDACC_EXTENDED_LAMBDA__)
  return false;
#elif __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ < 3
  return __nv_is_extended_device_lambda_closure_type(Function); // These cannot tell which lambdas declare a result.
#else
  return __nv_is_extended_device_lambda_closure_type(Function) &&
         !__nv_is_extended_device_lambda_with_preserved_return_type(Function);
#endif
}

// Outside any function, because clang does not let a host function so much as name a __device__ call.
template <class Function, class... Sources> struct result_of {
  using type = std::decay_t<decltype(declval<Function&>()(declval<const typename Sources::value_type&>()...))>;
};

/// The caller's function of some sources, with its result type. That is `Assumed` for a __device__ lambda that does
/// not declare one.
template <class Assumed, class Backend, class Function, class... Sources>
auto transformed(Backend& backend, Function function, const Sources&... sources) {
  if constexpr (hides_its_result<Function>()) {
    using bound = decltype(backend.bind(function));
    return mapped<Assumed>(assuming_result<Assumed, bound>{backend.bind(function)}, sources...);
  } else {
    using result = typename result_of<Function, Sources...>::type;
    return mapped<result>(backend.bind(function), sources...);
  }
}

/// The plan for reducing a source from an initial value. `Value` is the source's type as the caller knows it.
template <class Value, class Backend, class Source, class Init, class Operator>
auto fold_plan(Backend& backend, index_t n, const Source& source, const Init& init, const Operator& function) {
  using result = accumulated_t<Value, Init>;
  return reduction_of<result>(n, source, accumulator_for<result>(backend, function, init));
}

/// The same for the values of a functor. They come in kernel types, so a std::complex initial value keeps its family.
template <class Backend, class Source, class Init, class Operator>
auto mapped_fold_plan(Backend& backend, index_t n, const Source& source, const Init& init, const Operator& function) {
  using value = typename Source::value_type;
  if constexpr (is_complex_v<Init> && is_complex_v<value>) {
    constexpr bool as_std = is_same_v<Init, to_std_t<Init>> && is_same_v<value, to_cuda_t<value>>;
    return fold_plan<conditional_t<as_std, to_std_t<value>, value>>(backend, n, source, init, function);
  } else {
    return fold_plan<value>(backend, n, source, init, function);
  }
}

template <class T> T zero() {
  if constexpr (is_number_v<T>) {
    return complex_cast<T>(0);
  } else {
    return T{};
  }
}

} // namespace argand::detail
