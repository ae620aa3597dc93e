// All of argand but mpi.hpp.
#pragma once

#include <argand/algorithm.hpp>
#include <argand/io.hpp>
#include <argand/scalar.hpp>
#include <argand/thrust.hpp>
