// Calls while code is unloaded. One after main has returned gives the right result or an exception, and a plugin works
// each time that it is loaded.
#include "sums_right.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

namespace {

struct sums_when_destroyed {
  ~sums_when_destroyed() {
    try {
      if (!sums_right()) {
        std::_Exit(1);
      }
    } catch (const std::exception& error) {
      std::puts(error.what());
    }
  }
};

const sums_when_destroyed after_the_runtime;

bool sums_right_in(const char* path) {
  void* const plugin = dlopen(path, RTLD_NOW);
  if (plugin == nullptr) {
    return false;
  }
  const bool right = reinterpret_cast<bool (*)()>(dlsym(plugin, "plugin_sums_right"))();
  return dlclose(plugin) == 0 && right;
}

} // namespace

int main(int /*count*/, char** arguments) try {
  const bool right = sums_right() && sums_right_in(arguments[1]) && sums_right_in(arguments[1]) && sums_right();
  static const sums_when_destroyed before_the_runtime;
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
