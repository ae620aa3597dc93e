// Compile errors that give their reason once, and stop there.
#pragma once

#include <argand/scalar/traits.hpp>

namespace argand::detail {

/// What a call returns once it has failed to compile. It converts to anything, so that no further errors follow.
struct misuse {
  template <class T> ARGAND_HOST_DEVICE operator T() const;
};

template <class... T> inline constexpr bool is_misuse_v = (is_same_v<remove_cv_t<T>, misuse> || ...);

/// For a parameter pack that stands for one optional argument.
template <class... T> using if_optional = enable_if_t<sizeof...(T) <= 1, int>;

} // namespace argand::detail

/// Guards the block that follows, which is compiled only if the condition holds. Guards can be chained.
#define ARGAND_REQUIRE(condition, reason)        \
  if constexpr (!(condition)) {                  \
    static_assert(condition, "argand: " reason); \
    return ::argand::detail::misuse{};           \
  } else

/// In an algorithm: the error for arguments that fit none of its overloads.
#define ARGAND_USAGE(text)                                                         \
  template <class... Given> static void explain() {                                \
    static_assert(::argand::detail::never<Given...>, "argand: the call is " text); \
  }

#define ARGAND_NOT_CALLABLE                                                                                  \
  "the functor cannot be called with these elements. It gets them as constant values, with std::complex as " \
  "cuda::std::complex"
