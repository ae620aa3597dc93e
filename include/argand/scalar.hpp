// Everything on single values. Compiles with nvcc, NVRTC and host compilers, and needs no Thrust.
#pragma once

#include <argand/scalar/atomic.hpp>
#include <argand/scalar/complex.hpp>
#include <argand/scalar/complex_cast.hpp>
#include <argand/scalar/functors.hpp>
#include <argand/scalar/less_abs.hpp>
#include <argand/scalar/math.hpp>
#include <argand/scalar/parts.hpp>
#include <argand/scalar/pointer_cast.hpp>
#include <argand/scalar/promotion.hpp>
#include <argand/scalar/traits.hpp>
#include <argand/scalar/warp.hpp>
