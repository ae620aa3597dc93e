set(BENCHMARK_ENABLE_TESTING OFF)
argand_require(benchmark 1.7 CONDA benchmark=1.8.3 REPOSITORY https://github.com/google/benchmark.git TAG v1.8.3)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# NVIDIA's Python package has the newest headers.
set(newest_cccl ${PROJECT_BINARY_DIR}/_deps/cccl)
if(NOT EXISTS ${newest_cccl})
  execute_process(COMMAND ${Python3_EXECUTABLE} -m pip install --quiet --no-deps --target ${newest_cccl} cuda-cccl==1.2.1
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(newest_cccl INTERFACE)
target_compile_options(newest_cccl INTERFACE -I${newest_cccl}/cuda/cccl/headers/include)

add_library(bench_support INTERFACE)
target_include_directories(bench_support INTERFACE . ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_support INTERFACE argand_development CUDA::cublas CUDA::cufft)

# Every file of rows is built twice. The copy for the newest CCCL is a shared library that exports nothing, so that the
# two versions' symbols never meet. It calls back into the program.
file(GLOB rows CONFIGURE_DEPENDS rows/*.cu)
add_library(newest_peers SHARED ${rows})
target_compile_definitions(newest_peers PRIVATE BENCH_NEWEST_CCCL CCCL_IGNORE_DEPRECATED_API)
target_link_libraries(newest_peers PRIVATE newest_cccl bench_support)
set_target_properties(newest_peers PROPERTIES CUDA_VISIBILITY_PRESET hidden)

add_executable(argand_bench harness/main.cu harness/device.cu harness/floor.cu ${rows})
target_link_libraries(argand_bench PRIVATE bench_support benchmark::benchmark -Wl,--no-as-needed newest_peers)
set_target_properties(argand_bench PROPERTIES ENABLE_EXPORTS ON BUILD_RPATH_USE_ORIGIN ON)

add_executable(host_bench host.cpp)
target_link_libraries(host_bench PRIVATE argand_development benchmark::benchmark OpenMP::OpenMP_CXX)

add_subdirectory(math)

set(run Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py)
set(report Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/report.py)
add_custom_target(run_bench COMMAND ${run} $<TARGET_FILE:argand_bench> COMMAND ${report} USES_TERMINAL)
add_custom_target(run_host_bench COMMAND ${run} $<TARGET_FILE:host_bench> --host COMMAND ${report} USES_TERMINAL)
