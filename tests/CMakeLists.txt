# Later conda-forge builds of Catch2 need a newer libstdc++ than GCC 12 has.
argand_require(Catch2 3.4 CONDA catch2=3.4.0 REPOSITORY https://github.com/catchorg/Catch2.git TAG v3.4.0)
include(${Catch2_MODULES}/Catch.cmake)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

# Catch2 exits with 4 both for a skip and for four failures, so a skip is known by its summary line.
set(only_a_skip "test.cases:.1...1.skipped")

# A program of Catch2 tests, each of which becomes a CTest test:
# argand_test(name SOURCES ... [LIBRARIES ...] [PROPERTIES ...]).
function(argand_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;PROPERTIES")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE argand_development Catch2::Catch2WithMain ${arg_LIBRARIES})
  catch_discover_tests(${name} PROPERTIES SKIP_REGULAR_EXPRESSION ${only_a_skip} ${arg_PROPERTIES})
endfunction()

add_library(late_writer STATIC support/late_writer.cu)

foreach(folder scalar math thrust algorithm tensor view reducer segments plan exact mpi examples stress builds compile package)
  add_subdirectory(${folder})
endforeach()
