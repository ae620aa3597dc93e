argand_test(algorithm_tests LIBRARIES OpenMP::OpenMP_CXX Threads::Threads SOURCES
  elementwise.cu updates.cu reduce.cu norms_and_extrema.cu scan.cu iterators.cu bad_input.cu streams.cu
  sum_types.cu properties.cu host_systems.cpp)
argand_test(overlap_tests SOURCES overlap.cu)

foreach(alone "a call behind a kernel that faulted throws" "scratch memory stays flat as streams and graphs come and go"
              "the calls of a long graph share their scratch")
  add_test(NAME ${alone} COMMAND algorithm_tests ${alone})
  set_tests_properties(${alone} PROPERTIES SKIP_REGULAR_EXPRESSION ${only_a_skip} RUN_SERIAL ON)
endforeach()
