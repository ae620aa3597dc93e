// A shared library that makes the same call as the program that loads it.
#include "sums_right.hpp"

extern "C" bool plugin_sums_right() { return sums_right(); }
