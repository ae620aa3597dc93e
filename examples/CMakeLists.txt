function(argand_example name)
  add_executable(${name} ${name}.cu)
  target_link_libraries(${name} PRIVATE argand_development ${ARGN})
endfunction()

argand_example(demo)
add_custom_target(run_demo COMMAND demo USES_TERMINAL)
if(ARGAND_BUILD_TESTS)
  add_test(NAME "example: demo" COMMAND demo)
  set_tests_properties("example: demo" PROPERTIES PASS_REGULAR_EXPRESSION
    "\\(0,0.1\\) \\(0.2,0.3\\) \\(0.4,0.5\\) ... \\(6.2,6.3\\).*\\(-0.01,0\\).*\\(-20.16,853.12\\)")
endif()
