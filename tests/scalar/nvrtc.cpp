// scalar.hpp and operators.hpp under NVRTC, with only the toolkit's include folders.
#include <argand/backend/cuda/runtime/context.hpp>
#include <support/gpu.hpp>

#include <cuComplex.h>
#include <cuda.h>
#include <nvrtc.h>

#include <vector>

namespace {

using argand::detail::gpu::driver_function;

const char* const source = R"(
#include <argand/operators.hpp>
#include <argand/scalar.hpp>
extern "C" __global__ void kernel(cuDoubleComplex* total) {
  const argand::complex<float> z(1, 2);
  const cuComplex product = *argand::pointer_cast<cuComplex>(&z) * cuComplex{3, 4};
  const auto lane = argand::conj(product) / cuda::std::complex<double>(0, 1).imag() * threadIdx.x;
  argand::atomic_add(total, argand::warp_sum(lane));
})";

std::string compile_to_ptx() {
  nvrtcProgram program = nullptr;
  REQUIRE(nvrtcCreateProgram(&program, source, "kernel.cu", 0, nullptr, nullptr) == NVRTC_SUCCESS);
  const std::vector<const char*> options{"--std=c++17", "-arch=compute_75", "-I" ARGAND_INCLUDE, "-I" TOOLKIT_INCLUDE,
                                         "-I" TOOLKIT_INCLUDE "/cccl"};
  const nvrtcResult result = nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());
  std::size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, '\0');
  nvrtcGetProgramLog(program, log.data());
  INFO(log);
  REQUIRE(result == NVRTC_SUCCESS);
  CHECK(log.find("warning") == std::string::npos);
  nvrtcGetPTXSize(program, &size);
  std::string ptx(size, '\0');
  nvrtcGetPTX(program, ptx.data());
  nvrtcDestroyProgram(&program);
  return ptx;
}

} // namespace

TEST_CASE("a kernel compiles under NVRTC") { CHECK(compile_to_ptx().find(".entry kernel") != std::string::npos); }

TEST_CASE("a kernel from NVRTC runs") {
  test::require_gpu();
  cuDoubleComplex* total = nullptr;
  test::check(cudaMallocHost(&total, sizeof *total));
  *total = {};
  CUlibrary library = nullptr;
  CUkernel kernel = nullptr;
  void* arguments[] = {static_cast<void*>(&total)};
  REQUIRE(driver_function<decltype(cuLibraryLoadData)>("cuLibraryLoadData")(
              &library, compile_to_ptx().c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0) == CUDA_SUCCESS);
  REQUIRE(driver_function<decltype(cuLibraryGetKernel)>("cuLibraryGetKernel")(&kernel, library, "kernel") ==
          CUDA_SUCCESS);
  REQUIRE(driver_function<decltype(cuLaunchKernel)>("cuLaunchKernel")(
              reinterpret_cast<CUfunction>(kernel), 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr) == CUDA_SUCCESS);
  test::finish_kernel();
  CHECK(total->x == -5 * 496 * 32);
  CHECK(total->y == -10 * 496 * 32);
  test::check(cudaFreeHost(total));
}
