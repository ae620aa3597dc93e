# The list of functions and the reference are the tests'.
set(math_tests ${PROJECT_SOURCE_DIR}/tests/math)
add_library(math_bench_support STATIC ${math_tests}/reference.cpp ${math_tests}/samples.cpp)
target_include_directories(math_bench_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(math_bench_support PUBLIC argand_development)

find_package(Threads REQUIRED)
add_executable(math_accuracy EXCLUDE_FROM_ALL accuracy_table.cu fast_math.cu)
add_executable(math_in_registers EXCLUDE_FROM_ALL in_registers.cu)
add_executable(math_on_host EXCLUDE_FROM_ALL on_host.cpp)
target_link_libraries(math_accuracy PRIVATE newest_cccl)
target_link_libraries(math_in_registers PRIVATE newest_cccl)
set_source_files_properties(fast_math.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)

# run_math_accuracy and its like write bench/results/<program>.csv, and then the tables in docs/math.md.
foreach(program math_accuracy math_in_registers math_on_host)
  target_link_libraries(${program} PRIVATE math_bench_support Threads::Threads)
  add_custom_target(run_${program}
                    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/tables.py --run $<TARGET_FILE:${program}>
                    USES_TERMINAL)
endforeach()
