set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(NOT MPI_FOUND)
  add_test(NAME "mpi: every test" COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: MPI was not found")
  set_tests_properties("mpi: every test" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
  return()
endif()

add_executable(mpi_tests main.cpp results.cu)
target_include_directories(mpi_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(mpi_tests PRIVATE argand_development Catch2::Catch2 MPI::MPI_CXX)

add_executable(mpi_example ${PROJECT_SOURCE_DIR}/examples/mpi.cu)
target_link_libraries(mpi_example PRIVATE argand_development MPI::MPI_CXX)

# The variables let Open MPI run as root and with more ranks than cores. The timeout turns a hang into a failure.
function(argand_mpi_test name ranks program)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${MPIEXEC_PREFLAGS}
                                $<TARGET_FILE:${program}> ${MPIEXEC_POSTFLAGS} ${ARGN})
  set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
                  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_mpi_yield_when_idle=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 120
                                         SKIP_REGULAR_EXPRESSION "test cases: [0-9]+ . [0-9]+ skipped")
endfunction()

# Every rank must run the test cases in the same order.
foreach(ranks 1 2 3 4)
  argand_mpi_test("mpi: ${ranks} on the host" ${ranks} mpi_tests --colour-mode none --order decl "~*test::device")
  argand_mpi_test("mpi: ${ranks} on the GPU" ${ranks} mpi_tests --colour-mode none --order decl "*test::device")
endforeach()

foreach(ranks 1 3)
  argand_mpi_test("mpi: the example on ${ranks}" ${ranks} mpi_example)
  set_tests_properties("mpi: the example on ${ranks}" PROPERTIES PASS_REGULAR_EXPRESSION
    "sum \\(1e-308,1e-300\\)\nlargest \\(1e\\+308,1\\) at 0")
endforeach()
