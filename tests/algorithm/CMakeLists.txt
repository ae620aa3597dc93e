argand_test(algorithm_tests LIBRARIES OpenMP::OpenMP_CXX Threads::Threads CUDA::cublas SOURCES
  elementwise.cu updates.cu reduce.cu norms_and_extrema.cu scan.cu iterators.cu bad_input.cu streams.cu large.cu
  host_systems.cpp)

set(faulting "a call behind a kernel that faulted throws")
add_test(NAME ${faulting} COMMAND algorithm_tests ${faulting})
set_tests_properties(${faulting} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
