set(BENCHMARK_ENABLE_TESTING OFF)
argand_require(benchmark 1.7 CONDA benchmark=1.8.3 REPOSITORY https://github.com/google/benchmark.git TAG v1.8.3)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_executable(argand_bench harness.cu elementwise.cu reductions.cu scans.cu exact.cu)
target_include_directories(argand_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(argand_bench PRIVATE argand_development benchmark::benchmark CUDA::cublas)

# A folder adds its rows with target_sources(argand_bench PRIVATE ...).
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/math/CMakeLists.txt)
  add_subdirectory(math)
endif()

add_custom_target(run_bench COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:argand_bench>
                  USES_TERMINAL)
