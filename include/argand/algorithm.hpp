// Every algorithm. It puts nothing in the global namespace.
#pragma once

#include <argand/algorithm/axis.hpp>
#include <argand/algorithm/by_key.hpp>
#include <argand/algorithm/copy.hpp>
#include <argand/algorithm/dot.hpp>
#include <argand/algorithm/exact.hpp>
#include <argand/algorithm/extrema.hpp>
#include <argand/algorithm/fill.hpp>
#include <argand/algorithm/kron.hpp>
#include <argand/algorithm/norms.hpp>
#include <argand/algorithm/phase_ramp.hpp>
#include <argand/algorithm/reduce.hpp>
#include <argand/algorithm/scale.hpp>
#include <argand/algorithm/scan.hpp>
#include <argand/algorithm/scan_axis.hpp>
#include <argand/algorithm/scatter_add.hpp>
#include <argand/algorithm/segments.hpp>
#include <argand/algorithm/split.hpp>
#include <argand/algorithm/transform.hpp>
#include <argand/algorithm/transform_store_reduce.hpp>
#include <argand/scalar.hpp>
#include <argand/view.hpp>
