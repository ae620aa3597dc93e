# Ways to compile, and kinds of system, that the other tests do not meet.
argand_test(relocatable_tests SOURCES relocatable.cu)
set_target_properties(relocatable_tests PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

argand_test(debug_tests SOURCES relocatable.cu)
set_target_properties(debug_tests PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_compile_options(debug_tests PRIVATE -G)
target_compile_definitions(debug_tests PRIVATE BUILD_NAME=" with -G")

# Compiled for sm_80, and optimised at link time for the GPU at hand, which may be able to start a kernel early.
list(GET CMAKE_CUDA_ARCHITECTURES 0 linked)
string(REGEX MATCH "^[0-9]+" linked ${linked})
if(NOT EXISTS ${CUDAToolkit_BIN_DIR}/../nvvm/lib64)
  # A toolkit from NVIDIA's Python packages has no optimiser where nvlink looks. .ci/toolchains has toolkits that do.
  add_test(NAME "this toolkit cannot optimise at link time" COMMAND false)
  set_tests_properties("this toolkit cannot optimise at link time" PROPERTIES SKIP_RETURN_CODE 1)
elseif(linked GREATER_EQUAL 80)
  argand_test(lto_tests SOURCES lto.cu LIBRARIES late_writer)
  set_target_properties(lto_tests PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES OFF)
  target_compile_options(lto_tests PRIVATE -gencode=arch=compute_80,code=lto_80)
  target_link_options(lto_tests PRIVATE "$<DEVICE_LINK:-dlto;-arch=sm_${linked}>")
endif()

# Nothing is inlined, so the linker has to choose between the two files' functions.
add_library(other_architecture OBJECT catches.cu)
target_link_libraries(other_architecture PRIVATE argand_development)
target_compile_definitions(other_architecture PRIVATE CATCHES=catches_in_other_file)
set_target_properties(other_architecture PROPERTIES CUDA_ARCHITECTURES 75-virtual)
argand_test(mixed_tests SOURCES mixed.cpp catches.cu LIBRARIES other_architecture)
foreach(target other_architecture mixed_tests)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fno-inline>)
endforeach()

argand_test(simulated_tests SOURCES simulated.cu PROPERTIES RUN_SERIAL ON)
foreach(function cudaDeviceGetAttribute cudaMallocAsync cudaGraphNodeGetType)
  target_link_options(simulated_tests PRIVATE "$<HOST_LINK:LINKER:--wrap=${function}>")
endforeach()
