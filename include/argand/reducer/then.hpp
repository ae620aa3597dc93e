// A function of another accumulator's result.
#pragma once

#include <argand/reducer/accumulator.hpp>

namespace argand::detail {

template <class Inner, class Result, class Function, bool IsCallers> struct then_accumulator : Inner {
  static constexpr bool is_portable = is_portable_v<Inner> && !IsCallers;
  static constexpr bool finishes_on_its_side = finishes_on_its_side_v<Inner> || IsCallers;
  static constexpr bool is_costly = is_costly_v<Inner> || IsCallers;
  Function afterwards;

  ARGAND_CALLS_EITHER_SIDE
  [[nodiscard]] ARGAND_INLINE Result finish(const typename Inner::state& reached) const {
    return convert<Result>(afterwards(Inner::finish(reached)));
  }

  template <class Form> [[nodiscard]] auto in_form(Form /*form*/) const {
    return then_accumulator<typename formed_type<Form, Inner>::type, Result, typename formed_type<Form, Function>::type,
                            IsCallers>{detail::formed<Form, Inner>(*this), detail::formed<Form>(afterwards)};
  }
};

} // namespace argand::detail
