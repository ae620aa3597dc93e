// What every reduction shares. A reduction is written once, as a plan: a function from the result's type and its
// arguments to a length and an accumulation. The form that returns the result and the _into form both run that plan.
#pragma once

#include <argand/algorithm/accumulation.hpp>
#include <argand/algorithm/dispatch.hpp>

#include <tuple>

namespace argand {

/// The type of argand::exact.
struct exact_t {};

} // namespace argand

namespace argand::detail {

template <class Accumulation> struct reduction : Accumulation {
  index_t n;
  std::vector<std::shared_ptr<char>> copies; ///< Of inputs, which the source reads.
};

template <class Accumulation> auto reduction_of(index_t n, Accumulation work) {
  if constexpr (is_misuse_v<Accumulation>) {
    return work;
  } else {
    return reduction<Accumulation>{work, n, {}};
  }
}

/// What argand::exact turns a plan into.
template <class Plan> struct exact_plan {
  template <class... Arguments> misuse operator()(const Arguments&... /*arguments*/) const {
    static_assert(never<Plan>, "argand: argand::exact is for reduce, transform_reduce, dot, dotc, nrm2 and asum");
    return {};
  }
};

template <class Plan, class Backend, class Output, class Tuple, std::size_t... I>
auto plan_from(Backend& backend, Output output, const Tuple& arguments, std::index_sequence<I...> /*chosen*/) {
  if constexpr (std::is_invocable_v<Plan, Backend&, Output, std::tuple_element_t<I, Tuple>...>) {
    return Plan{}(backend, output, std::get<I>(arguments)...);
  } else {
    Plan::template explain<Tuple>();
    return misuse{};
  }
}

/// The plan for a call's arguments, of which the last may be argand::exact.
template <class Plan, class Output, class Backend, class... Arguments>
auto plan_for(Backend& backend, const Arguments&... arguments) {
  constexpr std::size_t exacts = (std::size_t{is_same_v<Arguments, exact_t>} + ... + 0);
  using last = std::tuple_element_t<sizeof...(Arguments), std::tuple<void, Arguments...>>;
  ARGAND_REQUIRE((exacts == std::size_t{is_same_v<last, exact_t>}), "argand::exact must be the last argument")
  {
    return plan_from<conditional_t<exacts == 0, Plan, exact_plan<Plan>>>(
        backend, into<Output>{}, std::tie(arguments...), std::make_index_sequence<sizeof...(Arguments) - exacts>{});
  }
}

template <class Plan> struct returning {
  template <class Backend, class... Arguments> auto operator()(Backend& backend, const Arguments&... arguments) const {
    const auto plan = plan_for<Plan, void>(backend, arguments...);
    if constexpr (is_misuse_v<decltype(plan)>) {
      return plan;
    } else {
      using result = typename decltype(plan)::result_type;
      const auto total = backend.reduce(plan.n, plan.source, plan.accumulator);
      if constexpr (is_unsigned_integer_v<result> && sizeof(result) == 8) {
        if (plan.starts_negative && static_cast<std::int64_t>(total) < 0) {
          refuse("the result is negative, and that of unsigned values is a uint64_t; give the initial value as an "
                 "int64_t");
        }
      }
      return convert<result>(total);
    }
  }
};

/// The result's address is the argument at `Position`, which counts from the end if it is negative.
template <class Plan, int Position> struct storing {
  template <class Backend, class... Arguments> auto operator()(Backend& backend, const Arguments&... arguments) const {
    constexpr int count = sizeof...(Arguments);
    constexpr int position = Position < 0 ? larger(count + Position, 0) : smaller(Position, count);
    ARGAND_REQUIRE((is_iterator_v<std::tuple_element_t<position, std::tuple<Arguments..., int>>>),
                   "an _into form takes the result's address right after the ranges")
    {
      run<position>(backend, std::tie(arguments...), std::make_index_sequence<count - 1>{});
    }
  }

private:
  template <std::size_t At, class Backend, class Tuple, std::size_t... I>
  static void run(Backend& backend, const Tuple& arguments, std::index_sequence<I...> /*others*/) {
    using output = stored_t<std::decay_t<std::tuple_element_t<At, Tuple>>>;
    const auto plan = plan_for<Plan, output>(backend, std::get<(I < At ? I : I + 1)>(arguments)...);
    if constexpr (!is_misuse_v<decltype(plan)>) {
      const auto result = sink_of(std::get<At>(arguments));
      // The result is written after every read, but in no order with another output.
      if constexpr (stores_v<decltype(plan.source)>) {
        require_no_overlap(plan.n, plan.source, 1, result);
      }
      backend.reduce_into(plan.n, plan.source, plan.accumulator, result);
    }
  }
};

template <class Plan> using reduction_algorithm = algorithm<returning<Plan>>;
template <class Plan, int Position> using reduction_into_algorithm = algorithm<storing<Plan, Position>>;

} // namespace argand::detail
