add_library(other_flags OBJECT other_flags.cu)
target_link_libraries(other_flags PRIVATE argand_development)
target_compile_options(other_flags PRIVATE --default-stream=per-thread)
set_target_properties(other_flags PROPERTIES CUDA_ARCHITECTURES 75-virtual)

argand_test(stress_tests SOURCES load.cu early_start.cu LIBRARIES other_flags late_writer Threads::Threads)
argand_test(long_chain_tests SOURCES long_chains.cpp)
argand_test(large_tests SOURCES large.cu PROPERTIES RUN_SERIAL ON)

# The program exports its symbols, and without GCC's unique ones the plugin can really be unloaded.
add_library(plugin MODULE plugin.cu)
target_link_libraries(plugin PRIVATE argand_development)
target_compile_options(plugin PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Xcompiler=-fno-gnu-unique>)
add_executable(unloading unloading.cu)
target_link_libraries(unloading PRIVATE argand_development ${CMAKE_DL_LIBS})
set_target_properties(unloading PROPERTIES ENABLE_EXPORTS ON)

set(name "calls from a static destructor, and from a plugin that is loaded twice")
add_test(NAME ${name} COMMAND with_gpu $<TARGET_FILE:unloading> $<TARGET_FILE:plugin>)
set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
