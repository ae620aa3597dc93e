add_library(older_gpu OBJECT older_gpu.cu)
target_link_libraries(older_gpu PRIVATE argand_development)
set_target_properties(older_gpu PROPERTIES CUDA_ARCHITECTURES 75-virtual)

argand_test(stress_tests SOURCES load.cu early_start.cu LIBRARIES older_gpu Threads::Threads)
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
