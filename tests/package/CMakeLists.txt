# A project outside the checkout builds and runs the demo in each of the ways that a user can take argand.
foreach(way find_package FetchContent add_subdirectory nvcc)
  add_test(NAME "consumer: ${way}"
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${PROJECT_SOURCE_DIR} ${CMAKE_CUDA_COMPILER} ${CMAKE_COMMAND})
  set_tests_properties("consumer: ${way}" PROPERTIES PASS_REGULAR_EXPRESSION ${demo_output} LABELS slow)
endforeach()
