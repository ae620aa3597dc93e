argand_test(stress_tests SOURCES load.cu LIBRARIES Threads::Threads)
argand_test(large_tests SOURCES large.cu PROPERTIES RUN_SERIAL ON)

add_executable(at_exit at_exit.cu)
target_link_libraries(at_exit PRIVATE argand_development)
add_test(NAME "a call from a static destructor" COMMAND with_gpu $<TARGET_FILE:at_exit>)
set_tests_properties("a call from a static destructor" PROPERTIES SKIP_RETURN_CODE 77)
