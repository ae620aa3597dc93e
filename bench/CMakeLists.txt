set(BENCHMARK_ENABLE_TESTING OFF)
argand_require(benchmark 1.7 CONDA benchmark=1.8.3 REPOSITORY https://github.com/google/benchmark.git TAG v1.8.3)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_executable(argand_bench harness.cu elementwise.cu reductions.cu scans.cu solver.cu axes.cu broadcasts.cu scatters.cu
                            interfaces/types.cu interfaces/layouts.cu interfaces/iterators.cu workloads.cu exact.cu)
target_include_directories(argand_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(argand_bench PRIVATE argand_development benchmark::benchmark CUDA::cublas CUDA::cufft)

add_subdirectory(math)

# Without the newest CCCL, its peer is left out.
argand_install_from_conda(cccl ${PROJECT_BINARY_DIR}/_deps/cccl-conda)
add_library(newest_cub SHARED newest_cub.cu)
target_include_directories(newest_cub PRIVATE ${PROJECT_BINARY_DIR}/_deps/cccl-conda/include/cccl ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(newest_cub PROPERTIES CUDA_VISIBILITY_PRESET hidden)
target_link_libraries(argand_bench PRIVATE newest_cub)

add_executable(host_bench host.cpp)
target_link_libraries(host_bench PRIVATE argand_development benchmark::benchmark OpenMP::OpenMP_CXX)

set(run Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py)
set(report Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/report.py)
set(profile Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/busiest_units.py)
add_custom_target(run_bench COMMAND ${run} $<TARGET_FILE:argand_bench> COMMAND ${profile} $<TARGET_FILE:argand_bench>
                  COMMAND ${report} USES_TERMINAL)
add_custom_target(run_host_bench COMMAND ${run} $<TARGET_FILE:host_bench> --name host --no-frameworks
                  COMMAND ${report} USES_TERMINAL)
