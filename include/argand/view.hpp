// Views, and the operators and functions on them. It puts nothing in the global namespace.
#pragma once

#include <argand/view/arithmetic.hpp>
