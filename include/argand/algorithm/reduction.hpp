// What every reduction shares. A reduction is written once, as a plan: a function from its arguments to a length, a
// source and an accumulator. The form that returns the result and the _into form both run that plan.
#pragma once

#include <argand/algorithm/accumulation.hpp>
#include <argand/algorithm/dispatch.hpp>
#include <argand/algorithm/transformed.hpp>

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

// By value, or GCC copies the source through memory in a way that stalls a short call.
template <class Result, class Source, class Accumulator>
reduction<Result, Source, Accumulator> reduction_of(index_t n, Source source, Accumulator accumulator) {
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

} // namespace argand::detail
