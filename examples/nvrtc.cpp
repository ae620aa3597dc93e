// A kernel that is compiled at run time, with argand's scalar layer in it.
#include "support.hpp"

#include <cuComplex.h>
#include <nvrtc.h>

using example::check;

namespace {

const char* const source = R"(
#include <argand/operators.hpp>
#include <argand/scalar.hpp>
extern "C" __global__ void root(cuDoubleComplex* z) { *z = argand::sqrt(cuDoubleComplex{-1, 0} * 4); }
)";

std::string compile() {
  nvrtcProgram program = nullptr;
  check(nvrtcCreateProgram(&program, source, "root.cu", 0, nullptr, nullptr));
  const char* const options[] = {"--std=c++17", "-I" ARGAND_INCLUDE, "-I" TOOLKIT_INCLUDE,
                                 "-I" TOOLKIT_INCLUDE "/cccl"};
  check(nvrtcCompileProgram(program, std::size(options), options));
  std::size_t size = 0;
  check(nvrtcGetPTXSize(program, &size));
  std::string ptx(size, '\0');
  check(nvrtcGetPTX(program, ptx.data()));
  check(nvrtcDestroyProgram(&program));
  return ptx;
}

} // namespace

int main() {
  return example::status_of([] {
    const example::buffer<cuDoubleComplex> memory(1);
    cuDoubleComplex* z = memory.get();
    cudaLibrary_t library = nullptr;
    cudaKernel_t kernel = nullptr;
    void* arguments[] = {static_cast<void*>(&z)};
    const std::string ptx = compile();
    check(cudaLibraryLoadData(&library, ptx.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
    check(cudaLibraryGetKernel(&kernel, library, "root"));
    check(cudaLaunchKernel(static_cast<const void*>(kernel), 1, 1, arguments, 0, nullptr));
    const cuDoubleComplex root = example::download(z, 1)[0];
    std::cout << root.x << ' ' << root.y << '\n';
    return root.x == 0 && root.y == 2;
  });
}
